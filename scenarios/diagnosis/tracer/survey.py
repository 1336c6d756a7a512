"""All that the tracer reads. Nothing else of it talks to the Plugin."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from math import dist

from bridge_fake.client import BridgeRefused, Client
from bridge_fake.client.paging import all_pages
from bridge_fake.protocol import methods as m
from bridge_fake.protocol import types as t
from bridge_fake.protocol.errors import ErrorCode
from bridge_fake.protocol.vocabulary import FactoryBufferCountUnit, FactoryObjectKind
from bridge_fake.protocol.vocabulary import FactoryComponentKind as Part
from scenarios.diagnosis.rates import local_production

Entity = t.FactoryEntitySnapshot
TICKS_PER_MINUTE = 3600
STORES = (Part.STORAGE, Part.TANK, Part.STATION)
SHORTEST_WATCH_TICKS = 300
_POWER_LOOKS, _STOCK_LOOKS = 5, 2
"""After the first. Stock is looked at only towards the end."""
_PAGE, _MOST_OBJECTS, _MOST_PATHS, _MOST_ITEMS = 100, 256, 64, 64


def held(entity: Entity) -> Counter[int]:
    stock = Counter[int]()
    for buffer in entity.buffers:
        stock[buffer.item_id] += buffer.count if buffer.count_unit == FactoryBufferCountUnit.ITEMS else 0
    for slot in entity.logistics_station.storage_slots if entity.logistics_station else ():
        stock[slot.item_id] += slot.count
    return +stock


class Survey:
    """The local planet at one tick. What only some factories have is read when it is first asked for."""

    def __init__(self, client: Client) -> None:
        self._client = client
        catalog = client.call(m.GET_RECIPE_CATALOG)
        self.items = {item.item_id: item for item in catalog.items}
        self.recipes = {recipe.recipe_id: recipe for recipe in catalog.recipes}
        self.buildings = {building.item_id: building for building in client.call(m.GET_BUILD_CATALOG).buildings}
        request = t.ListFactoryEntitiesRequest(object_kind=FactoryObjectKind.ENTITY, limit=_PAGE)
        pages = all_pages(client, m.LIST_FACTORY_ENTITIES, request)
        self.entities = {entity.object_id: entity for page in pages for entity in page.entities}
        self.tick = pages[0].captured_at_game_tick
        self.power = [client.call(m.GET_POWER_SUMMARY)]
        self.stock: dict[int, list[Counter[int]]] = {each.object_id: [held(each)] for each in self.of_kind(*STORES)}
        """Of each store, at each look."""
        self.rates: dict[int, t.ProductionRateSnapshot] = {}

    def of_kind(self, *kinds: Part) -> list[Entity]:
        return [entity for entity in self.entities.values() if entity.component_kind in kinds]

    def position(self, object_id: int) -> tuple[float, float, float]:
        at = self.entities[object_id].position
        return at.x, at.y, at.z

    def distance(self, one: int, other: int) -> float:
        return dist(self.position(one), self.position(other))

    def watch(self, advance: Callable[[int], object], ticks: int) -> None:
        """With no ticks it looks just once more, since a live game has gone on while it was listed."""
        for left in reversed(range(_POWER_LOOKS if ticks else 1)):
            advance(ticks // _POWER_LOOKS)
            self.power.append(self._client.call(m.GET_POWER_SUMMARY))
            for cut in self._cuts(list(self.stock), _MOST_OBJECTS) if left < _STOCK_LOOKS else ():
                for entity in cut.objects:
                    self.stock[entity.object_id].append(held(entity))

    @property
    def minutes_watched(self) -> float:
        """0 if the time was too short to tell a trend."""
        ticks = self.power[-1].captured_at_game_tick - self.tick
        return ticks / TICKS_PER_MINUTE if ticks >= SHORTEST_WATCH_TICKS else 0

    def measure(self, item_id: int, products: set[int]) -> None:
        """The rates of these items and of those in stores. The Overseer refuses a large factory, which leaves none."""
        others = products.union(*(looks[0] for looks in self.stock.values())) - {item_id}
        try:
            planet = local_production(self._client, [item_id, *sorted(others)][:_MOST_ITEMS])
        except BridgeRefused as refusal:
            if refusal.code != ErrorCode.SERVER_BUSY:
                raise
        else:
            self.rates = {row.item_id: row for row in planet.production}

    def cargo(self, belts: Iterable[int]) -> list[t.MaterialCargoPathSnapshot]:
        """Of the whole path of each belt."""
        return [path for cut in self._cuts(list(belts), _MOST_PATHS) for path in cut.cargo_paths]

    def waiting_at(self, last_belt: int) -> int:
        """The item that has come to the end of a path and not been taken, or 0."""
        cargo = self._inspect(last_belt).belt_cargo
        return (cargo and cargo.rear_pickup and cargo.rear_pickup.item_id) or 0

    def fuel(self, generator: int) -> t.FuelPowerStateSnapshot:
        return self._inspect(generator).fuel_power_state or t.FuelPowerStateSnapshot()

    @cached_property
    def veins(self) -> dict[int, t.ResourceNodeSnapshot]:
        pages = all_pages(self._client, m.LIST_RESOURCE_NODES, t.ListResourceNodesRequest(kind="vein", limit=_PAGE))
        return {vein.node_id: vein for page in pages for vein in page.nodes}

    @cached_property
    def research(self) -> t.ProgressionStateSnapshot:
        return self._client.call(m.GET_PROGRESSION_STATE)

    def levels(self, upgrade: range) -> int:
        """How far a series of technologies has come. Its last one repeats without end."""
        techs = [tech for tech in self.research.technologies if tech.tech_id in upgrade]
        return min((tech.current_level - 1 for tech in techs if not tech.unlocked), default=len(techs))

    def _inspect(self, object_id: int, others: Iterable[int] = ()) -> Entity:
        """Blank if the object has been taken down since the listing."""
        request = t.InspectFactoryEntityRequest(object_id=object_id, material_inventory_object_ids=list(others))
        try:
            return self._client.call(m.INSPECT_FACTORY_ENTITY, request)
        except BridgeRefused as refusal:
            if refusal.code != ErrorCode.INVALID_ENTITY:
                raise
            return Entity()

    def _cuts(self, ids: list[int], most: int) -> Iterator[t.MaterialInventoryCutSnapshot]:
        """A cut ends early when its budget is spent, or at an object that it cannot read, which is then left out."""
        while ids:
            cut = self._inspect(ids[0], ids[:most]).material_inventory_cut or t.MaterialInventoryCutSnapshot()
            yield cut
            ids = ids[max(1, len(cut.objects) - bool(cut.reason_code)) :]
