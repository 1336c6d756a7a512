"""The cost of the large listings, from request frames to reply frames, against only writing the same JSON."""

import json
from contextlib import ExitStack
from math import ceil

import msgspec
import pytest

from bridge_fake.client.paging import all_pages
from bridge_fake.protocol import codec, methods, types
from scenarios.game import Game
from scenarios.source import Source
from simgame.world import World
from tests.benchmarks.support import OBJECTS_IN_A_LINE, smelting_lines
from tests.bridge_fake.support import Bridge, new_key

Page = msgspec.defstruct("Page", [("nextCursor", str | None)])
Reply = msgspec.defstruct("Reply", [("result", Page)])


def pages(bridge, method):
    replies, cursor = [], None
    while cursor or not replies:
        payload = {"planetId": 104, "limit": 100, "cursor": cursor}
        replies.append(bridge.connection.handle(codec.encode_request(new_key(), bridge.session.id, method, payload)))
        cursor = msgspec.json.decode(replies[-1], type=Reply).result.nextCursor
    return replies


def first_listing(benchmark, world, rounds):
    return benchmark.pedantic(pages, setup=lambda: ((Bridge(world), "list_factory_entities"), {}), rounds=rounds)


@pytest.mark.benchmark(group="all pages of home-factory")
class TestEntities:
    @pytest.fixture
    def world(self):
        return Source.open("home-factory").start().world

    def test_baseline_plain_json(self, benchmark, world):
        plain = [json.loads(reply) for reply in pages(Bridge(world), "list_factory_entities")]
        benchmark.extra_info["pages"] = len(benchmark(lambda: [json.dumps(reply) for reply in plain]))

    def test_first_listing_of_a_session(self, benchmark, world):
        assert len(first_listing(benchmark, world, rounds=3)) == ceil(len(world.factory.entities) / 100)

    def test_first_listing_through_the_socket_into_typed_results(self, benchmark):
        with ExitStack() as games:

            def fresh():
                games.close()
                client = games.enter_context(Game("home-factory", socket=True)).client
                return (client, methods.LIST_FACTORY_ENTITIES, types.ListFactoryEntitiesRequest(limit=100)), {}

            assert len(benchmark.pedantic(all_pages, setup=fresh, rounds=3)) >= 67

    def test_listing_again_while_it_runs(self, benchmark, world):
        bridge = Bridge(world)

        def later():
            bridge.advance(33)
            return (bridge, "list_factory_entities"), {}

        assert len(benchmark.pedantic(pages, setup=later, rounds=3, warmup_rounds=1)) >= 67


@pytest.mark.benchmark(group="all pages, by size")
@pytest.mark.parametrize("lines", [180, 1800], ids=["baseline 6,660 objects", "66,600 objects"])
def test_first_listing(benchmark, lines):
    assert len(first_listing(benchmark, smelting_lines(lines), rounds=2)) == ceil(lines * OBJECTS_IN_A_LINE / 100)


@pytest.mark.benchmark(group="the first page of resource nodes")
@pytest.mark.parametrize("kind", ["vein", "vegetation"], ids=["baseline veins only", "all vegetation"])
def test_first_page_of_a_new_planet(benchmark, kind):
    bridge = Bridge(World.new_game(1))

    def first_page():
        bridge.skip(60)
        return bridge.call("list_resource_nodes", kind=kind, limit=50)

    assert len(benchmark(first_page).nodes) == 50
