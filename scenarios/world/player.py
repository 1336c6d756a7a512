"""`player:` where the mecha stands and what it carries."""

from pydantic import Field

from scenarios.errors import BadInput
from scenarios.files.spec import Amounts, Cell, Number, Spec
from scenarios.world.site import Site, fill
from simgame.planet import grid


class PlayerSpec(Spec):
    at: Cell = (0, 0)
    inventory: Amounts = Field({})
    energy: Number | None = Field(None, ge=0, description="Joules in the core. Default: full")

    def lay(self, site: Site) -> None:
        mecha = site.world.mecha
        mecha.interrupt()
        mecha.position = grid.position(*self.at)
        fill(mecha.package, self.inventory, "inventory")
        capacity = mecha.upgrades.core_energy_j
        if self.energy is not None and self.energy > capacity:
            raise BadInput(f"the core holds at most {capacity:,} J with these technologies", ("energy",))
        mecha.core.energy = capacity if self.energy is None else int(self.energy)
