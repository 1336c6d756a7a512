"""Places on a planet, worked out from what the protocol shows."""

from math import dist, hypot

from conformance.expect import Json
from conformance.probe import Probe

NOWHERE = {"x": "NaN", "y": 0, "z": 0}


def _point(position: Json) -> list[float]:
    return [position[axis] for axis in "xyz"]


def metres(one: Json, other: Json) -> float:
    return dist(_point(one), _point(other))


def offset(origin: Json, east: float = 0, north: float = 0, up: float = 0) -> Json:
    """A point so many metres away. The planet's axis is y."""
    x, y, z = _point(origin)
    radius, ring = hypot(x, y, z), hypot(x, z)
    lean = north * y / (radius * ring)
    moved = (x - east * z / ring - lean * x, y + north * ring / radius, z + east * x / ring - lean * z)
    return {axis: value * (radius + up) / hypot(*moved) for axis, value in zip("xyz", moved, strict=True)}


def nearby(probe: Probe, east: float = 0, north: float = 0, up: float = 0) -> Json:
    return offset(probe.player()["position"], east, north, up)
