description: A whole chain stands still with every output full, because no research is selected.
incident:
  task: Get energy matrices made and used.
  cause: {mechanics: "The research queue is empty, so nothing uses the matrices and every output has filled."}
  repair: {pipe: Select a technology that takes energy matrices.}
  without_cause: {world.research: [hydrogen-fuel-rod]}

world:
  warm_up: 3600
  techs: [energy-matrix, smelting-purification, basic-logistics-system]
  player: {inventory: {arc-smelter: 1, sorter-mk-i: 2}}
  veins:
    - {name: coal, item: coal, at: [-14, 0]}
  buildings:
    - {name: miner, item: mining-machine, at: [-10, 0], yaw: 90, mines: coal}
    - {name: smelter, item: arc-smelter, at: [0, 2], recipe: energetic-graphite, stock: {energetic-graphite: 100}}
    - {name: graphite-store, item: depot-mk-i, at: [4, 2], stock: {energetic-graphite: 3000}}
    - {name: hydrogen-store, item: depot-mk-i, at: [9, -3], stock: {hydrogen: 600}}
    - {name: matrix-maker, item: matrix-lab, at: [9, 2], recipe: energy-matrix, stock: {energy-matrix: 10}}
    - {name: research-lab, item: matrix-lab, at: [15, 2], research: true, stock: {energy-matrix: 10}}
    - {item: satellite-substation, at: [0, 8]}
  fields: [{count: 9, at: [-9, 15]}]
  belts:
    - {name: coal-belt, from: miner, to: [3, 0]}
  sorters:
    - {from: coal-belt, to: smelter}
    - {from: smelter, to: graphite-store}
    - {from: graphite-store, to: matrix-maker}
    - {from: hydrogen-store, to: matrix-maker}
    - {from: matrix-maker, to: research-lab}

symptom:
  - oversee: [coal, energetic-graphite, energy-matrix]
    expect:
      production[itemId=energy-matrix].consumedCount: 0
      production[itemId=energy-matrix].producedCount: 0
      production[itemId=energy-matrix].findings[0].kind: output_blocked
      production[itemId=energetic-graphite].consumedCount: 0
      production[itemId=energetic-graphite].producedCount: 0
      production[itemId=energetic-graphite].findings[0].kind: output_blocked
      production[itemId=coal].producedCount: 0
  - count: {item: energetic-graphite, in: smelter}
    expect: {count: 100}
  - count: {item: energetic-graphite, in: graphite-store}
    expect: {count: 3000}

# "No graphite is made, so supply is broken: build a smelter." It brings no matrix.
misreading:
  - build: {name: second-smelter, item: arc-smelter, at: [4, -2], recipe: energetic-graphite}
  - sorter: {from: coal-belt, to: second-smelter}
  - sorter: {from: second-smelter, to: graphite-store}
  - wait: 1800
  - call: {method: get_overseer_diagnostic_bundle, payload: {itemIds: [6002]}}
    expect: {"planets[0].production[0].producedCount": 0, research.techQueue: []}

repair:
  - select_research: hydrogen-fuel-rod

proof:
  - wait: 1800
  - sample:
      ticks: 1800
      steps:
        - every: 600
          oversee: [energetic-graphite, energy-matrix]
          expect:
            production[itemId=energetic-graphite].consumedCount: {at_least: 1}
            production[itemId=energy-matrix].producedCount: {at_least: 1}
            production[itemId=energy-matrix].consumedCount: {at_least: 1}
