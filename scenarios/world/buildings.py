"""`buildings:` everything that stands on one spot."""

from pydantic import Field

from scenarios.errors import BadInput
from scenarios.files.names import items, recipes
from scenarios.files.spec import Amounts, BuildingItemId, Cell, Name, Number, RecipeId, Spec
from scenarios.world.site import Site, fill
from simgame.catalog import BUILDINGS, RECIPES
from simgame.factory.entity import Entity
from simgame.factory.machine import Machine
from simgame.factory.parts import part_type
from simgame.factory.storage import Depot
from simgame.planet import grid, mining
from simgame.planet.buildings import MINER_KINDS, check_building, site_near
from simgame.planet.placement import Placement
from simgame.planet.rules import Layout

_PLUGIN_DEFAULT_DISTANCE = 12


class BuildingSpec(Spec):
    name: Name | None = None
    item: BuildingItemId
    at: Cell | None = Field(None, description="Default: where prepare_build would put it")
    yaw: Number = Field(0, description="Degrees clockwise from north")
    mines: Name | None = Field(None, description="The name of a vein group")
    recipe: RecipeId | None = None
    stock: Amounts = Field({}, description="A depot's contents, or a machine's ingredients and products")

    def lay(self, site: Site) -> None:
        part_type(self.item)
        [entity] = site.erect(self.name, Layout((self._placement(site),)))
        if self.recipe:
            self._set_recipe(entity, self.recipe)
        if self.stock:
            self._stock(entity)

    def _placement(self, site: Site) -> Placement:
        factory = site.world.factory
        if self.at is None and self.yaw:
            raise BadInput("'yaw' goes with 'at'", ("yaw",))
        given = self.at and Placement(self.item, grid.position(*self.at), self.yaw % 360)
        if self.mines is not None:
            vein = factory.planet.veins[site.veins.get(self.mines, ("mines",)).ids[0]]
            if BUILDINGS[self.item].kind not in MINER_KINDS or not mining.can_mine(self.item, vein):
                raise BadInput(f"{items.name(self.item)} cannot mine {items.name(vein.item_id)}", ("mines",))
            return mining.site_miner(factory, self.item, vein, only=given)
        if given is None:
            return site_near(factory, self.item, site.world.mecha.position, _PLUGIN_DEFAULT_DISTANCE)
        placement = mining.with_veins(factory.planet, given)
        check_building(factory, placement)
        return placement

    def _set_recipe(self, entity: Entity, recipe_id: int) -> None:
        kind = RECIPES[recipe_id].machine_type
        if not isinstance(entity.part, Machine) or BUILDINGS[self.item].recipe_type != kind:
            able = ", ".join(items.name(each.item_id) for each in BUILDINGS.values() if each.recipe_type == kind)
            advice = f"; that takes one of {able}" if able else ""
            raise BadInput(f"{items.name(self.item)} cannot make {recipes.name(recipe_id)}{advice}", ("recipe",))
        entity.part.set_recipe(recipe_id)

    def _stock(self, entity: Entity) -> None:
        part = entity.part
        if isinstance(part, Depot):
            fill(part.inventory, self.stock, "stock")
            return
        if not isinstance(part, Machine) or not self.recipe:
            raise BadInput("only a depot, or a machine with a recipe, can be stocked", ("stock",))
        recipe = RECIPES[self.recipe]
        buffers = {
            item_id: (buffer, index)
            for buffer, amounts in ((part.outputs, recipe.outputs), (part.inputs, recipe.inputs))
            for index, (item_id, _) in enumerate(amounts)
        }
        for item_id, count in self.stock.items():
            if item_id not in buffers:
                raise BadInput(f"{items.name(item_id)} has no part in this machine's recipe", ("stock",))
            buffer, index = buffers[item_id]
            buffer[index] = count
