from datetime import UTC, datetime, timedelta

import pytest

from bridge_fake.core.wall import WallClock


@pytest.mark.parametrize(("move", "ticks", "seconds"), [("advance", 120, 2), ("run", 120, 0), ("skip", 0, 120)])
def test_each_way_to_move_time_moves_its_own_clocks(bridge, move, ticks, seconds):
    start = bridge.host.wall.stamp()
    getattr(bridge.plugin, move)(120)
    assert (bridge.plugin.tick, (bridge.host.wall.stamp() - start).total_seconds()) == (ticks, seconds)


@pytest.mark.parametrize("move", ["advance", "skip"])
def test_time_cannot_go_backwards(bridge, move):
    with pytest.raises(ValueError, match="backwards"):
        getattr(bridge.plugin, move)(-1)


def test_single_ticks_add_up_exactly():
    wall = WallClock.virtual()
    wall.age(ticks=7)
    start = wall.now()
    for _ in range(3600):
        wall.age(ticks=1)
    assert wall.now() - start == timedelta(minutes=1)


def test_a_real_clock_ages_its_deadlines_but_shows_true_utc():
    wall = WallClock.real()
    start = wall.now()
    wall.age(seconds=86_400)
    before = datetime.now(UTC)
    assert before <= wall.stamp() <= datetime.now(UTC)
    assert wall.now() - start >= timedelta(days=1)
