description: Open ground, four kinds of ore, every technology, and a package full of things to build with.
world:
  techs: all
  player:
    inventory:
      {mining-machine: 10, arc-smelter: 20, assembling-machine-mk-i: 20, depot-mk-i: 20, conveyor-belt-mk-i: 600,
       sorter-mk-i: 100, wind-turbine: 30, tesla-tower: 30, iron-ingot: 100, copper-ingot: 100, coal: 100}
  veins:
    - {name: iron, item: iron-ore, at: [-20, 0]}
    - {name: copper, item: copper-ore, at: [20, 0]}
    - {name: stone, item: stone, at: [0, 20]}
    - {name: coal, item: coal, at: [0, -20]}
