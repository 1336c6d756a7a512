"""Saving and resuming a factory in a state folder, and what autosaves add to a jump."""

import gzip

import msgspec
import pytest

from scenarios.game import Game
from scenarios.source import Source
from simgame.save import dumps, loads
from tests.benchmarks.support import smelting_lines

GAME_DAY = 24 * 216_000


@pytest.mark.benchmark(group="save and load home-factory")
class TestHomeFactory:
    @pytest.fixture
    def game(self, tmp_path):
        with Game("home-factory", state_dir=tmp_path) as started:
            yield started

    def test_baseline_unpack_and_parse_the_json(self, benchmark, game):
        data = dumps(game.world)
        benchmark(lambda: msgspec.json.decode(gzip.decompress(data)))

    def test_save(self, benchmark, game):
        benchmark.pedantic(game.player.save, rounds=5)

    def test_resume_with_its_first_save(self, benchmark, game):
        benchmark.pedantic(game.player.resume, setup=lambda: game.control.crash() and None, rounds=5)

    def test_load(self, benchmark, game):
        benchmark.pedantic(game.control.load, (game.player.routine.session().save_name,), rounds=5)


@pytest.mark.benchmark(group="a save and its load, by size")
@pytest.mark.parametrize("lines", [180, 1800], ids=["baseline 6,660 objects", "66,600 objects"])
def test_round_trip(benchmark, lines):
    world = smelting_lines(lines)
    assert benchmark.pedantic(lambda: loads(dumps(world)), rounds=2).tick == world.tick


@pytest.mark.benchmark(group="a game day of a stalled factory")
@pytest.mark.parametrize("minutes", [0, 25], ids=["baseline-no-autosaves", "autosaves"])
def test_long_jump(benchmark, tmp_path, minutes):
    poles = ", ".join(
        f"{{item: tesla-tower, at: [{4 * east}, {4 * north}]}}" for east in range(1, 21) for north in range(25)
    )
    text = f"plugin: {{autosave_minutes: {minutes}}}\nworld: {{buildings: [{poles}]}}"
    with Game(Source.of_text(text), state_dir=tmp_path) as game:
        benchmark.pedantic(game.control.advance, (GAME_DAY,), rounds=5)
