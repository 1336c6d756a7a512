from itertools import pairwise
from math import dist

import pytest

from simgame.planet import grid
from simgame.planet.mining import site_miner
from simgame.planet.space import Frame
from tests.simgame.planet.sites import (
    DEPOT,
    MINER,
    SMELTER,
    TESLA,
    WIND,
    at,
    belt,
    cells,
    empty_site,
    ore,
    put,
    refusal,
    sorter,
)


def test_a_belt_runs_its_longer_way_first_and_each_piece_faces_and_feeds_the_next():
    pieces = belt(empty_site(), (0, 0), (1, -2))
    assert cells(pieces) == [(0, 0), (0, -1), (0, -2), (1, -2)]
    assert [round(piece.placement.yaw) for piece in pieces] == [180, 180, 90, 90]
    assert [piece.links[0] for piece in pieces[:-1]] == [(True, piece.id, 1) for piece in pieces[1:]]


@pytest.mark.parametrize(("start", "end"), [((498, 0), (-498, 1)), ((37, 75), (33, 86)), ((20, 82), (40, 79))])
def test_a_belt_has_no_gap_at_the_far_side_or_at_a_band_edge(start, end):
    pieces = belt(empty_site(), start, end)
    assert (cells(pieces)[0], cells(pieces)[-1]) == (start, end)
    assert all(1 < dist(a.placement.position, b.placement.position) < 1.9 for a, b in pairwise(pieces))


def test_a_belt_cannot_cross_another_or_itself_or_be_one_point():
    site = empty_site()
    belt(site, (0, 0), (4, 0))
    assert refusal(belt, site, (2, -2), (2, 2)) == ("belt_path_existing_overlap", 3)
    assert refusal(belt, site, (0, 5), (4, 5), (2, 5)) == ("belt_path_self_overlap", None)
    assert refusal(belt, site, (9, 9), (9, 9)) == ("TooClose", None)


def test_a_belt_bends_the_other_way_round_a_building_but_never_runs_through_it():
    site = empty_site()
    smelter = put(site, SMELTER, 5, 0)
    assert refusal(belt, site, (0, 1), (9, 1)) == ("Collide", smelter.id)
    assert refusal(belt, site, smelter, (9, 9)) == ("BeltCannotConnectToBuilding", smelter.id)
    assert (0, 4) in cells(belt(site, (0, 0), (9, 4)))


@pytest.mark.parametrize("yaw", range(0, 360, 15))
def test_a_belt_leaves_a_miner_whichever_way_it_faces(yaw):
    site = empty_site()
    miner = site.build(at(MINER, 0, 0, yaw))
    pieces = belt(site, miner, (15, 1))
    assert pieces[0].placement.position == pytest.approx(Frame.at(grid.LANDING_POINT, yaw).point(0, 0, 2.77))
    assert (miner.links, cells(pieces)[-1]) == ({0: (True, pieces[0].id, 1)}, (15, 1))
    assert all(0.5 < dist(a.placement.position, b.placement.position) < 2.6 for a, b in pairwise(pieces))


def test_a_belt_ends_on_a_port():
    site = empty_site()
    miner = site.build(at(MINER, 0, 0))
    pieces = belt(site, (6, 8), miner)
    assert (cells(pieces)[-3:], pieces[-1].links[0]) == ([(0, 4), (0, 3), (0, 2)], (True, miner.id, 0))


def test_an_iron_line_fits_together():
    site = empty_site()
    miner = site.build(site_miner(site, MINER, ore(site, -14, 0)[0]))
    smelter, box = put(site, SMELTER, 6, 7), put(site, DEPOT, 11, 7)
    for item_id, east, north in ((WIND, -6, -7), (TESLA, -6, 0), (TESLA, 8, 10)):
        put(site, item_id, east, north)
    feed = belt(site, miner, (0, 4), (9, 4))
    assert len(miner.placement.vein_ids) == 6
    assert (sorter(site, feed, smelter).placement.span, sorter(site, smelter, box).placement.span) == (2, 3)
