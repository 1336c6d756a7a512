"""What .NET's pipe client sees of `spheresim serve`, in its default time mode. Play.ps1 does the playing."""

import json
from pathlib import Path

import pytest

from simgame.catalog import RECIPES
from tests.platforms.support import SPHERESIM, spheresim

IRON_INGOT, GEAR = 1101, 1201


@pytest.fixture(scope="module")
def seen():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPHERESIM", json.dumps(SPHERESIM))
        script = Path(__file__).with_name("Play.ps1")
        return json.loads(spheresim("serve", "workshop", "--", "pwsh", "-NoProfile", "-NonInteractive", script))


def held(player, item_id):
    return sum(stack["count"] for stack in player["inventory"] if stack["itemId"] == item_id)


def test_a_scan_finds_a_world_that_can_be_written_to(seen):
    assert (seen["session"]["gameLoaded"], seen["session"]["writesAllowed"]) == (True, True)


def test_a_long_reply_arrives_whole(seen):
    assert {recipe["recipeId"] for recipe in seen["recipes"]} == set(RECIPES)


def test_time_passes_while_the_client_sleeps(seen):
    assert seen["later"]["gameTick"] - seen["session"]["gameTick"] >= 0.2 * 60 - 1


def test_half_a_minute_of_crafting_is_prepared_committed_and_awaited_in_a_few_polls(seen):
    assert (seen["commit"]["accepted"], seen["outcome"]["succeeded"]) == (True, True)
    assert [held(seen["after"], item) - held(seen["before"], item) for item in (IRON_INGOT, GEAR)] == [-30, 30]


def test_counts_are_integers_to_powershell(seen):
    assert {type(stack[key]) for stack in seen["after"]["inventory"] for key in ("itemId", "count")} == {int}


def test_a_wrong_token_meets_a_clean_end_of_stream(seen):
    assert seen["wrongToken"].startswith("EndOfStreamException")


def test_a_refusal_carries_its_code(seen):
    assert seen["wrongMethod"].endswith("INVALID_REQUEST")


def test_after_a_restart_the_old_pipe_is_gone_and_a_scan_finds_the_menu(seen):
    assert seen["changed"] == ["processId", "pipeName", "bridgeInstanceId", "authToken"]
    assert seen["oldPipe"].startswith("TimeoutException")
    assert (seen["menu"]["gameLoaded"], seen["menu"]["restartResumeAvailable"]) == (False, True)
