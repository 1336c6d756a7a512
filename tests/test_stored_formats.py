"""What users stored with the first release opens in this one. Never change the files in fixtures/format-1."""

import shutil
from pathlib import Path

import pytest

from bridge_fake.protocol import methods
from scenarios import runner
from scenarios.game import Game
from scenarios.source import Source

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1"
SAVED_AT, QUIT_AT, RESUME_TICKS = 1000, 1200, 31
KINDS_OF_BUILDING = 23
INGOT = 1101


@pytest.fixture
def game(tmp_path):
    with Game(state_dir=shutil.copytree(FORMAT_1 / "state", tmp_path / "state")) as opened:
        yield opened


def test_the_state_folder_resumes_with_every_mechanism_and_runs_on(game):
    game.player.resume()
    assert game.player.routine.session().last_owned_save_game_tick == SAVED_AT + RESUME_TICKS
    factory = game.world.factory
    assert len({entity.placement.building.kind for entity in factory.entities.values()}) == KINDS_OF_BUILDING
    assert len(factory.prebuilds) == 1
    kinds = {entry.kind for entry in game.client.call(methods.GET_GAMEPLAY_JOURNAL).entries}
    assert kinds == {"manual_item_first", "production_line_item_first"}

    mined = factory.statistics.production(1001).total
    game.player.wait(3600)
    assert factory.statistics.production(1001).total > mined
    assert game.player.count(INGOT) == 20  # The replicator's queue was saved half done.
    assert game.player.save().succeeded


def test_its_last_exit_is_verified(game):
    assert game.player.resume("verified_newer_lastexit", QUIT_AT).succeeded


def test_each_of_its_saves_is_a_world():
    saves = list((FORMAT_1 / "state" / "saves").iterdir())
    assert len(saves) >= 2
    for path in saves:
        with Game(path) as game:
            start = game.world.tick
            assert game.control.advance(60).game_tick == start + 60


def test_the_world_file_plays():
    assert runner.run(Source.open(FORMAT_1 / "world.yaml"), socket=False).failure is None
