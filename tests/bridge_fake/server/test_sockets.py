import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from bridge_fake.client import BridgeFailure, BridgeTimeout, Client, ControlClient, find_descriptor
from bridge_fake.client.pipe import Pipe
from bridge_fake.protocol import codec
from bridge_fake.protocol.framing import frame
from bridge_fake.protocol.methods import GET_BRIDGE_STATUS
from bridge_fake.protocol.types import HandshakeRequest

REQUEST_ID = "1" * 32


def pipe_name(fake, file="current.json"):
    return json.loads((fake.runtime_dir / file).read_text())["pipeName"]


def connect(path):
    client = socket.socket(socket.AF_UNIX)
    client.settimeout(10)
    client.connect(path)
    return client


def handshake(fake):
    found = find_descriptor(fake.descriptor_path)
    hello = HandshakeRequest(
        bridge_instance_id=found.bridge_instance_id, auth_token=found.auth_token, client_name="t", client_version="1"
    )
    return frame(codec.encode_request(REQUEST_ID, None, None, hello))


def test_a_second_client_waits_until_the_first_has_gone(served):
    with served.client(keep_connection=True) as first:
        first.call(GET_BRIDGE_STATUS)
        with pytest.raises(BridgeTimeout, match="another client"):
            Client.discover(served.descriptor_path, timeout=0.05).call(GET_BRIDGE_STATUS)
    assert served.client().call(GET_BRIDGE_STATUS).bridge_connected


def test_a_crowd_is_served_in_turn(served):
    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda _: served.client().call(GET_BRIDGE_STATUS), range(60)))
    assert {reply.bridge_instance_id for reply in replies} == {served.plugin.identity.instance_id}


def test_a_request_may_come_byte_by_byte(served):
    with connect(pipe_name(served)) as client:
        for byte in handshake(served):
            client.sendall(bytes([byte]))
        assert b'"accepted":true' in client.recv(4096)


@pytest.mark.parametrize(
    "data",
    [b"\xff\xff\xff\xff", b"\x01\x00\x10\x00", frame(b" " * 1_048_577), frame(b"{}") + frame(b" " * 100_000)],
    ids=["negative length", "oversize length", "oversize frame", "bad handshake with more behind it"],
)
def test_a_deliberate_close_is_a_clean_end_of_stream(served, data):
    with connect(pipe_name(served)) as client:
        client.sendall(data)
        assert client.recv(1) == b""


def test_a_client_that_vanishes_inside_a_frame_frees_the_pipe(served):
    with connect(pipe_name(served)) as client:
        client.sendall(handshake(served)[:20])
    assert served.client().call(GET_BRIDGE_STATUS).bridge_connected


def test_silent_and_deaf_clients_hold_up_neither_control_nor_shutdown(served):
    with connect(pipe_name(served)) as deaf, connect(pipe_name(served, "control.json")) as silent:
        deaf.sendall(handshake(served))
        deaf.settimeout(0.2)
        with pytest.raises(TimeoutError):  # Both directions fill up, which leaves the server stuck in a write.
            deaf.sendall(frame(codec.encode_request(REQUEST_ID, None, "get_bridge_status", {})) * 50_000)
        silent.sendall(b"\x09")
        assert ControlClient.discover(served.descriptor_path).advance(1).running
        served.close()
        assert silent.recv(1) == b""


def test_shutdown_cuts_a_long_advance_short(served, monkeypatch):
    started = Event()
    monkeypatch.setattr(served.plugin, "advance", lambda ticks: (started.set(), time.sleep(0.01)))
    with ThreadPoolExecutor() as pool:
        advance = pool.submit(ControlClient.discover(served.descriptor_path).advance, 10**7)
        assert started.wait(10)
        served.close()
        served.wait()
        with pytest.raises(BridgeFailure, match=r"ended before|closed with no reply"):
            advance.result()


def test_the_pipes_token_does_not_open_the_control_channel(served):
    token = find_descriptor(served.descriptor_path).auth_token
    with closing(Pipe(pipe_name(served, "control.json"), 10)) as pipe, pytest.raises(BridgeFailure, match="closed"):
        ControlClient(pipe.exchange, token).status()


def test_nonsense_closes_the_control_connection(served):
    with closing(Pipe(pipe_name(served, "control.json"), 10)) as pipe:
        assert pipe.exchange(b"advance 5") is None


def test_a_fault_of_ours_is_logged_and_the_pipe_goes_on(served, caplog):
    served.supervisor.transport.hooks.append(lambda request, proceed: 1 / 0)
    with pytest.raises(BridgeFailure):
        served.client().call(GET_BRIDGE_STATUS)
    served.supervisor.transport.hooks.clear()
    assert served.client().call(GET_BRIDGE_STATUS).bridge_connected
    assert "ZeroDivisionError" in caplog.text
