"""`player:` where the mecha stands and what it carries."""

from pydantic import Field

from scenarios.errors import BadInput
from scenarios.files.names import items
from scenarios.files.spec import Amounts, Cell, Number, PlanetId, Spec
from scenarios.world.site import Site, fill
from simgame.mecha.core import is_fuel
from simgame.planet import grid
from simgame.planet.planet import HOME_ID


class PlayerSpec(Spec):
    planet: PlanetId = HOME_ID
    at: Cell = (0, 0)
    inventory: Amounts = Field({})
    fuel: Amounts = Field({}, description="In the fuel chamber")
    energy: Number | None = Field(None, ge=0, description="Joules in the core. Default: full")

    def lay(self, site: Site) -> None:
        mecha = site.world.mecha
        mecha.interrupt()
        mecha.planet_id, mecha.position = self.planet, grid.position(*self.at)
        fill(mecha.package, self.inventory, "inventory")
        for item_id in self.fuel:
            if not is_fuel(item_id):
                raise BadInput(f"{items.name(item_id)} is not a fuel", ("fuel",))
        fill(mecha.core.chamber, self.fuel, "fuel")
        capacity = mecha.upgrades.core_energy_j
        if self.energy is not None and self.energy > capacity:
            raise BadInput(f"the core holds at most {capacity:,} J with these technologies", ("energy",))
        mecha.core.energy = capacity if self.energy is None else int(self.energy)
