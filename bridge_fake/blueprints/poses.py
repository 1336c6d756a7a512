"""Where a blueprint's objects go when its cursor is put on a cell."""

from contextlib import suppress
from math import tau
from typing import NamedTuple

from simgame.blueprint.geometry import Locate, locator
from simgame.blueprint.types import BadBlueprint, Body, Offset, Record
from simgame.planet import grid
from simgame.planet.placement import Placement
from simgame.planet.space import GROUND, Vec3


class Pose(NamedTuple):
    placement: Placement
    objection: str | None
    """The game's, if the blueprint does not suit the grid there."""


def poses(body: Body, cursor: grid.Cell, turns: int) -> list[Pose]:
    """One that does not suit the grid is still laid out, as if the cursor's band went on for ever."""
    across = _across_bands(body, cursor, turns) if len(body.areas) > 1 else None
    locate = across or _around(body, cursor, turns)

    def objection(placement: Placement) -> str | None:
        if len(body.areas) > 1:
            return None if across else "BlueprintNotAlignTropicAnchor"
        same_band = grid.columns(grid.cell(placement.position).north) == grid.columns(cursor.north)
        return None if same_band else "BlueprintAreaCrossTropic"

    placements = [_placement(record, locate, 90 * turns) for record in body.records]
    return [Pose(placement, objection(placement)) for placement in placements]


def _around(body: Body, cursor: grid.Cell, turns: int) -> Locate:
    def locate(area: int, offset: Offset) -> Vec3:
        east, north = offset.x - body.cursor_offset[0], offset.y - body.cursor_offset[1]
        for _ in range(turns):
            east, north = north, -east
        longitude = (cursor.east + east) * tau / grid.columns(cursor.north)
        return grid.from_angles(
            (cursor.north + north) * grid.ROW_ANGLE, longitude, GROUND + offset.z * grid.LEVEL_HEIGHT
        )

    return locate


def _across_bands(body: Body, cursor: grid.Cell, turns: int) -> Locate | None:
    """Several areas fit only at the latitude at which they were copied."""
    with suppress(BadBlueprint):
        home = grid.cell(locator(body, None, turns)(body.cursor_area, Offset(*body.cursor_offset)))
        if home.north == cursor.north:
            return locator(body, (cursor.east - home.east, cursor.north), turns)
    return None


def _placement(record: Record, locate: Locate, turn: int) -> Placement:
    position, yaw = locate(record.area, record.position), (record.yaw + turn) % 360
    if record.end is None:
        return Placement(record.item_id, position, yaw, recipe_id=record.recipe_id, parameters=record.parameters)
    return Placement(
        record.item_id,
        position,
        yaw,
        end=locate(record.area, record.end),
        end_yaw=(record.end_yaw + turn) % 360,
        span=record.parameters[0],
        input_offset=record.input_offset,
        output_offset=record.output_offset,
        filter_id=record.filter_id,
    )
