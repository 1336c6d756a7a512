description: Overseer finds an exhausted vein, Foundry sizes a new line, the client builds it and measures again.
world:
  techs: [automatic-metallurgy, basic-logistics-system]
  player:
    inventory: {mining-machine: 1, arc-smelter: 2, conveyor-belt-mk-i: 20, sorter-mk-i: 4, tesla-tower: 1}
  veins:
    - {name: old-ore, item: iron-ore, at: [-10, 0], count: 4, amount: 30}
    - {name: new-ore, item: iron-ore, at: [-10, 8], count: 4}
  buildings:
    - {name: old-miner, item: mining-machine, at: [-6, 0], yaw: 90, mines: old-ore}
    - {name: old-west, item: arc-smelter, at: [0, 2], recipe: iron-ingot}
    - {name: old-east, item: arc-smelter, at: [3, 2], recipe: iron-ingot}
    - {name: store, item: depot-mk-i, at: [7, 4]}
    - {item: tesla-tower, at: [-2, -3]}
    - {item: tesla-tower, at: [5, 7]}
  fields: [{count: 6, at: [-11, -18], columns: 3}]
  belts:
    - {name: old-feed, from: old-miner, to: [3, 0]}
    - {name: ingots, from: [0, 4], to: [5, 4]}
  sorters:
    - {from: old-feed, to: old-west}
    - {from: old-feed, to: old-east}
    - {from: old-west, to: ingots}
    - {from: old-east, to: ingots}
    - {from: ingots, to: store, item: sorter-mk-ii}
steps:
  - wait: 1800
  - oversee: iron-ingot
    expect:
      production[0].actualProductionPerMinute: 120
      infrastructureFindings: []

  # Diagnose. The smelters only lack ore; the miner has a finding of its own.
  - wait: 3600
  - oversee: [iron-ore, iron-ingot]
    expect:
      production[itemId=iron-ingot].actualProductionPerMinute: 0
      production[itemId=iron-ingot].findings[0].kind: material_shortage
      production[itemId=iron-ore].theoreticalProductionPerMinute: 0
      infrastructureFindings[0].kind: vein_exhausted
      infrastructureFindings[0].objectId: $old-miner

  # Plan. Foundry leaves mining to the client: at 30 a vein, 120 ore take four veins.
  - call: {method: get_foundry_plan, payload: {targetItemId: 1101, targetRatePerMinute: 120}}
    keep: plan
    expect:
      machineCost: [{itemId: 2302, count: 2}]
      stages[0].recipeId: iron-ingot
      externalInputs: [{itemId: 1001, ratePerMinute: 120}]

  # Build, on the far side of the belt that takes the ingots to the store.
  - build: {name: miner, item: mining-machine, at: [-6, 8], yaw: 90, mines: new-ore}
  - belt: {name: feed, from: miner, to: [3, 8]}
  - build: {name: west, item: arc-smelter, at: [0, 6], recipe: iron-ingot}
  - build: {name: east, item: arc-smelter, at: [3, 6], recipe: iron-ingot}
  - sorter: {from: west, to: ingots}
  - sorter: {from: east, to: ingots}
  - sorter: {from: feed, to: west}
  - sorter: {from: feed, to: east}
  - build: {item: tesla-tower, at: [-3, 5]}

  # Measure again: the planned rate, in the statistics and in the store.
  - wait: 1200
  - measure: {item: iron-ingot, into: store}
    expect: {perMinute: {about: $plan.targetRatePerMinute}}
  - oversee: [iron-ore, iron-ingot]
    expect:
      production[itemId=iron-ore].theoreticalProductionPerMinute: $plan.externalInputs[0].ratePerMinute
      production[itemId=iron-ingot].actualProductionPerMinute: $plan.targetRatePerMinute
      production[itemId=iron-ingot].findings: []

  # The old miner is reported for as long as it stands.
  - dismantle: old-miner
  - oversee: iron-ore
    expect: {infrastructureFindings: []}
