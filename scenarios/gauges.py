"""Power and the state of each machine, averaged over many looks at a running world."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from simgame.catalog import MATRICES
from simgame.clock import TICKS_PER_SECOND
from simgame.factory.lab import Lab
from simgame.factory.machine import Machine
from simgame.world import World

LOOK_TICKS = 53
"""A prime, so that the looks do not keep step with any recipe."""
_BUSY_ENOUGH = 0.97


@dataclass(frozen=True, slots=True)
class Stall:
    """A machine that stood still for part of the time, and the commonest cause."""

    planet: int
    entity: int
    building: int
    recipe: int
    state: str
    """`starved`, `blocked`, `unpowered` or `unset`."""
    item: int
    """What it lacked or could not get rid of, or 0."""
    working: float
    """The share of the time."""


class Gauges:
    def __init__(self, world: World) -> None:
        self._factories = world.factories
        self._machines = [
            (planet_id, entity_id, machine, Counter[tuple[str, int]]())
            for planet_id, factory in world.factories.items()
            for entity_id, machine in factory.parts(Machine).items()
        ]
        self._looks = 0
        self._joules = Counter[str]()

    @property
    def machines(self) -> int:
        return len(self._machines)

    def look(self) -> None:
        self._looks += 1
        for factory in self._factories.values():
            for network in factory.power.networks.values():
                if network.consumer_count or not network.generators:
                    self._joules["demand"] += network.demand
                if network.generators:
                    self._joules["generated"] += network.balance().generated
        for _, _, machine, causes in self._machines:
            if not (machine.running and machine.network.on):
                causes[_cause(machine)] += 1

    def watts(self) -> dict[str, int]:
        """What the consumers asked for, and what the generators gave."""
        return {key: self._joules[key] * TICKS_PER_SECOND // max(self._looks, 1) for key in ("demand", "generated")}

    def stalls(self) -> Iterator[Stall]:
        for planet_id, entity_id, machine, causes in self._machines:
            if causes and (working := 1 - causes.total() / self._looks) < _BUSY_ENOUGH:
                [((state, item_id), _)] = causes.most_common(1)
                building = machine.building.item_id
                yield Stall(planet_id, entity_id, building, machine.recipe_id, state, item_id, round(working, 2))


def _cause(machine: Machine) -> tuple[str, int]:
    recipe = machine.recipe
    if not machine.network.on:
        return "unpowered", 0
    if isinstance(machine, Lab) and machine.researching and machine.cost:
        return "starved", min(dict(machine.cost), key=lambda matrix: machine.inputs[MATRICES.index(matrix)])
    if not recipe:
        return "unset", 0
    if machine.blocked:
        stock = zip(machine.outputs, machine.output_limits, recipe.outputs, strict=True)
        return "blocked", max((held - limit, item_id) for held, limit, (item_id, _) in stock)[1]
    needed = zip(machine.inputs, recipe.inputs, strict=True)
    return "starved", min((held / count, item_id) for held, (item_id, count) in needed)[1]
