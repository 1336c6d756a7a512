"""The cost of the large listings, from request frames to reply frames, against only writing the same JSON."""

import json
from itertools import pairwise

import msgspec
import pytest

from bridge_fake.protocol import codec, methods, types
from bridge_fake.server import SocketFake
from simgame.world import World
from tests.bridge_fake.factories import BELT, DEPOT, ORE, SMELT_IRON, SMELTER, SORTER, TURBINE, build
from tests.bridge_fake.support import Bridge, new_key, small_world

Page = msgspec.defstruct("Page", [("nextCursor", str | None)])
Reply = msgspec.defstruct("Reply", [("result", Page)])


def pages(bridge, method):
    replies, cursor = [], None
    while cursor or not replies:
        payload = {"planetId": 104, "limit": 100, "cursor": cursor}
        replies.append(bridge.connection.handle(codec.encode_request(new_key(), bridge.session.id, method, payload)))
        cursor = msgspec.json.decode(replies[-1], type=Reply).result.nextCursor
    return replies


@pytest.fixture(scope="module")
def factory():
    """180 working lines of 37 objects."""
    world = small_world()
    connect = world.factory.connect
    with world.factory.editing():
        for line in range(180):
            east, north = line % 12 * 30, line // 12 * 8 - 60
            belts = [build(world, BELT, east + step, north).id for step in range(28)]
            for belt, following in pairwise(belts):
                connect(belt, 0, following, 1)
            depot = build(world, DEPOT, east, north + 3)
            depot.part.inventory.add(ORE, 2000)
            smelter = build(world, SMELTER, east + 4, north + 3, recipe_id=SMELT_IRON)
            build(world, TURBINE, east + 3, north + 5)
            for slot in range(3):
                for offset, (source, target) in enumerate([(depot.id, smelter.id), (smelter.id, belts[slot])]):
                    sorter = build(world, SORTER, east + 3 * offset + slot, north + 2).id
                    connect(source, slot + 3, sorter, 1)
                    connect(sorter, 0, target, -1 if offset else slot)
    world.advance(200)
    return world


@pytest.mark.benchmark(group="all pages of 6,660 objects")
class TestEntities:
    def test_baseline_plain_json(self, benchmark, factory):
        plain = [json.loads(reply) for reply in pages(Bridge(factory), "list_factory_entities")]
        assert len(benchmark(lambda: [json.dumps(reply) for reply in plain])) == 67

    def test_first_listing_of_a_session(self, benchmark, factory):
        def fresh():
            return (Bridge(factory), "list_factory_entities"), {}

        assert len(benchmark.pedantic(pages, setup=fresh, rounds=3)) == 67

    def test_first_listing_through_the_socket_into_typed_results(self, benchmark, factory):
        def listing():
            with SocketFake(world=factory) as fake:
                client, request = fake.client(), types.ListFactoryEntitiesRequest(limit=100)
                read = 0
                while request.cursor or not read:
                    request.cursor = client.call(methods.LIST_FACTORY_ENTITIES, request).next_cursor
                    read += 1
            return read

        assert benchmark.pedantic(listing, rounds=3) == 67

    def test_listing_again_while_it_runs(self, benchmark, factory):
        bridge = Bridge(factory)

        def later():
            bridge.advance(33)
            return (bridge, "list_factory_entities"), {}

        assert len(benchmark.pedantic(pages, setup=later, rounds=3, warmup_rounds=1)) == 67


@pytest.mark.benchmark(group="the first page of resource nodes")
@pytest.mark.parametrize("kind", ["vein", "vegetation"], ids=["baseline veins only", "all vegetation"])
def test_first_page_of_a_new_planet(benchmark, kind):
    bridge = Bridge(World.new_game(1))

    def first_page():
        bridge.skip(60)
        return bridge.call("list_resource_nodes", kind=kind, limit=50)

    assert len(benchmark(first_page).nodes) == 50
