"""Places on a planet, worked out from what the protocol shows."""

from math import dist, hypot

from conformance import play
from conformance.expect import Json
from conformance.probe import Probe, shared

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


@shared
def _all_veins(probe: Probe) -> list[Json]:
    """Listed once, since each listing holds one of the Plugin's few snapshots for a minute."""
    return play.nodes(probe, kind="vein")


def veins(probe: Probe, item_id: int) -> list[Json]:
    """The veins of an ore as they first were, nearest first."""
    here = probe.player()["position"]
    found = [each for each in _all_veins(probe) if each["yields"][0]["itemId"] == item_id]
    return sorted(found, key=lambda each: metres(each["position"], here))
