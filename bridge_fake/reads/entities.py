"""Buildings, belts, sorters and prebuilds.

A listing freezes a small `_Row` for each object, and makes snapshots of a page only when that page is asked for. Most
objects are the same from one read to the next, so the last snapshot of each is kept, and reused while its row is equal.
"""

from typing import Any, NamedTuple

from bridge_fake.core.dispatch import Call, handles
from bridge_fake.core.gates import planet_session
from bridge_fake.core.plugin import Plugin
from bridge_fake.core.refusal import invalid, no_such_entity
from bridge_fake.core.session import Session
from bridge_fake.core.snapshots import Snapshots, require_limit
from bridge_fake.protocol import methods
from bridge_fake.protocol.types import (
    FactoryBufferSnapshot,
    FactoryEntitySnapshot,
    ListFactoryEntitiesRequest,
    ListFactoryEntitiesResult,
)
from bridge_fake.protocol.vocabulary import FactoryComponentKind, FactoryObjectKind
from bridge_fake.reads.common import connections, recipe_name, rotation, vector, word
from bridge_fake.reads.components import View, component_kind, view
from bridge_fake.reads.entity_hashes import add_hashes
from bridge_fake.reads.stations import finish_station
from simgame.factory.entity import Entity, Link
from simgame.factory.factory import Factory
from simgame.planet.placement import Placement

_LOWEST_INT32 = -(1 << 31)
ENTITY, PREBUILD = FactoryObjectKind.ENTITY, FactoryObjectKind.PREBUILD


class _Row(NamedTuple):
    object_id: int
    placement: Placement
    links: dict[int, Link]
    kind: FactoryComponentKind
    view: View


def _snapshots(plugin: Plugin) -> Snapshots[_Row]:
    return Snapshots(plugin.host)


def _last_seen(_: Session) -> dict[tuple[int, int], tuple[_Row, FactoryEntitySnapshot]]:
    """By planet and object."""
    return {}


@handles(methods.LIST_FACTORY_ENTITIES)
def list_factory_entities(call: Call, request: ListFactoryEntitiesRequest) -> ListFactoryEntitiesResult:
    session = planet_session(call, request.planet_id)
    require_limit(request.limit)
    object_kind = word(request.object_kind)
    if object_kind not in ("", ENTITY, PREBUILD):
        raise invalid(f"objectKind must be {ENTITY} or {PREBUILD}.")
    factory, filters = session.world.factory, (object_kind, word(request.component_kind), request.item_id)
    page = call.plugin.part(_snapshots).page(
        session, (session.planet_id, filters), request.limit, request.cursor, lambda: _capture(factory, *filters)
    )
    return ListFactoryEntitiesResult(
        session_id=session.id,
        planet_id=request.planet_id,
        captured_at_game_tick=page.snapshot.tick,
        snapshot_id=page.snapshot.id,
        snapshot_expires_at_utc=page.snapshot.expires_at,
        entities=[_recall(session, request.planet_id, page.snapshot.tick, row) for row in page.rows],
        next_cursor=page.next_cursor,
    )


def read_entity(session: Session, object_id: int, planet_id: int = 0) -> FactoryEntitySnapshot:
    """An object, by default of the local planet, or the refusal that inspecting it gives."""
    require_object_id(object_id)
    entity = session.world.factories[planet_id or session.planet_id].get(object_id)
    if entity is None:
        raise no_such_entity(f"There is no object {object_id} on this planet.")
    return describe(session, entity, planet_id)


def describe(session: Session, entity: Entity, planet_id: int = 0) -> FactoryEntitySnapshot:
    """An object as a listing shows it now. Its lists are shared with other reads, and must not be changed."""
    factory = session.world.factories[planet_id or session.planet_id]
    return _recall(session, factory.planet.id, session.world.tick, _row(entity, factory, component_kind(entity)))


def require_object_id(object_id: int) -> None:
    if object_id in (0, _LOWEST_INT32):
        raise invalid("An object id is positive for an entity and negative for a prebuild.")


def _capture(factory: Factory, object_kind: str, component: str, item_id: int | None) -> list[_Row]:
    """Entities by ascending id, then prebuilds -1, -2, ..."""
    rows = []
    for pool_kind, pool in ((ENTITY, factory.entities), (PREBUILD, factory.prebuilds)):
        for object_id in sorted(pool, key=abs) if object_kind in ("", pool_kind) else ():
            entity = pool[object_id]
            kind = component_kind(entity)
            if component in ("", kind) and item_id in (None, entity.placement.item_id):
                rows.append(_row(entity, factory, kind))
    return rows


def _row(entity: Entity, factory: Factory, kind: FactoryComponentKind) -> _Row:
    return _Row(entity.id, entity.placement, entity.links.copy(), kind, view(entity, factory, kind))


def _recall(session: Session, planet_id: int, tick: int, row: _Row) -> FactoryEntitySnapshot:
    last_seen, key = session.part(_last_seen), (planet_id, row.object_id)
    if key not in last_seen or last_seen[key][0] != row:
        last_seen[key] = (row, _render(session, planet_id, row))
    now = {"captured_at_game_tick": tick}
    shown = last_seen[key][1].model_copy(update=now)
    if shown.logistics_station:
        shown.logistics_station = shown.logistics_station.model_copy(update=now)
    return shown


def _render(session: Session, planet_id: int, row: _Row) -> FactoryEntitySnapshot:
    placement, filter_id = row.placement, row.view.get("filter_item_id")
    members: dict[str, Any] = dict(row.view)
    members["buffers"] = [
        FactoryBufferSnapshot(
            count_unit=each.unit,
            units_per_item=each.units_per_item,
            role=each.role,
            item_id=each.item_id,
            name=session.item_name(each.item_id),
            count=each.amount,
            inc=each.inc,
        )
        for each in row.view.get("buffers", ())
    ]
    if station := row.view.get("logistics_station"):
        members["logistics_station"] = finish_station(session, station)
    shown = FactoryEntitySnapshot(
        session_id=session.id,
        planet_id=planet_id,
        object_id=row.object_id,
        object_kind=ENTITY if row.object_id > 0 else PREBUILD,
        item_id=placement.item_id,
        name=session.item_name(placement.item_id),
        component_kind=row.kind,
        position=vector(placement.position),
        rotation=rotation(placement.position, placement.yaw),
        recipe_name=recipe_name(session, row.view.get("recipe_id", 0)),
        filter_item_name=session.item_name(filter_id) if filter_id else None,
        connections=connections(row.links),
        **members,
    )
    add_hashes(shown)
    return shown
