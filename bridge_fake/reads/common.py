"""The game's values as wire types."""

from bridge_fake.core.session import Session
from bridge_fake.protocol.types import Vector3Snapshot
from simgame.catalog import RECIPES
from simgame.planet.space import Vec3


def vector(point: Vec3) -> Vector3Snapshot:
    return Vector3Snapshot(x=point.x, y=point.y, z=point.z)


def point(vector: Vector3Snapshot) -> Vec3:
    return Vec3(vector.x, vector.y, vector.z)


def word(text: str | None) -> str:
    """A filter as the Plugin reads it: trimmed and case-blind. Empty means no filter."""
    return (text or "").strip().lower()


def player_position(session: Session) -> Vec3:
    session.world.mecha.settle()
    return session.world.mecha.position


def recipe_name(session: Session, recipe_id: int) -> str | None:
    return session.name_of(RECIPES[recipe_id]) if recipe_id else None
