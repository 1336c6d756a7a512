"""Worlds for what a new game cannot reach in minutes. Objects get their ids in the order in which they are listed."""

WORKS = """
world:
  techs: all
  research: [1508]
  player:
    inventory: {assembling-machine-mk-ii: 3, sorter-mk-ii: 3, logistics-drone: 60, 5002: 2, coal: 5,
                iron-ingot: 20, tesla-tower: 5, conveyor-belt-mk-i: 50, sorter-mk-i: 5, oil-extractor: 1}
  veins:
    - {item: iron-ore, at: [0, 30]}
  buildings:
    - {name: gears, item: assembling-machine-mk-i, at: [6, 6], recipe: gear, stock: {iron-ingot: 3}}
    - {item: assembling-machine-mk-i, at: [14, 6]}
    - {item: matrix-lab, at: [22, 6]}
    - {name: station, item: planetary-logistics-station, at: [-25, 20], drones: 5, slots: [{item: coal}]}
    - {name: full, item: depot-mk-i, at: [0, -8], stock: {stone: 3000}}
    - {item: depot-mk-i, at: [70, 0], stock: {stone: 1}}
    - {item: assembling-machine-mk-i, at: [70, 8]}
    - {item: planetary-logistics-station, at: [-75, 0], drones: 5}
    - {name: east, item: depot-mk-i, at: [4, -8]}
    - {item: depot-mk-i, at: [70, -8]}
    - {item: depot-mk-i, at: [0, -16]}
    - {item: depot-mk-i, at: [14, -16]}
  belts:
    - {from: station, to: [-25, 10]}
  sorters:
    - {from: full, to: east}
"""
"""Every kind of building that an action can change, and no power, so that nothing changes by itself."""
GEARS, IDLE, STUDY, STATION, FULL_DEPOT, FAR_DEPOT, FAR_ASSEMBLER, FAR_STATION = range(1, 9)
FED_DEPOT, FAR_EMPTY_DEPOT, WEST_DEPOT, EAST_DEPOT = range(9, 13)

LADEN = """
world:
  player:
    inventory: {stone: 3900, coal: 100}
    fuel: {energetic-graphite: 400}
  buildings:
    - {item: depot-mk-i, at: [0, 6], stock: {iron-ore: 1}}
    - {item: depot-mk-i, at: [6, 6]}
"""
"""A mecha with no room in its package or its fuel chamber."""
ORE_DEPOT, SPARE_DEPOT = 1, 2

BARE = "world: {terrain: flat, player: {inventory: {tesla-tower: 3, iron-ingot: 9}}, techs: [1001]}"
