"""The home star's planets, and where they are. They stand still, so that a distance is the same at any tick."""

import math

from simgame.planet.space import Vec3

AU = 40_000
"""Metres."""
GAS_GIANT_ID = 103

POSITIONS = {
    101: Vec3(0.0, 0.0, 18_000.0),
    102: Vec3(-8_000.0, 0.0, -26_000.0),
    GAS_GIANT_ID: Vec3(46_000.0, 0.0, 0.0),
    104: Vec3(47_650.0, 0.0, 0.0),
}
"""By planet id, in metres from the star. Home and 102 are as far apart as they were in the measured flight."""


def distance(planet_id: int, other_id: int) -> float:
    """From centre to centre."""
    return math.dist(POSITIONS[planet_id], POSITIONS[other_id])
