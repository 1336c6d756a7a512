"""Small factories for the reads and actions to look at. Placement rules play no part."""

from simgame.planet import grid
from simgame.planet.placement import Placement

ORE, COPPER_ORE, INGOT = 1001, 1002, 1101
BELT, SORTER, DEPOT, POLE, TURBINE, MINER, SMELTER, ASSEMBLER = 2001, 2011, 2101, 2201, 2203, 2301, 2302, 2303
SMELT_IRON = 1


def build(world, item_id, east=0, north=0, **settings):
    return world.factory.build(Placement(item_id, grid.position(east, north), **settings))


def plan(world, item_id, east=0, north=0, **settings):
    return world.factory.plan(Placement(item_id, grid.position(east, north), **settings))


def add_vein(world, item_id=ORE, east=0, north=0, amount=100):
    return world.factory.planet.add_vein(item_id, grid.position(east, north), amount, 1)


def smelting(world, turbines=2):
    """Depot 1 with 150 ore, smelter 2, sorter 3 between them, then the turbines."""
    with world.factory.editing():
        build(world, DEPOT, 0, 3).part.inventory.add(ORE, 150)
        build(world, SMELTER, 4, 3, recipe_id=SMELT_IRON)
        build(world, SORTER, 1, 3, end=grid.position(3, 3))
        world.factory.connect(1, 0, 3, 1)
        world.factory.connect(3, 0, 2, 0)
        for number in range(turbines):
            build(world, TURBINE, 2 + number, 5)
