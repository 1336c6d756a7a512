"""Spherewright's final acceptance, through a real socket."""

from collections import Counter

import pytest

from scenarios import runner
from scenarios.game import Game
from scenarios.source import Source

WARPER, FUEL_ROD = 1210, 1802


@pytest.mark.slow
def test_warpers_and_fuel_rods_hold_for_36060_ticks_in_1822_requests():
    source, requests = Source.open("joint-supply"), Counter()

    def count(call, proceed):
        requests[call.method] += 1
        return proceed()

    with Game(source, socket=True) as game:
        with game.fake.supervisor.game() as plugin:
            plugin.host.seams.dispatch.hooks.append(count)
        made, start = game.world.factory.statistics.production, game.world.tick
        before = {item: made(item).total - made(item).last_ten_seconds(start) for item in (WARPER, FUEL_ROD)}
        result = runner.play(source, game)
    assert result.passed, str(result.failure)
    assert requests == {
        "get_session_state": 1622,
        "get_overseer_production": 79,
        "get_power_summary": 79,
        "inspect_factory_entity": 22 + 20,
    }
    assert requests.total() == 1822
    for item in (WARPER, FUEL_ROD):
        seen = game.player.overseer.tallies[item]
        assert seen.ticks == 36_060
        assert 36_060 / 3600 <= seen.at_least <= made(item).total - before[item] <= seen.at_most
