"""A small factory that the suite builds in its own game, one watched action at a time.

A depot feeds a smelter by a sorter. A spare smelter stands to the east, and a belt lies to the south.
Other checks may have used up what the mecha carried, so each part is obtained when it is built.
"""

from conformance import play
from conformance.expect import Json, Skipped
from conformance.kit import ground
from conformance.kit.acts import Act, Played
from conformance.kit.ids import BELT, DEPOT, IRON_ORE, IRON_RECIPE, MINER, SMELTER, SORTER, TOWER, TURBINE
from conformance.kit.requests import do, settle
from conformance.probe import Probe, Refusal, shared

_MATERIALS = {SMELTER: 2, DEPOT: 3, SORTER: 2, BELT: 9, MINER: 1, TOWER: 2, TURBINE: 1}
_CORNERS = ((-6, -6), (18, -6), (-6, 6), (18, 6), (0, 0), (6, 0))
_CENTRES = ((-42, 42), (30, 42), (-42, -42))
"""In metres from the landing point: within reach of it, and off the ways between the nearest veins."""


@shared
def _centre(probe: Probe) -> Json:
    play.researched(probe)
    play.obtain(probe, _MATERIALS)
    landing = _go_home(probe)
    for centre in (ground.offset(landing, *place) for place in _CENTRES):
        if all(_is_free(probe, ground.offset(centre, *corner)) for corner in _CORNERS):
            return centre
    raise Skipped("needs open ground near the landing point")


def _go_home(probe: Probe) -> Json:
    play.keep_fuelled(probe)
    landing = play.new_game(probe).landing
    if ground.metres(settle(probe)["position"], landing) > 5:
        do(probe, "prepare_move", target=landing)
    return landing


def _is_free(probe: Probe, position: Json) -> bool:
    try:
        probe.prepare("prepare_build", building_item_id=SMELTER, preferred_position=position)
    except Refusal as refusal:
        if refusal.code != "BUILD_LOCATION_INVALID":
            raise
        return False
    return True


def spot(probe: Probe, east: float = 0, north: float = 0) -> Json:
    """A point of the lot, in metres from the smelter. The mecha comes within reach, if it has wandered off."""
    centre = _centre(probe)
    _go_home(probe)
    return ground.offset(centre, east, north)


def order(probe: Probe, item_id: int, count: int = 1) -> Json:
    """The start of a build request, with the mecha in place and carrying the item."""
    _centre(probe)
    play.obtain(probe, {item_id: count})
    _go_home(probe)
    return {"building_item_id": item_id}


def put(probe: Probe, item_id: int, east: float, north: float = 0) -> int:
    request = order(probe, item_id) | {"preferred_position": spot(probe, east, north)}
    return int(do(probe, "prepare_build", **request)["targetObjectId"])


SMELTER_BUILD = Act(
    "build", "build", lambda probe: order(probe, SMELTER) | {"preferred_position": spot(probe), "preferred_yaw": 450}
)


def smelter(probe: Probe) -> int:
    return int(SMELTER_BUILD(probe).result["targetObjectId"])


@shared
def depot(probe: Probe) -> int:
    return put(probe, DEPOT, -5)


@shared
def spare_smelter(probe: Probe) -> int:
    """It never gets a recipe, a sorter or power."""
    return put(probe, SMELTER, 18)


def _ends(probe: Probe) -> Json:
    return {"source_object_id": depot(probe), "destination_object_id": smelter(probe)}


SORTER_BUILD = Act(
    "sorter", "build", lambda probe: _ends(probe) | order(probe, SORTER) | {"initial_sorter_filter_item_id": IRON_ORE}
)
BELT_BUILD = Act(
    "belt",
    "build",
    lambda probe: order(probe, BELT, 5) | {"preferred_position": spot(probe, 0, -6), "path_end": spot(probe, 4, -6)},
)
RECIPE_CHOICE = Act(
    "configure",
    "configure-building",
    lambda probe: {"entity_id": smelter(probe), "recipe_id": IRON_RECIPE},
    instant=True,
)


def sorter(probe: Probe) -> int:
    return int(SORTER_BUILD(probe).result["targetObjectId"])


def belt(probe: Probe) -> list[int]:
    return list(BELT_BUILD(probe).result["targetObjectIds"])


def _miner_request(probe: Probe) -> Json:
    return order(probe, MINER) | {"resource_node_id": play.veins(probe, IRON_ORE)[0]["nodeId"]}


def _clear_the_way_to_the_iron(probe: Probe, built: Played) -> None:
    do(probe, "prepare_dismantle", object_id=built.result["targetObjectId"])


MINER_BUILD = Act("miner", "build", _miner_request, tidy=_clear_the_way_to_the_iron)
