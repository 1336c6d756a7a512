import pytest

from simgame.factory.sorter import Stage
from tests.simgame.yard import COAL, COPPER_ORE, IRON_INGOT, IRON_ORE, SMELTER, Yard, held

TRIPS_PER_MINUTE = {2011: 90, 2012: 180, 2013: 360, 2014: 600}


@pytest.fixture
def yard():
    return Yard(turbines=4)


@pytest.mark.parametrize("span", [1, 2, 3])
@pytest.mark.parametrize("grade", [2011, 2012, 2013])
def test_it_makes_its_rated_trips(yard, grade, span):
    target = yard.depot()
    yard.sorter(yard.depot({IRON_ORE: 1000}), target, grade, span=span)
    assert yard.per_minute(lambda: held(target).total(), warm_up=0) == TRIPS_PER_MINUTE[grade] / span


@pytest.mark.parametrize(("techs", "picks"), [([], 2), ([3312], 3), ([3314], 4)])
def test_a_pile_sorter_takes_a_tick_for_each_further_pick(yard, techs, picks):
    yard.world.research.grant(techs, 0)
    target = yard.depot()
    yard.sorter(yard.depot({IRON_ORE: 3000}), target, 2014, span=3)
    rate = yard.per_minute(lambda: held(target).total(), warm_up=0)
    assert rate == pytest.approx(3600 / (18 + picks - 1) * picks, abs=picks)


def test_a_partly_loaded_pile_sorter_leaves_four_ticks_after_its_last_pick(yard):
    sorter = yard.sorter(yard.depot({IRON_ORE: 1}), yard.depot(), 2014).part
    yard.run(4)
    assert sorter.stage is Stage.PICKING
    yard.run(1)
    assert sorter.stage is Stage.SENDING


def test_an_upgraded_pile_sorter_piles_its_load_on_the_belt(yard):
    yard.world.research.grant([3314, 3315], 0)
    belts = yard.belts(2)
    yard.sorter(yard.depot({IRON_ORE: 8}), belts[0], 2014)
    yard.run(100)
    assert belts[0].part.lane.cargo == [(IRON_ORE, 4, 0)] * 2


def test_the_last_pile_sorter_upgrade_delivers_in_the_tick_of_the_pick(yard):
    yard.world.research.grant([3316], 0)
    target = yard.depot()
    yard.sorter(yard.depot({IRON_ORE: 100}), target, 2014, span=3)
    yard.run(30)
    assert held(target) == {IRON_ORE: 30}


def test_it_takes_a_whole_pile_from_a_belt(yard):
    belts, target = yard.belts(1), yard.depot()
    yard.load(belts, [(IRON_ORE, 4, 8)])
    yard.sorter(belts[0], target)
    yard.run(21)
    assert target.part.contents() == [(IRON_ORE, 4, 8)]


def test_a_filter_lets_only_its_item_through(yard):
    target = yard.depot()
    yard.sorter(yard.depot({COAL: 5, IRON_ORE: 5}), target, filter_id=COAL)
    yard.run(1000)
    assert held(target) == {COAL: 5}


def test_for_a_machine_it_picks_only_what_is_needed(yard):
    source = yard.depot({IRON_ORE: 5, COPPER_ORE: 5})
    yard.sorter(source, yard.machine(SMELTER, 1))
    yard.run(1000)
    assert (held(source), yard.made(IRON_INGOT)) == ({COPPER_ORE: 5}, 5)


def test_for_a_full_depot_it_picks_anyway_and_hangs_until_there_is_room(yard):
    target = yard.depot({COAL: 3000})
    sorter = yard.sorter(yard.depot({IRON_ORE: 1}), target)
    yard.run(1000)
    assert (sorter.part.stage, held(sorter)) == (Stage.INSERTING, {IRON_ORE: 1})
    target.part.inventory.remove(COAL, 100)
    target.part.changed()
    yard.run(1)
    assert held(target)[IRON_ORE] == 1


def test_a_sorter_whose_target_is_gone_keeps_its_load(yard):
    target = yard.depot()
    sorter = yard.sorter(yard.depot({IRON_ORE: 9}), target)
    yard.run(10)
    yard.factory.remove(target.id)
    yard.run(1000)
    assert (held(sorter), sorter.part.target_id) == ({IRON_ORE: 1}, 0)
