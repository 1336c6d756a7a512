"""What a test pays for a fresh world."""

from itertools import count

import pytest

from scenarios.game import Game
from scenarios.source import Source, bundled
from simgame.world import World


def objects_in(world, **options):
    with Game(world, **options) as game:
        return len(game.world.factory.entities)


@pytest.mark.benchmark(group="a fresh world")
class TestFreshWorld:
    def test_baseline_an_empty_world_with_no_plugin(self, benchmark):
        assert benchmark(World.new).tick == 0

    @pytest.mark.parametrize("socket", [False, True], ids=["in process", "socket"])
    def test_iron_line(self, benchmark, socket):
        assert benchmark(objects_in, "iron-line", socket=socket) > 20

    def test_the_fixture(self, benchmark, start_game):
        """The games stay until the test ends, so this leaves out their closing."""
        assert benchmark.pedantic(start_game, ("iron-line",), rounds=100, warmup_rounds=1).world

    def test_home_factory(self, benchmark):
        assert benchmark.pedantic(objects_in, ("home-factory",), rounds=5, warmup_rounds=1) > 6000

    def test_a_file_never_seen_before(self, benchmark):
        text, seeds = bundled()["iron-line"].read_text(encoding="utf-8"), count(100)
        assert benchmark(lambda: objects_in(Source.of_text(text.replace("seed: 7", f"seed: {next(seeds)}")))) > 20
