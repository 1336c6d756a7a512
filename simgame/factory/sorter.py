"""Sorters: pick, swing out, deliver, swing back.

A swing waits for a reading of the work clock. A sorter that cannot pick or deliver sleeps until its source or target
wakes it. One that feeds a machine looks only every tenth powered tick while the machine needs nothing; it sleeps
through those naps, and works out where in a nap it is when a need wakes it.
"""

from collections.abc import Set
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Self

from simgame.clock import Phase
from simgame.factory.belt import Belt
from simgame.factory.entity import Entity
from simgame.factory.machine import TIME_PER_TICK, Machine
from simgame.factory.part import Put, Take
from simgame.factory.power import Consumer, WorkClock
from simgame.inventory import Cargo, share
from simgame.planet.placement import Placement
from simgame.planet.slots import INPUT_SLOT, OUTPUT_SLOT
from simgame.state import wiring

if TYPE_CHECKING:
    from simgame.factory.factory import Factory

NAP_TICKS = 10
PATIENCE = 4 * TIME_PER_TICK
"""A partly loaded sorter leaves this long after its last pick."""
PILE_SORTER_GRADE = 4


class Stage(IntEnum):
    PICKING = 0
    SENDING = 1
    INSERTING = 2
    RETURNING = 3


PICKING, SENDING, INSERTING, RETURNING = Stage


