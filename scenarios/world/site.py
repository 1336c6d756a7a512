"""A world while it is laid out, and the names that the file gives to things in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from scenarios.built import Built, Names
from scenarios.errors import BadInput
from scenarios.files.names import items
from simgame.factory.entity import Entity
from simgame.factory.parts import NotSimulated
from simgame.inventory import Inventory
from simgame.planet import grid
from simgame.planet.rules import Condition, Layout, Unplaceable
from simgame.world import World

MAX_OBJECTS = 100_000
"""Each piece of a belt is one."""

_CAUSES = {
    Condition.BELT_CANNOT_CONNECT: "there is no free belt port (a sorter joins a belt to a machine or depot) on",
    Condition.BELT_OVERLAP: "it runs into",
    Condition.BELT_SELF_OVERLAP: "it runs into itself",
    Condition.COLLIDE: "it collides with",
    Condition.NEED_CONNECTION: "an end has no free sorter slot",
    Condition.NEED_GROUND: "it needs dry land",
    Condition.NEED_RESOURCE: "it covers no vein; give 'mines' and leave out 'at', or turn its back to the ore",
    Condition.NEED_WATER: "it needs a shore",
    Condition.TOO_FAR: "its ends are too far apart; a sorter spans three cells",
    Condition.TOO_CLOSE: "its ends are too close together",
    Condition.TOO_SKEW: "its ends do not face each other",
}
_CROWDED = "it is too close to"


@dataclass(slots=True)
class Site:
    world: World
    objects: Names = field(default_factory=lambda: Names("object"))
    veins: Names = field(default_factory=lambda: Names("vein group"))

    def entities(self, name: str, key: str) -> list[Entity]:
        """What the name under that key stands for."""
        return [self.world.factory.entities[entity_id] for entity_id in self.objects.get(name, (key,)).ids]

    def erect(self, name: str | None, layout: Layout) -> Sequence[Entity]:
        factory = self.world.factory
        if len(factory.entities) + len(layout.placements) > MAX_OBJECTS:
            raise BadInput(f"the world has more than the limit of {MAX_OBJECTS:,} objects")
        entities = layout.erect(factory.build, factory.connect)
        self.objects.add(name, Built(tuple(e.id for e in entities), tuple(e.placement.position for e in entities)))
        return entities

    @contextmanager
    def at(self, *where: str | int) -> Iterator[None]:
        """Says which part of the file is at fault, and puts the game's refusals in the file's terms."""
        try:
            yield
        except BadInput as error:
            raise BadInput(str(error), where + error.where) from None
        except NotSimulated as error:
            raise BadInput(str(error), (*where, "item")) from None
        except Unplaceable as refusal:
            cause = _CAUSES.get(refusal.condition, _CROWDED)
            culprit = f" {self._describe(refusal.object_id)}" if refusal.object_id else ""
            raise BadInput(f"cannot be built ({refusal.condition}): {cause}{culprit}", where) from None

    def _describe(self, entity_id: int) -> str:
        placement = self.world.factory.entities[entity_id].placement
        name = "".join(f" {name!r}" for name, built in self.objects.known.items() if entity_id in built.ids)
        return f"the {items.name(placement.item_id)}{name} at {list(grid.cell(placement.position))}"


def fill(inventory: Inventory, amounts: dict[int, int], key: str) -> None:
    for item_id, count in amounts.items():
        if (added := inventory.add(item_id, count)) < count:
            raise BadInput(f"there is room for only {added:,} of {count:,} {items.name(item_id)}", (key,))
