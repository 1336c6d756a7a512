"""Storage tanks. The lowest of a stack has the belts, and the stack fills from the ground up."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simgame.catalog import ITEMS
from simgame.clock import Actor, Phase
from simgame.factory.belt import port_taps
from simgame.factory.entity import Entity
from simgame.factory.lane import Tap
from simgame.factory.part import Part
from simgame.inventory import Cargo, share
from simgame.planet.slots import STACKED_UNDER
from simgame.state import wiring

if TYPE_CHECKING:
    from simgame.factory.factory import Factory

FLUIDS = frozenset(item.id for item in ITEMS.values() if item.fluid)


@dataclass(slots=True, eq=False)
class Tank(Actor, Part):
    fluid_id: int = 0
    """0 when it is empty."""
    count: int = 0
    inc: int = 0
    input_on: bool = True
    output_on: bool = True

    capacity: int = wiring()
    stack: list["Tank"] = wiring()
    """Itself and the tanks above."""
    inputs: list[Tap] = wiring()
    outputs: list[Tap] = wiring()

    def wire(self, entity: Entity, factory: "Factory") -> None:
        factory.enrol(self, Phase.TANKS, entity.component_id)
        self.capacity = entity.placement.building.slot_capacity
        self.stack = [self, *factory.stacked(entity, STACKED_UNDER, Tank)]
        self.inputs = list(port_taps(entity, factory, self, outputs=False).values()) if self.input_on else []
        self.outputs = list(port_taps(entity, factory, self, outputs=True).values()) if self.output_on else []

    def contents(self) -> list[Cargo]:
        return [(self.fluid_id, self.count, self.inc)] if self.count else []

    def act(self, now: int) -> None:
        moved = [self._fill(tap, now) for tap in self.inputs] + [self._drain(tap, now) for tap in self.outputs]
        if any(moved):
            self.clock.wake(self)

    def _fill(self, tap: Tap, now: int) -> bool:
        for tank in self.stack:
            if tank.count < tank.capacity:
                fluid_id = tank.fluid_id or self.fluid_id
                cargo = tap.take(now, {fluid_id} if fluid_id else FLUIDS)
                if cargo:
                    tank.fluid_id = cargo[0]
                    tank.count += cargo[1]
                    tank.inc += cargo[2]
                return cargo is not None
        return False

    def _drain(self, tap: Tap, now: int) -> bool:
        for tank in reversed(self.stack):
            if tank.count:
                inc = share(tank.inc, tank.count, 1)
                if not tap.put(now, (tank.fluid_id, 1, inc)):
                    return False
                tank.count -= 1
                tank.inc -= inc
                if not tank.count:
                    tank.fluid_id = 0
                return True
        return False
