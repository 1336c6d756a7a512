"""The home star's planets, and where they are. They stand still, so that a distance is the same at any tick."""

import math
from typing import NamedTuple

from simgame.planet.planet import HOME_ID
from simgame.planet.space import GROUND, RADIUS, Vec3, add, rounded, sub, with_length

AU = 40_000
"""Metres."""
STAR_ID, STAR_NAME = 1, "Sun"
STARS = 64
GAS_GIANT_ID = 103

POSITIONS = {
    101: Vec3(0.0, 0.0, 18_000.0),
    102: Vec3(-8_000.0, 0.0, -26_000.0),
    GAS_GIANT_ID: Vec3(46_000.0, 0.0, 0.0),
    HOME_ID: Vec3(47_650.0, 0.0, 0.0),
}
"""By planet id, in metres from the star. Home and 102 are as far apart as they were in the measured flight."""


class Body(NamedTuple):
    """What is known of a planet before anyone has been there."""

    name: str
    type: str
    """The game's name for its class."""
    theme_id: int
    theme_name: str
    ores: tuple[int, ...]
    wind: float = 1.0
    luminosity: float = 1.0
    radius: float = RADIUS
    moon_of: int = 0
    seas: int = 0


BODIES = {
    101: Body("Sun I", "Ocean", 8, "Oceanic Jungle", (1001, 1002, 1005, 1006), luminosity=1.3, seas=3),
    102: Body("Sun II", "Desert", 7, "Ashen Gelisol", (1001, 1002, 1003, 1004, 1005, 1006), wind=1.1),
    GAS_GIANT_ID: Body("Sun III", "Gas", 2, "Gas Giant", (), radius=800.0),
    HOME_ID: Body("Home", "Ocean", 1, "Mediterranean", (1001, 1002, 1005, 1006, 1007), moon_of=GAS_GIANT_ID),
}


def is_planet(planet_id: int) -> bool:
    """Of any star. The others are out of reach, and are taken to be like this one."""
    star_id, place = divmod(planet_id, 100)
    return 1 <= star_id <= STARS and 1 <= place <= len(BODIES)


def distance(planet_id: int, other_id: int) -> float:
    """From centre to centre."""
    return math.dist(POSITIONS[planet_id], POSITIONS[other_id])


def distance_to_surface(planet_id: int, position: Vec3, other_id: int) -> float:
    """From a point on one planet to the nearest point of another."""
    return max(0.0, math.dist(add(POSITIONS[planet_id], position), POSITIONS[other_id]) - BODIES[other_id].radius)


def orbit_radius(planet_id: int) -> float:
    """In AU, round the star or, for a moon, round its planet."""
    parent = BODIES[planet_id].moon_of
    return (distance(planet_id, parent) if parent else math.hypot(*POSITIONS[planet_id])) / AU


def touchdown(origin_id: int, destination_id: int) -> Vec3:
    """Where a flight comes down: on the side that faces the planet that it came from."""
    return rounded(with_length(sub(POSITIONS[origin_id], POSITIONS[destination_id]), GROUND))
