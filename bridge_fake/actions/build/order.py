"""What every kind of site search is given, and what it answers."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from bridge_fake.core.refusal import Refused, invalid, stale
from bridge_fake.core.session import Session
from bridge_fake.protocol.errors import ErrorCode
from bridge_fake.protocol.types import (
    BeltPathPlanSnapshot,
    InserterAttachmentPlanSnapshot,
    PrepareBuildRequest,
    Vector3Snapshot,
)
from bridge_fake.protocol.vocabulary import NormalBuildKind
from bridge_fake.reads.common import point
from bridge_fake.reads.entities import describe
from simgame.factory.entity import Entity
from simgame.factory.factory import Factory
from simgame.mecha.mecha import BUILD_RANGE
from simgame.planet import grid
from simgame.planet.rules import Builder, Layout
from simgame.planet.space import Vec3, length


class Proposal(NamedTuple):
    kind: NormalBuildKind
    layout: Layout
    attachment: InserterAttachmentPlanSnapshot | None = None
    belt_path: BeltPathPlanSnapshot | None = None


@dataclass(frozen=True, slots=True)
class Order:
    session: Session
    request: PrepareBuildRequest

    @property
    def item_id(self) -> int:
        return self.request.building_item_id

    @property
    def factory(self) -> Factory:
        return self.session.world.factory

    @property
    def builder(self) -> Builder:
        mecha = self.session.world.mecha
        return Builder(mecha.position, BUILD_RANGE, mecha.package.count(self.item_id))

    @property
    def yaw(self) -> float:
        yaw = self.request.preferred_yaw or 0.0
        if not math.isfinite(yaw):
            raise invalid("preferredYaw must be finite.")
        return yaw % 360

    def endpoint(self, role: str, object_id: int, expected_hash: str | None) -> Entity:
        """The entity that a sorter or belt is bound to. Either of its hashes will do."""
        entity = self.factory.entities.get(object_id)
        if entity:
            snapshot = describe(self.session, entity)
            if expected_hash in (snapshot.endpoint_state_hash, snapshot.state_hash):
                return entity
        raise stale(f"The {role}, object {object_id},")


def snapped(name: str, position: Vector3Snapshot) -> Vec3:
    if not 1 <= length(point(position)) < math.inf:
        raise invalid(f"{name} must be finite and at least 1 m from the planet's centre.")
    return grid.snap(point(position))


def bad_location(reason: object) -> Refused:
    return Refused(ErrorCode.BUILD_LOCATION_INVALID, True, str(reason), "Remove the cause, or choose another site.")


def bad_connection(reason: object) -> Refused:
    return Refused(ErrorCode.BUILD_CONNECTION_INVALID, True, str(reason), "Remove the cause, or choose other ends.")


class NotSimulated(Refused):
    """The real Plugin might well accept this. Asking again cannot help, so it is never retryable."""

    def __init__(self, what: str) -> None:
        message = f"spheresim does not simulate {what}."
        super().__init__(ErrorCode.ACTION_REJECTED, False, message, "See docs/fidelity.md for what it does.")
