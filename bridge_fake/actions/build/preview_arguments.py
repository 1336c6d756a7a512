"""Which arguments the two belt previews need. They are checked first of all, even at the main menu."""

from itertools import pairwise

from bridge_fake.actions.build.belts import LONGEST_SPAN
from bridge_fake.actions.build.sorters import BASIC_SORTERS
from bridge_fake.core.refusal import invalid
from bridge_fake.protocol.codec import is_blank
from bridge_fake.protocol.types import (
    BeltEndpointPreviewRequest,
    BeltRoutePreviewRequest,
    BeltRouteSegment,
    PlannedBeltEndpointBinding,
    PrepareBuildRequest,
)
from bridge_fake.protocol.vocabulary import BeltPathMode
from bridge_fake.reads.common import point
from bridge_fake.reads.geometry import has_valid_chord, is_geometry_hash, is_valid_point, is_valid_segment, same_point
from simgame.planet.slots import ANY_SORTER_SLOT
from simgame.planet.space import distance
from simgame.planet.spans import BASIC_BELT

MOST_SEGMENTS, LONGEST_ROUTE = 12, 240.0
_ITEM_IDS = range(1, 32_768)
_ROUTE_OBJECT_IDS, _ENDPOINT_OBJECT_IDS = range(1, 65_536), range(1, 131_073)
_SLOTS, _QUARTER_TURNS = range(ANY_SORTER_SLOT, 16), range(4)
_LONGEST_HASH = 256


def check_preview_arguments(request: PrepareBuildRequest) -> None:
    if request.belt_route_preview:
        if problem := _route_problem(request, request.belt_route_preview):
            raise invalid(f"belt_route_preview_{problem}")
    elif request.belt_path_mode == BeltPathMode.NATIVE_BOUNDED_ROUTE_PREVIEW:
        raise invalid("belt_route_preview_request_required")
    if request.belt_endpoint_preview and (problem := _endpoint_problem(request, request.belt_endpoint_preview)):
        raise invalid(f"belt_endpoint_preview_{problem}")


def _route_problem(request: PrepareBuildRequest, route: BeltRoutePreviewRequest) -> str | None:
    bare = PrepareBuildRequest(
        belt_route_preview=route,
        planet_id=request.planet_id,
        building_item_id=BASIC_BELT,
        belt_path_mode=BeltPathMode.NATIVE_BOUNDED_ROUTE_PREVIEW,
        expected_player_state_hash=request.expected_player_state_hash,
    )
    if dict(request) != dict(bare) or not _is_hash(request.expected_player_state_hash):
        return "requires_explicit_read_only_request"
    if not (
        is_geometry_hash(route.expected_factory_geometry_hash)
        and _are_sorters(route.filter_item_id, route.source_sorter_item_id, route.destination_sorter_item_id)
        and all(_is_binding(binding, _ROUTE_OBJECT_IDS) for binding in (route.source, route.destination))
        and route.source.existing_object_id != route.destination.existing_object_id
    ):
        return "binding_invalid"
    if not 1 <= len(route.segments or ()) <= MOST_SEGMENTS:
        return "segment_limit"
    for before, segment in pairwise([None, *route.segments]):
        if not (segment and is_valid_segment(segment)):
            return "segment_invalid"
        if not has_valid_chord(segment):
            return "native_span_limit"
        if before and not (
            same_point(point(before.end), point(segment.start))
            and before.end_altitude_level == segment.start_altitude_level
        ):
            return "segment_join_invalid"
    return "polyline_limit" if sum(map(_chord, route.segments)) > LONGEST_ROUTE else None


def _endpoint_problem(request: PrepareBuildRequest, preview: BeltEndpointPreviewRequest) -> str | None:
    start, end = request.preferred_position, request.path_end
    hashes = (
        request.expected_source_state_hash,
        request.expected_destination_state_hash,
        request.expected_resource_state_hash,
    )
    if not (
        start
        and end
        and request.building_item_id == BASIC_BELT
        and request.belt_path_mode in (BeltPathMode.NATIVE_GRID, BeltPathMode.NATIVE_ELEVATED_GRID)
        and {request.source_object_id, request.destination_object_id, request.resource_node_id} == {None}
        and not any((*hashes, request.initial_sorter_filter_item_id))
    ):
        return "requires_explicit_free_new_2001_span"
    if not (is_valid_point(start) and is_valid_point(end)):
        return "coordinates_invalid"
    if not _is_hash(request.expected_player_state_hash):
        return "requires_fresh_player_hash"
    if distance(point(start), point(end)) > LONGEST_SPAN:
        return "span_limit"
    if not _are_sorters(preview.filter_item_id, preview.sorter_item_id):
        return "sorter_or_filter_unsupported"
    bindings = [binding for binding in (preview.source, preview.destination) if binding]
    if not bindings:
        return "requires_exact_existing_binding"
    if not all(_is_binding(binding, _ENDPOINT_OBJECT_IDS) for binding in bindings):
        return "binding_invalid"
    return "self_route_unsupported" if len({each.existing_object_id for each in bindings}) < len(bindings) else None


def _are_sorters(filter_id: int, *sorter_ids: int) -> bool:
    return filter_id in _ITEM_IDS and all(sorter_id in BASIC_SORTERS for sorter_id in sorter_ids)


def _is_hash(text: str) -> bool:
    return not is_blank(text) and len(text) <= _LONGEST_HASH


def _is_binding(binding: PlannedBeltEndpointBinding | None, object_ids: range) -> bool:
    return (
        binding is not None
        and binding.existing_object_id in object_ids
        and _is_hash(binding.expected_endpoint_state_hash)
        and binding.existing_slot in _SLOTS
        and binding.planned_belt_quarter_turns in _QUARTER_TURNS
        and binding.existing_belt_quarter_turns in (_QUARTER_TURNS if binding.existing_slot == ANY_SORTER_SLOT else [0])
    )


def _chord(segment: BeltRouteSegment) -> float:
    return distance(point(segment.start), point(segment.end))
