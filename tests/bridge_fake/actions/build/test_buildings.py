import pytest

from bridge_fake.protocol.types import Vector3Snapshot
from tests.bridge_fake.actions.build.yard import cell_of, spot
from tests.bridge_fake.support import refused
from tests.simgame.planet.sites import MINER, OIL, OIL_EXTRACTOR, SMELTER, at, ore


@pytest.mark.parametrize(
    "arguments",
    [
        {"resource_node_id": 1},
        {"source_object_id": 0},
        {"destination_object_id": 1},
        {"path_end": spot(1, 1)},
        {"preferred_position": Vector3Snapshot(x=0.5)},
        {"preferred_position": {"x": "NaN"}},
        {"preferred_position": spot(5, 5), "preferred_yaw": "Infinity"},
    ],
)
def test_a_malformed_site_is_retryable(yard, arguments):
    with refused("INVALID_REQUEST", retryable=True):
        yard.plan(SMELTER, **arguments)


def test_a_preferred_site_is_snapped_and_its_yaw_wrapped(yard):
    plan = yard.plan(SMELTER, preferred_position=spot(5.4, 6.6), preferred_yaw=-90)
    assert (plan.build_kind, plan.planned_yaw, plan.estimated_game_ticks) == ("core", 270, 3600)
    assert plan.planned_position.model_dump() == pytest.approx(spot(5, 7).model_dump())
    assert plan.planned_path == [plan.planned_position]
    assert [(row.item_id, row.count, row.direction) for row in plan.item_budget] == [
        (SMELTER, 1, "construction-consumption")
    ]


def test_the_search_ignores_the_preferred_yaw(yard):
    plan = yard.plan(SMELTER, preferred_distance=20, preferred_yaw=90)
    assert (cell_of(plan.planned_position), plan.planned_yaw) == ((0, 16), 0)


def test_collision_range_and_shortage_are_all_a_bad_location(yard):
    yard.factory.plan(at(SMELTER, 5, 5))
    for arguments, saying in (
        ({"preferred_position": spot(6, 5)}, "-1"),
        ({"preferred_position": spot(65, 0)}, "Reach"),
    ):
        with refused("BUILD_LOCATION_INVALID", retryable=True, saying=saying):
            yard.plan(SMELTER, **arguments)
    yard.use_up(SMELTER)
    with refused("BUILD_LOCATION_INVALID", retryable=True, saying="NotEnoughItem"):
        yard.plan(SMELTER)


@pytest.mark.parametrize(
    ("item_id", "changes", "code"),
    [
        (MINER, {"resource_node_id": 0}, "INVALID_REQUEST"),
        (MINER, {"expected_resource_state_hash": " "}, "INVALID_REQUEST"),
        (MINER, {"source_object_id": 1, "resource_node_id": 99}, "INVALID_REQUEST"),
        (MINER, {"resource_node_id": 99}, "INVALID_ENTITY"),
        (OIL_EXTRACTOR, {"expected_resource_state_hash": "old"}, "STALE_STATE"),
        (OIL_EXTRACTOR, {}, "INVALID_RESOURCE_TARGET"),
        (MINER, {"preferred_position": spot(-10, 4), "preferred_yaw": 180}, "BUILD_LOCATION_INVALID"),
    ],
)
def test_a_miners_checks(yard, item_id, changes, code):
    with refused(code, retryable=True):
        yard.plan(item_id, **yard.on(ore(yard.factory, -10, 0)[0]) | changes)


def test_a_miner_is_built_on_all_the_veins_that_it_can_cover(yard):
    plan = yard.plan(MINER, **yard.on(ore(yard.factory, -10, 0)[0]))
    assert (plan.build_kind, plan.planned_resource_node_ids) == ("resource", [1, 2, 3, 4, 5, 6])
    assert yard.finish(yard.commit(plan)).succeeded


def test_oil_takes_an_extractor_and_no_miner(yard):
    (seep,) = ore(yard.factory, 12, 0, count=1, item_id=OIL)
    with refused("INVALID_RESOURCE_TARGET", retryable=True):
        yard.plan(MINER, **yard.on(seep))
    assert yard.build(OIL_EXTRACTOR, **yard.on(seep)).succeeded
