"""How a belt is laid along the grid, and where it may run.

A belt leaves a port straight ahead until it is clear of the building, and then goes from point to point in legs of
at most one bend. Laying (`grid_route`) and checking (`check_route`) are apart, so any route can be checked.
"""

import math
from collections.abc import Sequence
from itertools import islice, pairwise, product, repeat
from typing import NamedTuple

from simgame.catalog import Kind
from simgame.planet import grid
from simgame.planet.collision import REACH, collide, first_collision, neighbours, within_reach
from simgame.planet.placement import Placement
from simgame.planet.rules import Builder, Condition, Joint, Layout, Site, Standing, Unplaceable, scan_order
from simgame.planet.space import Frame, Vec3, add, bearing, distance, dot, rounded, sub, yaw_of

OVERLAP = 0.25
BELT_WIDTH = 0.56
_POINTS_AT_PORT = 4
"""This many points at each end may lie within the building that they are joined to."""
_STRETCH = 12
_MOST_ROUTES = 96


class Port(NamedTuple):
    joint: Joint
    position: Vec3
    outward: Vec3
    building: Placement


Terminal = Port | Vec3
"""Where a belt starts or ends: on a building, or on open ground."""


def free_ports(standing: Standing) -> list[Port]:
    """Those at the height at which the building stands."""
    building = standing.placement
    frame = Frame.at(building.position, building.yaw)
    return [
        Port(Joint(standing.id, slot), rounded(frame.point(x, y, z)), frame.direction(facing), building)
        for slot, (x, y, z, facing) in enumerate(building.model.belt_ports)
        if slot not in standing.links and y < grid.LEVEL_HEIGHT / 2
    ]


def _along_row(start: Vec3, goal: Vec3) -> list[Vec3]:
    """The cells after the start, the short way round to the goal's longitude."""
    column, row = grid.cell(start)
    count = grid.columns(row)
    ahead = round(math.remainder(grid.angles(goal)[1] / math.tau * count - column, count))
    return [grid.position(column + math.copysign(step, ahead), row) for step in range(1, abs(ahead) + 1)]


def _along_meridian(start: Vec3, goal: Vec3, longitude: float) -> list[Vec3]:
    first, last = grid.cell(start).north, grid.cell(goal).north
    step = 1 if last > first else -1
    rows = range(first + step, last + step, step)
    return [grid.position(round(longitude / math.tau * grid.columns(row)), row) for row in rows]


def _leg(start: Vec3, goal: Vec3, row_first: bool) -> list[Vec3]:
    if row_first:
        return _along_row(start, goal) + _along_meridian(start, goal, grid.angles(goal)[1])
    points = _along_meridian(start, goal, grid.angles(start)[1])
    return points + _along_row(points[-1] if points else start, goal)


def _lead(item_id: int, terminal: Terminal) -> list[Vec3]:
    """The points from a terminal out to the grid."""
    if not isinstance(terminal, Port):
        return [grid.snap(terminal)]
    points, ahead = [terminal.position], terminal.position
    while len(points) < 2 or collide(Placement(item_id, points[-1]), terminal.building):
        ahead = add(ahead, terminal.outward, grid.CELL)
        if distance(point := grid.snap(ahead), points[-1]) > BELT_WIDTH:
            points.append(point)
    return points


def _row_first(start: Vec3, goal: Vec3, leaving: Terminal | None, arriving: Terminal | None) -> bool:
    """A leg does its longer part first, unless a port is better met the other way."""
    frame = Frame.at(start)
    east, _, north = frame.local(goal)

    def along_row(port: Port, sign: int) -> bool:
        by_row = dot(port.outward, frame.right) * math.copysign(1, east)
        return sign * by_row > sign * dot(port.outward, frame.forward) * math.copysign(1, north)

    if isinstance(leaving, Port):
        return along_row(leaving, 1)
    if isinstance(arriving, Port):
        return not along_row(arriving, -1)
    return abs(east) >= abs(north) - OVERLAP


def _without_loops(points: list[Vec3]) -> list[Vec3]:
    last_visit = {point: index for index, point in enumerate(points)}
    kept, index = [], 0
    while index < len(points):
        kept.append(points[index])
        index = last_visit[points[index]] + 1
    return kept


