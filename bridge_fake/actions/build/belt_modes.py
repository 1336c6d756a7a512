"""Which arguments each `beltPathMode` needs. They are checked for every item, before anything is looked at."""

from bridge_fake.core.refusal import invalid
from bridge_fake.protocol.codec import is_blank
from bridge_fake.protocol.types import PrepareBuildRequest
from bridge_fake.protocol.vocabulary import BeltPathMode
from simgame.planet.spans import BASIC_BELT

_BELTS = (BASIC_BELT, 2002, 2003)
_LEVELS = range(4)


def check_belt_mode(request: PrepareBuildRequest) -> None:
    if token := _problem(request):
        raise invalid(token)


def _problem(request: PrepareBuildRequest) -> str | None:
    if request.belt_path_mode == BeltPathMode.NATIVE_ELEVATED_GRID:
        return _elevation_problem(request)
    if request.belt_path_mode not in (BeltPathMode.NATIVE_GRID, BeltPathMode.NATIVE_GEODESIC):
        return "belt_routing_mode_unknown"
    if request.belt_path_mode == BeltPathMode.NATIVE_GEODESIC and not _has_geodesic_ends(request):
        return "belt_geodesic_requires_explicit_free_endpoints"
    if (request.belt_start_altitude_level, request.belt_end_altitude_level) != (None, None):
        return "belt_elevation_requires_explicit_mode"
    return None


def _has_geodesic_ends(request: PrepareBuildRequest) -> bool:
    source, destination = request.source_object_id, request.destination_object_id
    positions = (request.preferred_position, request.path_end)
    if request.resource_node_id is not None:
        return False
    if source is None and destination is None:
        return request.building_item_id in _BELTS and None not in positions
    return (
        request.building_item_id == BASIC_BELT
        and None not in (source, destination)
        and source != destination
        and not is_blank(request.expected_source_state_hash)
        and not is_blank(request.expected_destination_state_hash)
        and positions == (None, None)
    )


def _elevation_problem(request: PrepareBuildRequest) -> str | None:
    start, end = request.belt_start_altitude_level, request.belt_end_altitude_level
    has_source = request.source_object_id is not None
    if (
        request.building_item_id != BASIC_BELT
        or None in (request.preferred_position, request.path_end)
        or (request.destination_object_id, request.resource_node_id) != (None, None)
        or (has_source and is_blank(request.expected_source_state_hash))
    ):
        return "belt_elevation_requires_explicit_free_endpoints"
    if has_source and (start or 0) < 1:
        return "belt_elevation_source_cover_requires_raised_start"
    if start not in _LEVELS or end not in _LEVELS or not (start or end):
        return "belt_elevation_levels_unsupported"
    return None
