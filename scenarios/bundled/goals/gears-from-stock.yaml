description: Gears come at full rate out of a store of ingots, while the smelter has no recipe.
goal:
  task: Look after the gear line.
  per_minute: {gear: 40}

world:
  warm_up: 3600
  techs: [automatic-metallurgy, basic-logistics-system, basic-assembling]
  player: {at: [0, -5]}
  veins:
    - {name: ore, item: iron-ore, at: [-14, 0]}
  buildings:
    - {name: miner, item: mining-machine, at: [-10, 0], yaw: 90, mines: ore}
    - {name: smelter, item: arc-smelter, at: [0, 2]}
    - {name: ingot-store, item: depot-mk-i, at: [4, 2], stock: {iron-ingot: 2000}}
    - {name: gear-maker, item: assembling-machine-mk-i, at: [8, 2], recipe: gear}
    - {name: gear-store, item: depot-mk-i, at: [12, 2]}
    - {item: tesla-tower, at: [-7, -3]}
    - {item: tesla-tower, at: [5, -1]}
  fields: [{count: 5, at: [-16, 7], columns: 5}]
  belts:
    - {name: ore-belt, from: miner, to: [0, 0]}
  sorters:
    - {from: ore-belt, to: smelter}
    - {from: smelter, to: ingot-store, item: sorter-mk-ii}
    - {from: ingot-store, to: gear-maker}
    - {from: gear-maker, to: gear-store}