def grid_route(
    item_id: int, start: Terminal, end: Terminal, via: Sequence[Vec3] = (), *, other_bends: int = 0
) -> list[Vec3]:
    """A belt's points. Each bit of `other_bends` turns one leg the other way."""
    points, tail = _lead(item_id, start), _lead(item_id, end)
    for index, goal in enumerate([*map(grid.snap, via), tail.pop()]):
        row_first = _row_first(points[-1], goal, None if index else start, end if index == len(via) else None)
        points += _leg(points[-1], goal, row_first != bool(other_bends >> index & 1))
    points += reversed(tail)
    # A short belt may end before it is clear of its port, and would otherwise run out and back.
    return points if via else _without_loops(points)


def _check_overlap(site: Site, points: Sequence[Vec3]) -> None:
    for index, point in enumerate(points):
        if belts := [other for other in site.near(point, OVERLAP) if other.placement.building.kind is Kind.BELT]:
            raise Unplaceable(Condition.BELT_OVERLAP, min(belts, key=scan_order).id, index)
        if index and min(map(math.dist, repeat(point), points[:index])) <= OVERLAP:
            raise Unplaceable(Condition.BELT_SELF_OVERLAP, point=index)


def _check_collisions(site: Site, layout: Layout) -> None:
    belts, width = layout.placements, REACH[layout.placements[0].item_id]
    for first in range(0, len(belts), _STRETCH):
        stretch = belts[first : first + _STRETCH]
        middle = stretch[len(stretch) // 2].position
        radius = width + max(math.dist(middle, belt.position) for belt in stretch)
        # Sorters pass over belts.
        around = [other for other in neighbours(site, middle, radius) if other.placement.end is None]
        for index, belt in enumerate(stretch, first):
            joints = ((layout.source, index), (layout.destination, len(belts) - 1 - index))
            others = [
                other
                for other in within_reach(around, belt.position, width)
                if not any(joint and joint.object_id == other.id and away < _POINTS_AT_PORT for joint, away in joints)
            ]
            if others and (other := first_collision(belt, others)):
                raise Unplaceable(Condition.COLLIDE, other.id, index)


def check_route(
    site: Site, item_id: int, points: Sequence[Vec3], start: Terminal, end: Terminal, builder: Builder | None = None
) -> Layout:
    """The belts on these points, each facing the next. Raises `Unplaceable` unless they may be built."""
    if len(points) < 2:
        raise Unplaceable(Condition.TOO_CLOSE)
    _check_overlap(site, points)
    if builder:
        builder.check(points, cost=len(points))
    yaws = [
        *(bearing(here, ahead) for here, ahead in pairwise(points)),
        yaw_of(points[-1], sub(points[-1], points[-2])),
    ]
    layout = Layout(
        tuple(Placement(item_id, point, yaw) for point, yaw in zip(points, yaws, strict=True)),
        start.joint if isinstance(start, Port) else None,
        end.joint if isinstance(end, Port) else None,
    )
    _check_collisions(site, layout)
    return layout


def _terminals(end: Standing | Vec3, towards: Standing | Vec3) -> Sequence[Terminal]:
    if isinstance(end, Vec3):
        return [end]
    goal = towards if isinstance(towards, Vec3) else towards.placement.position
    if ports := sorted(free_ports(end), key=lambda port: round(distance(port.position, goal), 3)):
        return ports
    raise Unplaceable(Condition.BELT_CANNOT_CONNECT, end.id)


def _ways_out(start: Terminal) -> list[list[Vec3]]:
    """Straight on; or, from a port that faces away from the goal, first round either side of its building."""
    if not isinstance(start, Port):
        return [[]]
    frame = Frame.at(start.position, yaw_of(start.position, start.outward))
    aside = REACH[start.building.item_id] + grid.CELL
    return [[], *([frame.point(side, 0, 2 * grid.CELL)] for side in (aside, -aside))]


def lay_belt(
    site: Site, item_id: int, start: Standing | Vec3, end: Standing | Vec3, via: Sequence[Vec3] = ()
) -> Layout:
    """A belt as a player would lay it: from the nearest free port, bending the other way if something is in the way."""
    starts, ends = _terminals(start, [*via, end][0]), _terminals(end, [start, *via][-1])

    routes = (
        (first, last, grid_route(item_id, first, last, [*detour, *via], other_bends=other_bends))
        for first, last in product(starts, ends)
        for detour in _ways_out(first)
        for other_bends in range(2 ** min(len(detour) + len(via) + 1, 4))
    )
    refusals = []
    for first, last, points in islice(routes, _MOST_ROUTES):
        try:
            return check_route(site, item_id, points, first, last)
        except Unplaceable as refusal:
            refusals.append(refusal)
    raise refusals[0]
