"""The flight from home to planet 102, against two that were measured in the real game."""

import pytest

from tests.bridge_fake.flights import on_the_pad, prepare_flight, take_off, took
from tests.simgame.mecha import worlds as w


def test_with_a_core_of_800_mj_and_graphite():
    """The live estimate implies a top speed of 2,000 m/s, and so the third Drive Engine."""
    bridge = on_the_pad(techs=[2101, 2102, 2103, 2901, 2902, 2903], fuel=w.GRAPHITE)
    plan = prepare_flight(bridge)
    result, core = bridge.finish(bridge.commit(plan)), bridge.world.mecha.core
    assert result.succeeded
    assert (plan.estimated_distance, plan.estimated_game_ticks) == pytest.approx((61_221, 9037), rel=0.01)
    assert took(result) == pytest.approx(3123, rel=0.25)
    assert 200 - core.chamber.count(w.GRAPHITE) == pytest.approx(9, rel=0.25)
    assert core.energy == pytest.approx(15.5e6, rel=0.25)


def test_with_a_core_of_400_mj_and_coal():
    bridge = on_the_pad()
    receipt, mecha = take_off(bridge), bridge.world.mecha
    samples = []
    while mecha.flight:
        samples.append((mecha.flight.speed, w.energy(bridge.world)))
        bridge.advance(30)
    assert took(bridge.finish(receipt)) < 8371
    assert max(speed for speed, _ in samples) == pytest.approx(1000, rel=0.25)
    assert min(joules for _, joules in samples[: len(samples) // 2]) == 0