@dataclass(slots=True, eq=False)
class Sorter(Consumer):
    filter_id: int = 0
    stage: Stage = PICKING
    time: int = 0
    item_id: int = 0
    count: int = 0
    inc: int = 0
    picks: int = 0
    """How many picks make up what it holds."""
    nap: int = 0
    """Powered ticks that it lets pass before it next looks."""

    source_id: int = wiring()
    """0 when that end has no link; negative while it is a prebuild."""
    target_id: int = wiring()
    take: Take = wiring()
    put: Put = wiring()
    connected: bool = wiring()
    machine: Machine | None = wiring()
    """The target, if it picks by needs."""
    wanted: Set[int] = wiring()
    leg_time: int = wiring()
    most_picks: int = wiring()
    pile: int = wiring()
    """The least that it piles into one cargo, if it has that much; 0 when the target is not a belt."""
    swingless: bool = wiring()
    work: WorkClock = wiring()
    mark: int = wiring()
    """The reading that `time` goes with in a swing, or the powered tick that `nap` goes with."""
    dozing: bool = wiring()

    @classmethod
    def new(cls, placement: Placement) -> Self:
        return cls(filter_id=placement.filter_id)

    def wire(self, entity: Entity, factory: "Factory") -> None:
        self.plug_in(entity, factory, Phase.SORTERS)
        placement, upgrades = entity.placement, factory.research.upgrades
        piles = placement.building.grade == PILE_SORTER_GRADE
        self.leg_time = placement.building.sorter_stt * placement.span
        self.most_picks = upgrades.pile_sorter_input_stack if piles else 1
        self.swingless = piles and bool(upgrades.pile_sorter_bidirectional)
        self.work = self.network.shared_clock(TIME_PER_TICK)
        self.mark, self.dozing = 0, False
        if self.stage in (SENDING, RETURNING):
            self.draw(self.work_demand)

        self.source_id, self.target_id = (
            entity.links[slot].other_id if slot in entity.links else 0 for slot in (INPUT_SLOT, OUTPUT_SLOT)
        )
        source, target = factory.part(self.source_id), factory.part(self.target_id)
        take = source.outlet(self, placement.input_offset) if source else None
        put = target.inlet(self, placement.output_offset) if target else None
        self.connected = False
        if take and put and target:
            self.take, self.put, self.connected = take, put, True
            self.machine = target if isinstance(target, Machine) else None
            self.wanted = target.accepts() & {self.filter_id} if self.filter_id else target.accepts()
            self.pile = isinstance(target, Belt) * (upgrades.pile_sorter_output_stack if piles else 1)

    def contents(self) -> list[Cargo]:
        return [(self.item_id, self.count, self.inc)] if self.count else []

    def settle(self) -> None:
        if self.connected and self.stage in (SENDING, RETURNING):
            reading = self.work.reading(self.clock.now)
            self.time += reading - self.mark
            self.mark = reading
        elif self.dozing:
            self._doze_through(self.clock.now)

    def act(self, now: int) -> None:
        if not self.connected:
            return
        stage = self.stage
        if not self.network.on:
            self.settle()
            self.park()
        elif stage is PICKING:
            self._pick(now)
        elif stage is INSERTING:
            self._deliver(now)
        else:
            self._swing(now)

    def _pick(self, now: int) -> None:
        machine = self.machine
        if machine is None or self._looks(machine, now):
            wanted = self.wanted if machine is None else machine.needs
            if self.count:
                wanted = wanted & self.wanted & {self.item_id}
            elif machine and self.filter_id:
                wanted = wanted & self.wanted
            if cargo := self.take(now, wanted):
                self.item_id = cargo[0]
                self.count += cargo[1]
                self.inc += cargo[2]
                self.picks += 1
                self.time = 0
            elif machine:
                machine.awaiting_needs[self] = None
        if self.swingless:
            self._pass_on(now)
        elif self.count:
            self.time += TIME_PER_TICK
            if self.picks >= self.most_picks or self.time > PATIENCE:
                self.time = 0
                self._set_off(SENDING, now)
            else:
                self.clock.wake(self)

    def _deliver(self, now: int) -> None:
        machine = self.machine
        if machine and not self._looks(machine, now):
            return
        if not self._hand_over(now):
            if machine:
                machine.awaiting_needs[self] = None
        elif self.count:
            self.clock.wake(self)
        else:
            self._set_off(RETURNING, now)

    def _swing(self, now: int) -> None:
        work = self.work
        reading = work.base + work.rate * now
        self.time += reading - self.mark
        self.mark = reading
        left = self.leg_time - self.time
        if left > 0:
            self.clock.wake_at(self, now - (-left // TIME_PER_TICK))
            return
        if self.stage is SENDING:
            self.stage, self.time = INSERTING, -left
        else:
            self.stage, self.time = PICKING, 0
        self.draw(self.idle_demand)
        machine = self.machine
        if machine is None or machine.needs or self.count:
            self.clock.wake_at(self, now + 1)
        else:
            self._doze(machine, now)

    def _set_off(self, stage: Stage, now: int) -> None:
        work = self.work
        self.stage, self.dozing = stage, False
        self.time += work.rate
        self.mark = work.base + work.rate * now
        self.draw(self.work_demand)
        if self.machine:
            self.machine.awaiting_needs.pop(self, None)
        self.clock.wake_at(self, now - (self.time - self.leg_time) // TIME_PER_TICK)

    def _pass_on(self, now: int) -> None:
        """A fully upgraded pile sorter delivers in the tick in which it picks, and swings only to wait with a load."""
        if self.count:
            self._hand_over(now)
            if self.count:
                self.stage = INSERTING
            self.clock.wake(self)

    def _hand_over(self, now: int) -> bool:
        count = min(self.count, max(self.count // self.picks, self.pile)) if self.pile else self.count
        inc = self.inc and share(self.inc, self.count, count)
        delivered = self.put(now, (self.item_id, count, inc))
        if delivered == self.count:
            self.item_id = self.count = self.inc = self.picks = 0
        elif delivered:
            self.picks = max(1, self.picks - 1)
            self.count -= delivered
            self.inc -= share(inc, count, delivered)
        return delivered > 0

    def _looks(self, machine: Machine, now: int) -> bool:
        """Take this tick's step of the nap. True if the sorter is awake and the machine needs something."""
        if self.dozing:
            self._doze_through(now - 1)
        if machine.needs and not self.nap:
            self.dozing = False
            return True
        self.nap = (self.nap - 1) % NAP_TICKS
        self._doze(machine, now)
        if machine.needs:
            self.clock.wake_at(self, now + 1 + self.nap)
        return False

    def _doze(self, machine: Machine, now: int) -> None:
        machine.awaiting_needs[self] = None
        self.dozing, self.mark = True, self.network.powered_ticks.reading(now)

    def _doze_through(self, tick: int) -> None:
        reading = self.network.powered_ticks.reading(tick)
        self.nap = (self.nap - (reading - self.mark)) % NAP_TICKS
        self.mark = reading
