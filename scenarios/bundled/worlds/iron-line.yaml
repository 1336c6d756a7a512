description: A miner, a belt, a smelter and a depot on wind power, making 60 iron ingots a minute.
world:
  seed: 7
  techs: all
  player:
    at: [0, 0]
    inventory: {tesla-tower: 2, conveyor-belt-mk-i: 20, sorter-mk-i: 4, arc-smelter: 1, depot-mk-i: 1}
  veins:
    - {name: ore, item: iron-ore, at: [-14, 0], count: 6, amount: 25000}
  buildings:
    - {name: miner, item: mining-machine, at: [-10, 0], yaw: 90, mines: ore}
    - {name: smelter, item: arc-smelter, at: [6, 6], recipe: iron-ingot}
    - {name: box, item: depot-mk-i, at: [10, 6]}
    - {item: wind-turbine, at: [-8, -5]}
    - {item: wind-turbine, at: [1, -5]}
    - {item: wind-turbine, at: [10, -5]}
    - {item: tesla-tower, at: [6, 1]}
  belts:
    - {name: feed, from: miner, via: [[-4, 4]], to: [7, 4]}
  sorters:
    - {name: loader, from: feed, to: smelter}
    - {name: unloader, from: smelter, to: box, item: sorter-mk-ii}
