"""`world:` as a whole, and the order in which its words are laid out."""

from collections.abc import Iterator
from typing import Annotated, Literal, Protocol

from pydantic import Field

from scenarios.errors import Where
from scenarios.files.spec import Entries, Spec, Ticks, Whole
from scenarios.world.belts import BeltSpec
from scenarios.world.buildings import BuildingSpec
from scenarios.world.player import PlayerSpec
from scenarios.world.site import Site
from scenarios.world.sorters import SorterSpec
from scenarios.world.techs import Techs, with_prerequisites
from scenarios.world.veins import VeinsSpec
from simgame.world import World

MAX_SEED = 99_999_999
MAX_VEIN_GROUPS = 1000

LISTS = ("veins", "buildings", "belts", "sorters")
"""The words that hold lists, in the order in which they are laid out and so numbered."""


class Word(Protocol):
    def lay(self, site: Site) -> None: ...


class WorldSpec(Spec):
    seed: Annotated[Whole, Field(ge=0, le=MAX_SEED)] = 0
    terrain: Literal["flat", "generated"] | None = Field(None, description="Default: flat if anything is listed")
    techs: Techs = Field([])
    player: PlayerSpec = Field(default_factory=PlayerSpec)
    veins: Entries[VeinsSpec] = Field([], max_length=MAX_VEIN_GROUPS)
    buildings: Entries[BuildingSpec] = Field([])
    belts: Entries[BeltSpec] = Field([])
    sorters: Entries[SorterSpec] = Field([])
    warm_up: Ticks = Field(0, description="Start this many ticks in")

    @property
    def is_flat(self) -> bool:
        return self.terrain == "flat" if self.terrain else not self.model_fields_set.isdisjoint(LISTS)

    def words(self) -> Iterator[tuple[Where, Word]]:
        yield ("player",), self.player
        for key in LISTS:
            for index, word in enumerate(getattr(self, key)):
                yield (key, index), word


def lay_out(spec: WorldSpec) -> Site:
    """The world at tick 0. The game's placement rules apply, but nothing is paid for."""
    world = World.new(spec.seed) if spec.is_flat else World.new_game(spec.seed)
    world.research.grant(with_prerequisites(spec.techs), world.tick)
    site = Site(world)
    with world.factory.editing():
        for where, word in spec.words():
            with site.at(*where):
                word.lay(site)
    return site
