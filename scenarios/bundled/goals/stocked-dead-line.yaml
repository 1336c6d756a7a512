description: A depot holds 1,500 magnets, and the smelter beside it has stopped for want of an exit.
goal:
  task: Look after the magnet line.
  per_minute: {magnet: 36}

world:
  warm_up: 3600
  techs: [automatic-metallurgy, basic-logistics-system]
  player: {at: [0, -5], inventory: {sorter-mk-i: 2}}
  veins:
    - {name: ore, item: iron-ore, at: [-14, 0]}
  buildings:
    - {name: miner, item: mining-machine, at: [-10, 0], yaw: 90, mines: ore}
    - {name: smelter, item: arc-smelter, at: [0, 2], recipe: magnet, stock: {magnet: 100}}
    - {name: magnet-store, item: depot-mk-i, at: [4, 2], stock: {magnet: 1500}}
    - {item: tesla-tower, at: [-7, -3]}
    - {item: tesla-tower, at: [5, -1]}
  fields: [{count: 5, at: [-16, 7], columns: 5}]
  belts:
    - {name: ore-belt, from: miner, to: [0, 0]}
  sorters:
    - {from: ore-belt, to: smelter}
