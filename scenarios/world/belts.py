"""`belts:` runs of belt between cells and the ports of buildings."""

from typing import Annotated

from pydantic import Field, PlainValidator

from scenarios.errors import BadInput
from scenarios.files.spec import BELT_MK_I, BeltItemId, Cell, Name, Spec, as_cell
from scenarios.world.site import Site
from simgame.catalog import Kind
from simgame.factory.entity import Entity
from simgame.planet import grid
from simgame.planet.belts import lay_belt
from simgame.planet.space import Vec3

MAX_VIA = 100

End = Annotated[
    str | Cell,
    PlainValidator(lambda end: end if isinstance(end, str) else as_cell(end), json_schema_input_type=Name | Cell),
]


def _terminal(site: Site, end: End, key: str) -> Entity | Vec3:
    if not isinstance(end, str):
        return grid.position(*end)
    entity = site.entities(end, key)[0]
    if entity.placement.building.kind is Kind.BELT:
        raise BadInput(f"{end!r} is a belt; make one belt of both with 'via', or join them with a sorter", (key,))
    return entity


class BeltSpec(Spec):
    name: Name | None = None
    item: BeltItemId = BELT_MK_I
    start: End = Field(alias="from")
    via: list[Cell] = Field([], max_length=MAX_VIA)
    to: End

    def lay(self, site: Site) -> None:
        start, end = _terminal(site, self.start, "from"), _terminal(site, self.to, "to")
        via = [grid.position(*cell) for cell in self.via]
        site.erect(self.name, lay_belt(site.world.factory, self.item, start, end, via))
