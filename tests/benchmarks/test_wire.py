"""The cost of the wire. Each group has a baseline that does the least that the same job needs."""

import json
from contextlib import closing
from random import Random

import pytest

from bridge_fake.client.pipe import Pipe
from bridge_fake.protocol import codec, methods, types
from bridge_fake.protocol.framing import frame
from bridge_fake.server import InProcessFake, SocketFake
from bridge_fake.server.listener import Listener


@pytest.mark.benchmark(group="a call with a new connection and handshake")
class TestCall:
    def test_baseline_two_echoed_frames(self, benchmark, tmp_path_factory):
        path = tmp_path_factory.mktemp("s") / "echo"

        def call():
            with closing(Pipe(str(path), 10)) as pipe:
                return pipe.exchange(b"hello"), pipe.exchange(b"request")

        with closing(Listener(path, lambda: lambda body: [frame(body)], one_at_a_time=True)):
            assert benchmark(call) == (b"hello", b"request")

    @pytest.mark.parametrize("kind", [SocketFake, InProcessFake])
    def test_session_state(self, benchmark, kind):
        with kind() as fake:
            assert not benchmark(fake.client().call, methods.GET_SESSION_STATE).game_loaded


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
