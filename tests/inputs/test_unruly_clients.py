"""No client can hold up the control channel or shutdown."""

import errno
import socket
import time
from contextlib import ExitStack, closing
from threading import Event

import pytest

from bridge_fake.client import ControlClient
from bridge_fake.client.pipe import Pipe
from bridge_fake.protocol.framing import frame
from bridge_fake.protocol.methods import GET_BRIDGE_STATUS
from bridge_fake.server import Pacing, SocketFake
from simgame.clock import TICKS_PER_MINUTE
from simgame.world import World
from tests.bridge_fake.server.test_sockets import connect, handshake, pipe_name

LONG_JUMP = 10**9


@pytest.fixture
def served():
    with SocketFake(world=World.new(), pacing=Pacing(ticks_per_request=0)) as fake:
        yield fake


def control_of(fake, exchange):
    return ControlClient(exchange, fake.control._token)


def status_in_time(fake):
    with closing(Pipe(pipe_name(fake, "control.json"), 10)) as pipe:
        return control_of(fake, pipe.exchange).status()


def slow_down(fake, monkeypatch):
    """Gives an event that is set once a jump has begun."""
    started, advance = Event(), fake.plugin.advance
    monkeypatch.setattr(fake.plugin, "advance", lambda ticks: (started.set(), time.sleep(0.01), advance(ticks)))
    return started


def ask_to_advance(fake, client, ticks):
    with pytest.raises(Exception, match="no reply"):
        control_of(fake, lambda body: client.sendall(frame(body))).advance(ticks)


def test_a_jump_stops_when_whoever_asked_for_it_has_gone(served, monkeypatch):
    started = slow_down(served, monkeypatch)
    with connect(pipe_name(served, "control.json")) as client:
        ask_to_advance(served, client, LONG_JUMP)
        assert started.wait(10)
    assert 0 < status_in_time(served).game_tick < LONG_JUMP


def test_autosaves_go_on_after_a_jump_that_was_given_up(served, monkeypatch):
    started = slow_down(served, monkeypatch)
    with connect(pipe_name(served, "control.json")) as client:
        ask_to_advance(served, client, LONG_JUMP)
        assert started.wait(10)
    status_in_time(served)
    served.supervisor.host.saves.delete("_autosave_0")
    with served.supervisor.game() as plugin:
        plugin.run(60 * TICKS_PER_MINUTE)
    assert "_autosave_0" in served.control.saves()


def test_a_client_that_has_only_stopped_sending_gets_its_whole_jump(served, monkeypatch):
    slow_down(served, monkeypatch)
    with connect(pipe_name(served, "control.json")) as client:
        ask_to_advance(served, client, 5 * TICKS_PER_MINUTE)
        client.shutdown(socket.SHUT_WR)
        assert b'"gameTick":18000' in client.recv(4096)


def test_a_hundred_clients_stuck_inside_a_frame_hold_up_nothing(served):
    with ExitStack() as stack:
        stuck = [stack.enter_context(connect(pipe_name(served, "control.json"))) for _ in range(100)]
        for count, client in enumerate(stuck):
            client.sendall(frame(b" " * 200)[:count])
        stack.enter_context(connect(pipe_name(served))).sendall(handshake(served)[:-1])
        assert status_in_time(served).running
        assert served.control.restart().running
        served.close()
        assert {client.recv(1) for client in stuck} == {b""}


def test_the_pipes_outlast_a_moment_with_no_file_handles_to_spare(served, monkeypatch):
    accept, failures = socket.socket.accept, [OSError(errno.EMFILE, "Too many open files")] * 3

    def accept_in_the_end(self):
        if failures:
            raise failures.pop()
        return accept(self)

    monkeypatch.setattr(socket.socket, "accept", accept_in_the_end)
    assert status_in_time(served).running
    assert served.client().call(GET_BRIDGE_STATUS).bridge_connected
