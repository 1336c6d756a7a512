"""Points and directions on a planet. The origin is its centre, +y its north pole, and the unit the metre."""

from typing import NamedTuple


class Vec3(NamedTuple):
    x: float
    y: float
    z: float
