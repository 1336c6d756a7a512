"""The path of a belt."""

from collections.abc import Callable, Iterator, Sequence

from bridge_fake.actions.build.order import NotSimulated, Order, Proposal, bad_connection, bad_location, snapped
from bridge_fake.core.refusal import Refused
from bridge_fake.protocol.errors import ErrorCode
from bridge_fake.protocol.types import BeltPathPlanSnapshot
from bridge_fake.protocol.vocabulary import BeltPathMode, NormalBuildKind
from simgame.catalog import Kind
from simgame.factory.entity import Entity
from simgame.planet import grid
from simgame.planet.belts import Port, Terminal, check_route, free_ports, grid_route
from simgame.planet.rules import Condition, Joint, Layout, Unplaceable
from simgame.planet.slots import INPUT_SLOT, OUTPUT_SLOT
from simgame.planet.space import Frame, Vec3, yaw_of

MOST_POINTS = 255

_ROUTES: dict[str, Callable[[int, Terminal, Terminal], list[Vec3]]] = {BeltPathMode.NATIVE_GRID: grid_route}


def propose_belt(order: Order) -> Proposal:
    request = order.request
    source = _bound(order, "source", request.source_object_id, request.expected_source_state_hash)
    destination = _bound(order, "destination", request.destination_object_id, request.expected_destination_state_hash)
    _require_free_port(source, OUTPUT_SLOT)
    _require_free_port(destination, INPUT_SLOT)
    _refuse_covers(source, destination)
    if request.belt_path_mode not in _ROUTES:
        raise NotSimulated(f"beltPathMode {request.belt_path_mode}")

    reasons = []
    for start, end in _terminals(order, source, destination):
        points = _ROUTES[request.belt_path_mode](order.item_id, start, end)
        try:
            if len(points) > MOST_POINTS:
                raise Unplaceable(Condition.TOO_FAR)
            return _proposal(check_route(order.factory, order.item_id, points, start, end, order.builder), order)
        except Unplaceable as reason:
            reasons.append(reason)
    if reasons[-1].condition is Condition.NOT_ENOUGH_ITEM:
        message = f"{reasons[-1]}: the path needs {len(points)} belts. Its site has not been checked."
        raise Refused(ErrorCode.INVENTORY_INSUFFICIENT, True, message, "Craft more, and prepare the same ends again.")
    raise bad_location(reasons[-1])


def _bound(order: Order, role: str, object_id: int | None, expected_hash: str | None) -> Entity | None:
    return None if object_id is None else order.endpoint(role, object_id, expected_hash)


def _is_belt(entity: Entity | None) -> bool:
    return entity is not None and entity.placement.building.kind is Kind.BELT


def _require_free_port(entity: Entity | None, belt_slot: int) -> None:
    if entity and (belt_slot in entity.links if _is_belt(entity) else not free_ports(entity)):
        raise bad_connection(f"Object {entity.id} has no free belt port.")


def _refuse_covers(source: Entity | None, destination: Entity | None) -> None:
    """A new belt *covers* an old one when it starts or ends on it."""
    if source and destination and _is_belt(source) != _is_belt(destination):
        raise bad_location(
            "belt_source_cover_unsupported" if _is_belt(source) else "belt_destination_cover_unsupported"
        )
    if _is_belt(source) or _is_belt(destination):
        raise NotSimulated("joining a new belt to an existing one")


def _terminals(order: Order, source: Entity | None, destination: Entity | None) -> Iterator[tuple[Terminal, Terminal]]:
    for start in free_ports(source) if source else [_free_start(order)]:
        for end in free_ports(destination) if destination else _free_ends(order, start):
            yield start, end


def _free_start(order: Order) -> Terminal:
    request = order.request
    if request.preferred_position is not None:
        return snapped("preferredPosition", request.preferred_position)
    return grid.snap(Frame.at(order.builder.position, order.yaw).point(0, 0, request.preferred_distance))


def _free_ends(order: Order, start: Terminal) -> Sequence[Terminal]:
    request = order.request
    if request.path_end is not None:
        return [snapped("pathEnd", request.path_end)]
    if isinstance(start, Port):
        frame = Frame.at(start.position, yaw_of(start.position, start.outward))
    else:
        frame = Frame.at(start, order.yaw)
    far = request.path_length
    return [grid.snap(frame.point(right, 0, ahead)) for right, ahead in ((0, far), (0, -far), (far, 0), (-far, 0))]


def _binding(joint: Joint | None) -> str:
    return "native_device_port" if joint else "none"


def _proposal(layout: Layout, order: Order) -> Proposal:
    path = BeltPathPlanSnapshot(
        native_validation_mode="full_path_stage1",
        source_binding_mode=_binding(layout.source),
        destination_binding_mode=_binding(layout.destination),
        new_object_count=len(layout.placements),
        routing_mode=order.request.belt_path_mode,
    )
    return Proposal(NormalBuildKind.BELT, layout, belt_path=path)
