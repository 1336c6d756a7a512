"""The requests of a capture. A busy Plugin is waited for, and an object that has gone since the listing is no error."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from time import sleep
from typing import TypeVar

from bridge_fake.client import BridgeRefused, BridgeUnavailable, Client
from bridge_fake.client.paging import all_pages
from bridge_fake.protocol import methods
from bridge_fake.protocol import types as t
from bridge_fake.protocol.arguments.geometry import ID_LIMIT, MAX_OBJECTS
from bridge_fake.protocol.errors import ErrorCode
from bridge_fake.protocol.methods import Method, Request, Result

PAGE = 100
PATIENCE_SECONDS, PAUSE_SECONDS = 70, 2
"""Long enough for other clients' snapshots, which last a minute, to expire."""
MOST_LOST_REPLIES = 2
_PASSING = (ErrorCode.SERVER_BUSY, ErrorCode.REQUEST_TIMEOUT, ErrorCode.BRIDGE_NOT_READY)

Entities = dict[int, t.FactoryEntitySnapshot]
_Answer = TypeVar("_Answer")


@dataclass(slots=True)
class Reader:
    client: Client
    planet_id: int
    wait: Callable[[float], object] = sleep

    def call(self, method: Method[Request, Result], request: Request | None = None) -> Result:
        return self._patiently(partial(self.client.call, method, request))

    def local(self, method: Method[t.LocalPlanetRequest, Result]) -> Result:
        return self.call(method, t.LocalPlanetRequest(planet_id=self.planet_id))

    def pages(self, method: Method[Request, Result], request: Request) -> list[Result]:
        return self._patiently(partial(all_pages, self.client, method, request))

    def entities(self, kind: str | None = None) -> Entities:
        request = t.ListFactoryEntitiesRequest(planet_id=self.planet_id, component_kind=kind, limit=PAGE)
        pages = self.pages(methods.LIST_FACTORY_ENTITIES, request)
        return {row.object_id: row for page in pages for row in page.entities}

    def veins(self) -> list[t.ResourceNodeSnapshot]:
        request = t.ListResourceNodesRequest(planet_id=self.planet_id, kind="vein", limit=PAGE)
        return [node for page in self.pages(methods.LIST_RESOURCE_NODES, request) for node in page.nodes]

    def inspect(
        self, object_id: int, *, contents: Sequence[int] = (), shapes: Sequence[int] = ()
    ) -> t.FactoryEntitySnapshot | None:
        request = t.InspectFactoryEntityRequest(
            planet_id=self.planet_id,
            object_id=object_id,
            material_inventory_object_ids=list(contents),
            geometry=t.FactoryGeometryReadRequest(object_ids=list(shapes)) if shapes else None,
        )
        try:
            return self.call(methods.INSPECT_FACTORY_ENTITY, request)
        except BridgeRefused as refusal:
            if refusal.code != ErrorCode.INVALID_ENTITY:
                raise
            return None

    def geometry(self, object_ids: Sequence[int], anchors: Sequence[int]) -> Iterator[t.FactoryGeometryCutSnapshot]:
        """A cut comes with the inspection of some object, which is the first of `anchors` that still stands."""
        object_ids, standing = [each for each in object_ids if each < ID_LIMIT], list(reversed(anchors))
        for start in range(0, len(object_ids), MAX_OBJECTS):
            while standing:
                shown = self.inspect(standing[-1], shapes=object_ids[start : start + MAX_OBJECTS])
                if shown and shown.geometry_cut:
                    yield shown.geometry_cut
                    break
                standing.pop()

    def _patiently(self, ask: Callable[[], _Answer]) -> _Answer:
        lost = 0
        for _ in range(PATIENCE_SECONDS // PAUSE_SECONDS):
            try:
                return ask()
            except BridgeRefused as refusal:
                if refusal.code not in _PASSING or not refusal.retryable:
                    raise
            except BridgeUnavailable:
                if (lost := lost + 1) > MOST_LOST_REPLIES:
                    raise
            self.wait(PAUSE_SECONDS)
        return ask()
