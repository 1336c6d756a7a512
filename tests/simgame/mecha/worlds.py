"""Small worlds for the mecha to act in."""

from simgame.planet.grid import LANDING_POINT
from simgame.planet.placement import Placement
from simgame.planet.planet import Disc, Planet
from simgame.planet.space import travel
from simgame.planet.vegetation import LANDING_CAPSULE, Plant
from simgame.world import World

IRON_ORE, COPPER_ORE, COAL, LOG = 1001, 1002, 1006, 1030
IRON, MAGNET, COPPER, GEAR, COIL, CIRCUIT = 1101, 1102, 1104, 1201, 1202, 1301
BELT, SORTER, DEPOT, TOWER, TURBINE, MINER = 2001, 2011, 2101, 2201, 2203, 2301
ELECTROMAGNETISM = 1001


def east(metres):
    return travel(LANDING_POINT, 90, metres)


def north(metres):
    return travel(LANDING_POINT, 0, metres)


def world_with(items=None, *, techs=(), joules=None, lake=None, capsule=None, dense=False):
    planet = Planet.bare()
    planet.lakes = (Disc(*lake),) if lake else ()
    planet.landmarks = (Plant(1, LANDING_CAPSULE, capsule),) if capsule else ()
    world = World.new(0, [planet], dense=dense)
    world.research.grant(techs, 0)
    for item_id, count in (items or {}).items():
        world.mecha.receive(item_id, count)
    if joules is not None:
        world.mecha.core.energy = joules
    return world


def vein(world, position, item_id=IRON_ORE, amount=5000):
    return world.factory.planet.add_vein(item_id, position, amount, 1)


def plan(world, item_id, position):
    return world.factory.plan(Placement(item_id, position))


def energy(world):
    world.settle()
    return world.mecha.core.energy


def ticks_until(world, happened, limit=100_000):
    """Looks only when the mecha's story has run, as the Plugin does."""
    start = world.tick
    while not happened():
        assert world.tick < start + limit, "it never happened"
        world.advance(start + limit - world.tick, stop_after_story=True)
    return world.tick - start


def wakings(world, ticks):
    end, count = world.tick + ticks, 0
    while world.tick < end:
        world.advance(end - world.tick, stop_after_story=True)
        count += 1
    return count
