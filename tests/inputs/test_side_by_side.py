"""Fakes that start together do not meet."""

import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

from bridge_fake.client import Client, find_descriptor
from bridge_fake.client.pipe import Pipe
from bridge_fake.protocol.methods import GET_SESSION_STATE
from bridge_fake.server import Pacing, SocketFake
from bridge_fake.server.system import system
from simgame.planet.planet import Planet
from simgame.world import World
from tests.bridge_fake.server.test_sockets import handshake, pipe_name

FAKES, HANDLES_EACH = 200, 20


@pytest.fixture
def root(monkeypatch):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], FAKES * HANDLES_EACH), limits[1]))
    with TemporaryDirectory() as folder:  # pytest's own are too deep for a socket.
        monkeypatch.setattr(system, "temporary_root", lambda: Path(folder))
        yield Path(folder)
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def held():
    return set(threading.enumerate()), set(psutil.Process().children()), psutil.Process().num_fds()


@pytest.mark.slow
def test_two_hundred_fakes(root):
    def start(number):
        world = World.new(number, [Planet.bare()])
        world.advance(number)
        return stack.enter_context(SocketFake(world=world, pacing=Pacing(ticks_per_request=0)))

    def tick(fake):
        return Client.discover(fake.descriptor_path).call(GET_SESSION_STATE).game_tick

    before = held()
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        fakes = list(pool.map(start, range(FAKES)))
        found = [find_descriptor(fake.descriptor_path) for fake in fakes]
        for member in ("pipe_name", "process_id", "bridge_instance_id", "auth_token"):
            assert len({getattr(each, member) for each in found}) == FAKES, member
        assert len({(fake.runtime_dir / "control.json").read_bytes() for fake in fakes}) == FAKES
        assert len({pipe_name(fake, "control.json") for fake in fakes}) == FAKES
        assert len({fake.control._token for fake in fakes}) == FAKES
        assert list(pool.map(tick, fakes)) == list(range(FAKES))
        with closing(Pipe(pipe_name(fakes[0]), 10)) as pipe:
            assert pipe.exchange(handshake(fakes[1])[4:]) is None

        list(pool.map(SocketFake.close, fakes[::2]))
        assert list(pool.map(tick, fakes[1::2])) == list(range(1, FAKES, 2))
    threads, children, handles = held()
    assert (threads - before[0], children - before[1], list(root.iterdir())) == (set(), set(), [])
    assert handles <= before[2]
