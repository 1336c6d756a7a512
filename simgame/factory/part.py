"""What every mechanism in a factory has in common."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from simgame.catalog import ITEMS
from simgame.clock import Actor
from simgame.inventory import Cargo
from simgame.planet.placement import Placement

if TYPE_CHECKING:
    from simgame.factory.entity import Entity
    from simgame.factory.factory import Factory

ANYTHING = frozenset(ITEMS)

Take = Callable[[int, Set[int]], Cargo | None]
"""(now, wanted items) -> what was taken. A failed try arranges to wake the asker when another could succeed."""
Put = Callable[[int, Cargo], int]
"""(now, cargo) -> how many items went in. A failed try arranges the same."""


class Waiters(dict[Actor, None]):
    """Actors that wait for the same change."""

    __slots__ = ()

    def wake(self) -> None:
        for actor in self:
            actor.clock.wake(actor)
        self.clear()


@dataclass(slots=True, eq=False)
class Part:
    """The working part of a built entity. This one has no state and does nothing."""

    @classmethod
    def new(cls, placement: Placement) -> Self:
        return cls()

    def wire(self, entity: "Entity", factory: "Factory") -> None:
        """Find the neighbours and work out what follows from the state. Called after every load and edit."""

    def settle(self) -> None:
        """Bring lazily kept fields up to now. Only between ticks; it never changes the outcome."""

    def contents(self) -> Iterable[Cargo]:
        """The items inside, as dismantling would return them."""
        return ()

    def outlet(self, asker: Actor, offset: int) -> Take | None:
        """How a sorter takes from this part, if it can."""
        return None

    def inlet(self, asker: Actor, offset: int) -> Put | None:
        """How a sorter delivers to this part, if it can."""
        return None

    def accepts(self) -> Set[int]:
        """What a sorter that feeds this part may ever pick."""
        return ANYTHING
