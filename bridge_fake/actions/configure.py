"""Change a building's setting. It costs nothing, and works from any distance."""

from bridge_fake.actions.action import Action
from bridge_fake.actions.framework import action
from bridge_fake.core.refusal import Refused, invalid, not_simulated, stale
from bridge_fake.protocol import methods
from bridge_fake.protocol.errors import ErrorCode
from bridge_fake.protocol.types import FactoryEntitySnapshot, PrepareConfigureBuildingRequest, PreparedNormalAction
from bridge_fake.protocol.vocabulary import BuildingConfigurationMode as Mode
from bridge_fake.protocol.vocabulary import ItemBudgetDirection, NormalActionKind
from bridge_fake.reads.entities import read_entity
from simgame.catalog import RECIPES
from simgame.factory.machine import Machine


@action(methods.PREPARE_CONFIGURE_BUILDING, methods.COMMIT_CONFIGURE_BUILDING)
class Configure(Action[PrepareConfigureBuildingRequest]):
    kind = NormalActionKind.CONFIGURE_BUILDING

    def check(self) -> PreparedNormalAction:
        request = self.request
        if request.mode != Mode.STORAGE_CAPACITY and (
            request.storage_operation or request.storage_banned_grid_count != -1
        ):
            raise invalid(f"storageOperation and storageBannedGridCount belong to the mode {Mode.STORAGE_CAPACITY}.")
        if request.mode not in list(Mode):
            raise invalid(f"mode must be one of {', '.join(Mode)}.")
        if request.mode != Mode.PRODUCTION:
            raise not_simulated(f"the mode {request.mode}")
        building = self._read_unchanged()
        if building.object_id < 0 or building.is_working or building.progress or any(b.count for b in building.buffers):
            message = "Only a built, idle and empty building can be given a recipe."
            raise Refused(ErrorCode.ACTION_REJECTED, True, message, "Let it finish and empty it, then prepare again.")
        if not self.world.research.knows_recipe(request.recipe_id):
            message = f"Recipe {request.recipe_id} is unknown or locked."
            raise Refused(ErrorCode.INVALID_RECIPE, False, message, "Choose an unlocked recipe from the catalog.")
        recipe, machine = RECIPES[request.recipe_id], self.world.factory.part(request.entity_id)
        if not isinstance(machine, Machine) or machine.building.recipe_type != recipe.machine_type:
            message = f"{building.name} cannot work a recipe of the type {recipe.machine_type}."
            raise Refused(ErrorCode.RECIPE_NOT_SUPPORTED_BY_BUILDING, False, message, "Choose a building of that type.")
        return PreparedNormalAction(
            expected_state_hash=self.bind(building.state_hash, request.entity_id, request.mode, recipe.id),
            estimated_game_ticks=1,
            item_budget=[
                *(self.budget(item_id, count, ItemBudgetDirection.INPUT) for item_id, count in recipe.inputs),
                *(self.budget(item_id, count, ItemBudgetDirection.OUTPUT) for item_id, count in recipe.outputs),
            ],
            completion_condition="The building shows the recipe.",
        )

    def recheck(self) -> None:
        self._read_unchanged()  # The hash covers all that was checked, and no recipe is ever locked again.

    def start(self) -> None:
        request, factory = self.request, self.world.factory
        self.report.target_object_id, self.report.target_item_id = request.entity_id, request.recipe_id
        machine = factory.part(request.entity_id)
        assert isinstance(machine, Machine)
        with factory.editing():
            machine.set_recipe(request.recipe_id)
        self.succeed("The recipe is set.")

    def after_state_hash(self) -> str:
        return read_entity(self.session, self.request.entity_id).state_hash

    def _read_unchanged(self) -> FactoryEntitySnapshot:
        building = read_entity(self.session, self.request.entity_id)
        if building.state_hash != self.request.expected_factory_state_hash:
            raise stale("The building")
        return building
