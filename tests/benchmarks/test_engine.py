"""The cost of a tick, beside a dense clock and beside bare SimPy."""

import pytest
import simpy

from simgame import save
from tests.simgame.yard import IRON_ORE, SMELTER, Yard

TICKS = 600


def iron_works():
    """Ten lines, each of a miner, 40 belts and three smelters with their sorters and depots."""
    yard = Yard(turbines=60)
    with yard.factory.editing():
        for _ in range(10):
            belts = yard.belts(40, yard.miner(IRON_ORE, [100_000] * 6))
            for belt in belts[-3:]:
                smelter = yard.machine(SMELTER, 1)
                yard.sorter(belt, smelter), yard.sorter(smelter, yard.depot())
    yard.run(1200)
    return yard.world


@pytest.mark.benchmark(group=f"{TICKS} ticks")
class TestTicks:
    def test_baseline_one_bare_timeout_a_tick(self, benchmark):
        def loop(env):
            while True:
                yield env.timeout(1)

        env = simpy.Environment()
        env.process(loop(env))
        benchmark(lambda: env.run(env.now + TICKS))

    @pytest.mark.parametrize("dense", [False, True], ids=["asleep", "dense"])
    def test_iron_works(self, benchmark, dense):
        world = save.copy(iron_works(), dense=dense)
        benchmark.pedantic(world.advance, (TICKS,), rounds=10)
        benchmark.extra_info["ticks_per_second"] = TICKS / benchmark.stats["median"]
