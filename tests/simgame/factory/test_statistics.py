from simgame.factory.statistics import Tally


def every_tick(until):
    tally = Tally(0, [])
    for tick in range(1, until + 1):
        tally.add(tick, 1)
    return tally


def test_the_short_window_is_the_last_600_ticks():
    tally = every_tick(1000)
    assert [tally.last_ten_seconds(now) for now in (1000, 1599, 1600)] == [600, 1, 0]


def test_the_minute_ends_at_the_last_multiple_of_six():
    tally = every_tick(10)
    assert [tally.last_minute(now) for now in (11, 12, 3605, 3606, 3612)] == [6, 10, 10, 4, 0]


def test_old_events_are_dropped_but_stay_in_the_total():
    tally = every_tick(50_000)
    assert (tally.total, tally.last_minute(50_000)) == (50_000, 3600)
    assert len(tally.recent) < 3 * 3600
