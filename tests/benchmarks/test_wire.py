"""The cost of the wire. Each group has a baseline that does the least that the same job needs."""

import json
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bridge_fake.client import Client
from bridge_fake.client.discovery import read_descriptor
from bridge_fake.client.pipe import Pipe
from bridge_fake.protocol import codec, methods, types
from scenarios.game import Game
from tests.benchmarks.support import SPHERESIM, descriptor_of, running
from tests.bridge_fake.support import new_key

ECHO = """
import asyncio, sys
async def echo(reader, writer):
    while data := await reader.read(1 << 16):
        writer.write(data)
    writer.close()
async def main():
    server = await asyncio.start_unix_server(echo, sys.argv[1])
    print(flush=True)
    await server.serve_forever()
asyncio.run(main())
"""


def bare_call(pipe_name, hello, request):
    with closing(Pipe(pipe_name, 10)) as pipe:
        pipe.exchange(hello)
        return pipe.exchange(request)


@pytest.fixture(scope="class")
def descriptor():
    with running(*SPHERESIM, "serve", "iron-line") as server:
        yield Path(descriptor_of(server))


@pytest.mark.benchmark(group="a call with a new connection and handshake")
class TestCall:
    @pytest.fixture(autouse=True)
    def _note_rate(self, benchmark):
        yield
        if benchmark.stats:
            benchmark.extra_info["calls_per_second"] = round(1 / benchmark.stats["mean"])

    def test_baseline_an_asyncio_echo_server(self, benchmark, tmp_path_factory):
        path = str(tmp_path_factory.mktemp("s") / "echo")
        with running(sys.executable, "-c", ECHO, path) as server:
            server.stdout.readline()
            assert benchmark(bare_call, path, b"hello", b"request") == b"request"

    def test_serve_and_a_bare_client(self, benchmark, descriptor):
        found = read_descriptor(descriptor)
        hello = types.HandshakeRequest(
            bridge_instance_id=found.bridge_instance_id,
            auth_token=found.auth_token,
            client_name="a",
            client_version="1",
        )
        frames = (
            codec.encode_request(new_key(), None, None, hello),
            codec.encode_request(new_key(), None, "get_session_state", {}),
        )
        assert json.loads(benchmark(bare_call, found.pipe_name, *frames))["result"]["gameLoaded"]

    def test_serve_and_the_typed_client(self, benchmark, descriptor):
        assert benchmark(Client.discover(descriptor).call, methods.GET_SESSION_STATE).game_loaded

    @pytest.mark.parametrize("socket", [True, False], ids=["socket", "in process"])
    def test_both_in_one_process(self, benchmark, socket):
        with Game("iron-line", socket=socket) as game:
            assert benchmark(game.client.call, methods.GET_SESSION_STATE).game_loaded


def page(random):
    """A hundred entities whose floats have never been written before."""
    entities = [
        types.FactoryEntitySnapshot(
            object_id=number,
            position=types.Vector3Snapshot(x=200 * random(), y=200 * random(), z=200 * random()),
            rotation=types.QuaternionSnapshot(x=random(), y=random(), z=random(), w=random()),
            connections=[types.FactoryConnectionSnapshot(slot=slot) for slot in range(2)],
            buffers=[types.FactoryBufferSnapshot(count=3)],
        )
        for number in range(100)
    ]
    return types.ListFactoryEntitiesResult(entities=entities)


@pytest.mark.benchmark(group="a page of 100 entities")
class TestPage:
    def test_baseline_plain_json_out_and_in(self, benchmark):
        plain = codec.to_plain(page(Random(0).random))
        assert benchmark(lambda: json.loads(json.dumps(plain))) == plain

    def test_built_written_and_read(self, benchmark):
        random = Random(0).random

        def round_trip():
            return codec.read_response(codec.encode_result("id", None, page(random)), types.ListFactoryEntitiesResult)

        assert len(benchmark(round_trip).result.entities) == 100
