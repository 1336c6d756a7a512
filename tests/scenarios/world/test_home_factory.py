"""The bundled factory has the real one's size and shape, and keeps its promises."""

from collections import Counter

import pytest

from scenarios.world.layout import lay_out
from simgame.catalog import Kind
from simgame.factory.machine import Machine
from tests.scenarios.support import source

pytestmark = pytest.mark.slow

WARPER, FUEL_ROD, PURPLE, SILICON_ORE, TITANIUM_ORE = 1210, 1802, 6004, 1003, 1004
MINUTES = 6


@pytest.fixture(scope="module")
def watched():
    """The world after a while, and for each minute: what was made, how many machines worked, and the power."""
    spec = source("world: home-factory").file.world
    world = lay_out(spec).world
    world.advance(spec.warm_up)
    factory, minutes = world.factory, []
    for _ in range(MINUTES):
        before = Counter({item_id: tally.total for item_id, tally in factory.statistics.produced.items()})
        world.advance(3600)
        made = Counter({item_id: tally.total for item_id, tally in factory.statistics.produced.items()}) - before
        working = sum(machine.running for machine in factory.parts(Machine).values())
        ratios = [network.ratio for each in world.factories.values() for network in each.power.networks.values()]
        minutes.append((made, working, ratios))
    return world, minutes


def test_it_has_the_size_and_shape_of_the_live_factory(watched):
    factory = watched[0].factory
    count = Counter(entity.placement.building.kind for entity in factory.entities.values())
    assert len(factory.entities) >= 6660
    assert count[Kind.ASSEMBLER] + count[Kind.LAB] >= 95
    assert (count[Kind.WIND] + count[Kind.FUEL_GENERATOR], count[Kind.STATION]) == (134, 3)
    assert count[Kind.STORAGE] + count[Kind.TANK] == 91
    assert count[Kind.SORTER] == pytest.approx(470, rel=0.05)
    assert count[Kind.BELT] >= 5750


def test_at_least_half_of_the_machines_work_on_full_power(watched):
    world, minutes = watched
    assert min(working for _, working, _ in minutes) >= len(world.factory.parts(Machine)) / 2
    assert [ratios for _, _, ratios in minutes] == [[1, 1]] * MINUTES


@pytest.mark.parametrize("item_id", [WARPER, FUEL_ROD, PURPLE])
def test_the_end_products_are_made_in_every_minute(watched, item_id):
    assert min(made[item_id] for made, _, _ in watched[1]) >= 1


def test_every_recipe_in_use_has_been_researched(watched):
    world = watched[0]
    recipe_ids = {machine.recipe_id for machine in world.factory.parts(Machine).values()} - {0}
    assert [recipe_id for recipe_id in recipe_ids if not world.research.knows_recipe(recipe_id)] == []


@pytest.mark.parametrize("ore", [SILICON_ORE, TITANIUM_ORE])
def test_ore_leaves_the_outpost_by_vessel_and_is_not_mined_at_home(watched, ore):
    home, outpost = watched[0].factories.values()
    assert home.statistics.production(ore).total == 0
    # The outpost's slot and belts start full, so it can mine this much only if vessels make room.
    assert outpost.statistics.production(ore).total > 400
