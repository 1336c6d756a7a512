"""What the planners read from the world."""

from bridge_fake.core.session import Session
from bridge_fake.foundry.material import Knowledge, plan_materials
from bridge_fake.protocol.types import FoundryConstructionIntent, FoundryPlanSnapshot


def material_plan(session: Session, intent: FoundryConstructionIntent) -> FoundryPlanSnapshot:
    """Raises `Rejected`."""
    research = session.world.research
    known = Knowledge(session.planet_id, research.knows_item, research.knows_recipe, session.name_of)
    plan = plan_materials(intent, known)
    plan.session_id, plan.captured_at_game_tick = session.id, session.world.tick
    return plan
