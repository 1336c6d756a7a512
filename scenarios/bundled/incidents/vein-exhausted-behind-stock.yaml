description: A miner's veins have run out, and a stock of ingots hides it from the end of the line.
incident:
  task: Make the gear line last.
  cause: {mechanics: The miner's veins vanished one by one. The gear maker lives on the ingots in store.}
  repair: {pipe: "Put a new miner on live veins, feed the old belt from it, and watch the stock."}
  without_cause: {"world.veins[name=old-ore].amount": 25000}

world:
  warm_up: 1800
  techs: [automatic-metallurgy, basic-logistics-system, basic-assembling]
  player: {inventory: {mining-machine: 1, conveyor-belt-mk-i: 10, sorter-mk-i: 1}}
  veins:
    - {name: old-ore, item: iron-ore, at: [-14, 0], count: 3, amount: 3}
    - {name: new-ore, item: iron-ore, at: [-4, -10]}
  buildings:
    - {name: miner, item: mining-machine, at: [-10, 0], yaw: 90, mines: old-ore}
    - {name: smelter, item: arc-smelter, at: [0, 2], recipe: iron-ingot}
    - {name: ingot-store, item: depot-mk-i, at: [4, 2], stock: {iron-ingot: 300}}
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

symptom:
  - inspect: miner
    expect: {resourceNodeIds: [], isWorking: false, powerServeRatio: 1}
  - call: {method: inspect_resource_node, payload: {kind: vein, nodeId: 1}}
    refused: INVALID_ENTITY
  - oversee: [iron-ore, gear]
    expect:
      production[itemId=iron-ore].theoreticalProductionPerMinute: 0
      infrastructureFindings[0].kind: vein_exhausted
      infrastructureFindings[0].objectId: $miner
      infrastructureFindings[0].itemId: null
      production[itemId=gear].actualProductionPerMinute: {about: 45, within: 3}
      production[itemId=gear].findings: []

# "Gears still come, with no finding, so the line is healthy." Every one of them comes out of the stock.
misreading:
  - measure: {item: iron-ingot, into: ingot-store}
    expect: {perMinute: {about: -45, within: 1}}

repair:
  - build: {name: new-miner, item: mining-machine, at: [-4, -6], yaw: 0, mines: new-ore}
  - belt: {name: spur, from: new-miner, to: [-4, -1]}
  - sorter: {from: spur, to: ore-belt}

proof:
  - wait: 1200
  - measure: {item: iron-ingot, into: ingot-store}
    expect: {perMinute: {at_least: 0}}
  - measure: {item: gear, into: gear-store}
    expect: {perMinute: {at_least: 44}}
