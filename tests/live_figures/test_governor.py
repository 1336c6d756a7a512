"""Spherewright's acceptance of Governor, through a real socket."""

import pytest

from scenarios import runner
from scenarios.game import Game
from scenarios.source import Source


@pytest.mark.no_cover
def test_row_22_governor_doubling():
    source, plans = Source.open("graphite-doubling"), []

    def record(call, proceed):
        reply = proceed()
        if call.method == "get_governor_plan":
            plans.append(reply)
        return reply

    with Game(source, socket=True) as game:
        with game.fake.supervisor.game() as plugin:
            plugin.host.seams.dispatch.hooks.append(record)
        result = runner.play(source, game)
    assert result.passed, str(result.failure)

    baseline = next(plan.baseline for plan in plans if plan.validation_baseline_available)
    held = plans[-1].throughput_validation
    assert 28 <= baseline.minimum_per_minute <= baseline.maximum_per_minute <= 34
    assert (held.baseline_production_per_minute, held.target_rate_per_minute) == (31, 62)
    assert 58 <= held.minimum_window_rate_per_minute <= held.maximum_window_rate_per_minute <= 66
    assert held.observed_contiguous_game_ticks >= 36_000
