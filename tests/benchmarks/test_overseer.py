"""Overseer on the home factory, and the acceptance run that took 5,020 s in the real game."""

import pytest

from scenarios.game import Game
from simgame.catalog import RECIPES
from tests.benchmarks.support import SPHERESIM, output_of

WARPER, FUEL_ROD = 1210, 1802
ACCEPTANCE_TICKS = 35_460


@pytest.fixture(scope="module")
def home():
    with Game("home-factory") as game:
        yield game


def made_at(home):
    machines = (entity.part for entity in home.world.factory.devices())
    return sorted({item for it in machines if getattr(it, "recipe_id", 0) for item, _ in RECIPES[it.recipe_id].outputs})


@pytest.mark.benchmark(group="Overseer on the home factory")
class TestReads:
    def test_baseline_the_power_summary(self, benchmark, home):
        assert benchmark(home.client.call_raw, "get_power_summary")["networks"]

    def test_production_of_two_items(self, benchmark, home):
        assert benchmark(home.client.call_raw, "get_overseer_production", {"itemIds": [WARPER, FUEL_ROD]})["planets"]

    def test_a_bundle_of_every_product(self, benchmark, home):
        assert benchmark(home.client.call_raw, "get_overseer_diagnostic_bundle", {"itemIds": made_at(home)})["planets"]

    def test_the_first_read_after_an_edit(self, benchmark, home):
        def edit():
            with home.world.factory.editing():
                return ("get_overseer_production", {"itemIds": [WARPER]}), {}

        assert benchmark.pedantic(home.client.call_raw, setup=edit, rounds=10)["planets"]


@pytest.mark.benchmark(group="joint-supply")
class TestAcceptance:
    def test_baseline_its_ticks_alone(self, benchmark):
        def loaded():
            with Game("home-factory") as game:
                return (game.world,), {}

        benchmark.pedantic(lambda world: world.advance(ACCEPTANCE_TICKS), setup=loaded, rounds=2)

    def test_the_whole_command(self, benchmark):
        """A new process, which loads the warmed-up world from the cache."""
        output_of(*SPHERESIM, "simulate", "home-factory", "--ticks", "1")
        assert "PASS" in benchmark.pedantic(output_of, (*SPHERESIM, "run", "joint-supply"), rounds=3)
