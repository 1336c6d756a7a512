import pytest

from simgame.planet.sorters import SorterFitter
from tests.simgame.planet.sites import (
    ASSEMBLER,
    DEPOT,
    MINER,
    SMELTER,
    SORTER,
    TESLA,
    at,
    belt,
    empty_site,
    put,
    refusal,
    sorter,
)


@pytest.mark.parametrize(("item_id", "pitch"), [(SMELTER, 3), (ASSEMBLER, 4)])
@pytest.mark.parametrize("row", [0, 60])
def test_a_row_of_machines_is_served_by_three_belts_on_each_side(item_id, pitch, row):
    site = empty_site()
    machines = [put(site, item_id, pitch * index, row) for index in range(3)]
    for span in (1, 2, 3):
        feed, drain = (belt(site, (-2, row + side), (12, row + side)) for side in (-span - 1, span + 1))
        for machine in machines:
            assert sorter(site, feed, machine).placement.span == span
            assert sorter(site, machine, drain).placement.span == span
    assert all(set(machine.links) == {0, 1, 2, 6, 7, 8} for machine in machines)


@pytest.mark.parametrize(("gap", "span", "slot"), [(4, 2, 11), (5, 3, 10)])
def test_between_buildings_the_first_pair_of_slots_that_line_up_wins(gap, span, slot):
    """Over the wider gap, a slot 1 m to the side is only 13.1 degrees off."""
    site = empty_site()
    fitted = sorter(site, put(site, SMELTER, 0, 0), put(site, DEPOT, gap, 0))
    assert (fitted.placement.span, fitted.links) == (span, {1: (False, 1, 3), 0: (True, 2, slot)})


@pytest.mark.parametrize(
    ("other", "condition"),
    [
        (at(DEPOT, 6, 0), "TooFar"),
        (at(DEPOT, 40, 0), "TooFar"),
        (at(DEPOT, 4, 0, yaw=20), "TooSkew"),
        (at(DEPOT, 4, 4), "TooSkew"),
        (at(MINER, 4, 0), "NeedConn"),
    ],
)
def test_near_does_not_mean_connectable(other, condition):
    site = empty_site()
    assert refusal(sorter, site, put(site, SMELTER, 0, 0), site.build(other)) == (condition, None)


def test_a_sorter_goes_round_a_pole_and_nothing_is_built_on_a_sorter():
    site = empty_site()
    left, right = belt(site, (0, 0), (0, 1)), belt(site, (3, 0), (3, 1))
    pole = put(site, TESLA, 1, 0)
    assert refusal(sorter, site, left[0], right[0]) == ("Collide", pole.id)
    bridge = sorter(site, left, right)
    site.remove(pole.id)
    assert refusal(put, site, TESLA, 2, 1) == ("Collide", bridge.id)


def test_an_end_slides_along_its_belt_to_line_up_with_a_slot():
    site = empty_site()
    smelter, piece = put(site, SMELTER, 0.4, 0), belt(site, (0, -2), (3, -2))[0]
    assert SorterFitter(site, SORTER).fit(piece, smelter) is None
    placement = sorter(site, piece, smelter).placement
    assert (placement.input_offset, placement.output_offset) == (8, 0)  # 0.4 of a belt's 20 cells


def test_a_belt_takes_eight_sorters():
    site = empty_site()
    left, right = belt(site, (0, 0), (0, 1)), belt(site, (1, 0), (1, 1))
    left[0].links.update(dict.fromkeys(range(4, 12)))
    assert refusal(sorter, site, left[0], right[0]) == ("NeedConn", None)
