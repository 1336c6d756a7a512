import pytest

from simgame.factory.solar import DAY_TICKS
from simgame.planet import grid
from simgame.planet.placement import Placement
from tests.simgame.yard import COAL, IRON_INGOT, POLE, SMELTER, WIND, Yard, held

THERMAL, ACCUMULATOR = 2204, 2206


def at(yard, item_id, metres):
    return yard.factory.build(Placement(item_id, grid.position(metres / grid.CELL, 0)))


def network_id(yard, entity):
    return yard.factory.power.network_of(entity.id).id


def smelting(yard, count=1):
    with yard.factory.editing():
        return [yard.machine(SMELTER, 63, batches=1000).part for _ in range(count)]


def fuelled(yard, count, item_id=THERMAL, fuel_id=COAL):
    with yard.factory.editing():
        burner = yard.put(item_id)
        burner.part.fuel_id, burner.part.fuel_count = fuel_id if count else 0, count
    return burner


@pytest.mark.parametrize(("metres", "networks"), [(22.4, 1), (22.6, 2)])
def test_nodes_link_within_the_larger_connect_distance(metres, networks):
    yard = Yard()
    at(yard, WIND, 0), at(yard, POLE, metres)
    assert len(yard.factory.power.networks) == networks


@pytest.mark.parametrize(("metres", "network"), [(10.4, 1), (10.6, 0)])
def test_a_consumer_must_stand_within_a_cover_radius(metres, network):
    yard = Yard()
    at(yard, POLE, 0)
    assert network_id(yard, at(yard, SMELTER, metres)) == network


def test_a_pole_merges_two_networks_under_the_larger_one_s_id_and_its_loss_parts_them():
    yard = Yard()
    small, _, large = at(yard, POLE, 0), at(yard, POLE, 45), at(yard, POLE, 40)
    bridge, smelter = at(yard, POLE, 20), at(yard, SMELTER, 20)
    assert {network_id(yard, each) for each in (small, large, smelter)} == {2}
    yard.factory.remove(bridge.id)
    assert [network_id(yard, each) for each in (small, large, smelter)] == [1, 2, 0]


def test_in_a_brownout_everyone_slows_by_the_ratio():
    yard = Yard(turbines=3)
    smelting(yard, 5)
    assert yard.per_minute(lambda: yard.made(1103), minutes=3) == 5 * 20 * 15_000 / 30_000


def test_below_a_tenth_nobody_works_but_all_keep_asking():
    yard = Yard(turbines=1)
    smelting(yard, 9)
    assert yard.per_minute(lambda: yard.made(1103)) == 0
    assert yard.factory.power.networks[1].demand == 9 * 6000
    yard.power(10)
    assert yard.per_minute(lambda: yard.made(1103)) == 180


def test_wind_gets_no_priority_over_fuel():
    yard = Yard(turbines=1)
    plant = fuelled(yard, 9).part
    smelting(yard)
    yard.run(10)
    assert plant.output() == pytest.approx(6000 * 36_000 / 41_000, abs=1)


@pytest.mark.parametrize(
    ("item_id", "fuel_id", "joules"), [(THERMAL, COAL, 2_700_000 * 0.8), (2211, 1802, 600_000_000)]
)
def test_fuel_gives_its_heat_times_the_efficiency(item_id, fuel_id, joules):
    yard = Yard()
    fuelled(yard, 1, item_id, fuel_id)
    station = yard.station([], energy=0, charge_limit=30_000, item_id=2104).part
    yard.run(int(joules / 30_000))
    assert station.energy + station.incoming == pytest.approx(joules * 29 / 30, rel=0.01)
    yard.run(40)
    assert yard.factory.power.networks[1].capacity == 0


def test_a_generator_takes_ten_of_one_usable_fuel_and_passes_on_all_but_five():
    yard = Yard(turbines=1000)
    first, second, source = fuelled(yard, 0), fuelled(yard, 0), yard.depot({COAL: 12, IRON_INGOT: 5, 1802: 5})
    yard.sorter(source, first)
    yard.run(1000)
    assert (held(first), held(source)) == ({COAL: 10}, {IRON_INGOT: 5, 1802: 5})
    yard.sorter(first, second)
    yard.run(1000)
    assert (held(first), held(second)) == ({COAL: 5}, {COAL: 5})


def test_a_surplus_charges_accumulators_one_after_another():
    yard = Yard(turbines=6)
    first, second = yard.put(ACCUMULATOR).part, yard.put(ACCUMULATOR).part
    yard.run(100)
    assert (first.energy, second.energy) == (100 * 25_000, 100 * 5_000)


def test_an_accumulator_meets_a_deficit_up_to_its_rate_until_it_is_empty():
    yard = Yard(turbines=1)
    accumulator = yard.put(2207).part
    smelting(yard, 10)
    yard.run(100)
    assert yard.factory.power.networks[1].ratio == (5000 + 37_500) / 60_000
    yard.run(540_000_000 // 37_500)
    assert (accumulator.energy, yard.factory.power.networks[1].ratio) == (0, 5000 / 60_000)


@pytest.mark.parametrize(("day_fraction", "capacity"), [(0, 6000), (0.25, int(6000 * 0.8572445)), (0.5, 0)])
def test_a_solar_panel_follows_the_sun(day_fraction, capacity):
    yard = Yard()
    panel = at(yard, 2205, 0).part
    yard.run(int(DAY_TICKS * day_fraction))
    assert panel.capacity == capacity


def test_a_substation_draws_power_itself():
    yard = Yard()
    yard.put(2212)
    assert yard.factory.power.networks[1].demand == 12_000
