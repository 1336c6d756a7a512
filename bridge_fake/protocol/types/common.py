"""Small types that many subjects share."""

from bridge_fake.protocol.model import Float32, WireModel


class Vector3Snapshot(WireModel):
    """A point in metres from the planet's centre, or a direction."""

    x: Float32 = 0.0
    y: Float32 = 0.0
    z: Float32 = 0.0


class QuaternionSnapshot(WireModel):
    """A rotation."""

    x: Float32 = 0.0
    y: Float32 = 0.0
    z: Float32 = 0.0
    w: Float32 = 0.0


class LocalPlanetRequest(WireModel):
    """Names the planet that the caller believes the player is on."""

    planet_id: int = 0


class WriteBlocker(WireModel):
    """One reason why a commit would be refused now."""

    code: str = ""
    message: str = ""
