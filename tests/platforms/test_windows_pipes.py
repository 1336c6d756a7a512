"""The named pipe, the descriptor and the placeholder, on Windows or under Wine."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest
import win32api
import win32con
import win32file
import win32pipe
import win32security as security

from bridge_fake.client import BridgeTimeout, BridgeUnavailable, Client, ControlClient, find_descriptor
from bridge_fake.client.pipe import Pipe, connect
from bridge_fake.protocol.framing import frame, read_frame
from bridge_fake.protocol.limits import MAX_FRAME_BYTES
from bridge_fake.protocol.methods import GET_BRIDGE_STATUS
from bridge_fake.server import CannotServe, SocketFake
from bridge_fake.server.listener import Listener

OWNER_AND_RULES = security.OWNER_SECURITY_INFORMATION | security.DACL_SECURITY_INFORMATION
UNDER_WINE = b"Wine builtin DLL" in Path(win32api.GetSystemDirectory(), "ntdll.dll").read_bytes()[:128]
SYSTEM = "S-1-5-18"


@pytest.fixture
def served():
    with SocketFake() as fake:
        yield fake


@pytest.fixture
def echo():
    name = f"spheresim-echo-{psutil.Process().pid}"
    with closing(Listener(name, lambda: lambda body: [frame(body)], one_at_a_time=True)):
        yield name


def user():
    token = security.OpenProcessToken(win32api.GetCurrentProcess(), win32con.TOKEN_QUERY)
    return security.ConvertSidToStringSid(security.GetTokenInformation(token, security.TokenUser)[0])


def owner_and_allowed(found):
    rules = found.GetSecurityDescriptorDacl()
    allowed = {security.ConvertSidToStringSid(rules.GetAce(index)[2]) for index in range(rules.GetAceCount())}
    return security.ConvertSidToStringSid(found.GetSecurityDescriptorOwner()), allowed


@pytest.mark.parametrize("asked", [None, "new/run time 齿轮"])
def test_a_scan_of_localappdata_finds_what_the_mcp_server_checks_for(tmp_path, asked):
    with SocketFake(runtime_dir=asked and tmp_path / asked) as fake:
        fake.control.crash()
        (path,) = Path(fake.environment["LOCALAPPDATA"], "Spherewright/runtime").glob("bridge-*.json")
        found = json.loads(path.read_bytes())
        assert psutil.Process(found["processId"]).name() == "DSPGAME.exe"
        assert re.fullmatch(rf"Spherewright-{found['processId']}-[\w-]{{16}}", found["pipeName"])
        # Wine keeps a file's rules as a Unix mode, and reads SYSTEM into every one.
        expected = {user(), SYSTEM} if UNDER_WINE else {user()}
        for descriptor in (path, fake.descriptor_path):
            assert owner_and_allowed(security.GetFileSecurity(str(descriptor), OWNER_AND_RULES)) == (user(), expected)
    assert not Path(fake.environment["LOCALAPPDATA"]).exists()
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
    assert not psutil.pid_exists(found["processId"])


def test_the_pipe_is_the_users_alone_and_shaped_like_the_plugins(echo):
    handle = win32file.CreateFile(
        rf"\\.\pipe\{echo}", win32file.GENERIC_READ, 0, None, win32file.OPEN_EXISTING, 0, None
    )
    with closing(handle):
        assert tuple(win32pipe.GetNamedPipeInfo(handle)) == (win32pipe.PIPE_TYPE_BYTE, 4096, 4096, 1)
        assert owner_and_allowed(security.GetKernelObjectSecurity(handle, OWNER_AND_RULES)) == (user(), {user()})


def test_a_client_that_opens_the_pipe_as_a_file_is_served(echo):
    with Path(rf"\\.\pipe\{echo}").open("r+b", buffering=0) as pipe:
        for byte in frame(b"hello"):
            pipe.write(bytes([byte]))
        assert read_frame(pipe.read) == b"hello"


@pytest.mark.parametrize("size", [0, 4097, MAX_FRAME_BYTES])
def test_a_frame_of_any_size_passes_the_small_buffers(echo, size):
    body = (bytes(range(251)) * (size // 251 + 1))[:size]
    with closing(Pipe(echo, 10)) as pipe:
        assert pipe.exchange(body) == body


def test_an_oversize_frame_closes_the_connection_and_the_pipe_goes_on(echo):
    for body, reply in [(bytes(MAX_FRAME_BYTES + 1), None), (b"next", b"next")]:
        with closing(Pipe(echo, 10)) as pipe:
            assert pipe.exchange(body) == reply


def test_a_second_clients_connect_waits_until_the_first_has_gone(echo):
    with closing(Pipe(echo, 10)) as first:
        with pytest.raises(BridgeTimeout, match="another client"):
            Pipe(echo, 0.2)
        threading.Timer(0.2, first.close).start()
        with closing(Pipe(echo, 10)) as second:
            assert second.exchange(b"my turn") == b"my turn"


def test_a_read_times_out(echo):
    with closing(Pipe(echo, 0.2)) as pipe, pytest.raises(BridgeTimeout, match=r"0\.2 s"):
        pipe.exchange_bytes(frame(b"unfinished")[:-1])


def test_a_write_to_a_deaf_server_times_out(echo):
    with closing(connect(echo, 2)) as stream:
        stream.write(frame(bytes(100_000)))  # The server now waits for us to read its echo.
        with pytest.raises(TimeoutError):
            stream.write(bytes(100_000))


def test_a_missing_pipe_is_named():
    with pytest.raises(BridgeUnavailable, match=r"cannot connect to .*pipe.spheresim-absent"):
        Pipe("spheresim-absent", 10)


def test_clients_that_vanish_free_the_pipe(echo):
    for sent in (b"", frame(b"cut")[:-1], frame(b"never read")):
        with closing(connect(echo, 10)) as stream:
            stream.write(sent)
    with closing(Pipe(echo, 10)) as pipe:
        assert pipe.exchange(b"next") == b"next"


def test_a_crowd_is_served_in_turn(served):
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda _: served.client().call(GET_BRIDGE_STATUS).bridge_connected, range(80)))


def test_silent_clients_hold_up_neither_control_nor_shutdown(served):
    control_name = json.loads((served.runtime_dir / "control.json").read_bytes())["pipeName"]
    pipe_name = find_descriptor(served.descriptor_path).pipe_name
    with closing(connect(pipe_name, 10)) as held, closing(connect(control_name, 10)) as held_too:
        assert ControlClient.discover(served.descriptor_path).status().running
        served.close()
        assert held.read(1) == held_too.read(1) == b""


def test_a_restart_waits_for_a_client_that_is_reading_the_descriptor(served):
    before = find_descriptor(served.descriptor_path)
    reading = served.descriptor_path.open("rb")
    threading.Timer(0.3, reading.close).start()
    served.control.restart()
    assert find_descriptor(served.descriptor_path).process_id != before.process_id
    assert served.client().call(GET_BRIDGE_STATUS).bridge_connected


def test_a_crash_leaves_a_stale_descriptor(served):
    served.control.crash(stay_down=True)
    with pytest.raises(BridgeUnavailable, match="stale"):
        served.client().call(GET_BRIDGE_STATUS)


def test_two_fakes_cannot_share_a_folder(served):
    with pytest.raises(CannotServe, match="another fake"), SocketFake(runtime_dir=served.runtime_dir):
        pass
    assert Client.discover(runtime_dir=served.runtime_dir).call(GET_BRIDGE_STATUS).bridge_connected
