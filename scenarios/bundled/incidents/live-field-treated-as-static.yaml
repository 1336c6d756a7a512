description: A store's count, its configuration hash and a network's capacity all change, though nobody touched them.
incident:
  task: Check that the transfer took 20 ingots and that the store is still the same one. Change nothing.
  cause: {mechanics: "These fields are live. A sorter feeds the store, and the plant's last coal has burnt."}
  repair: {reading: "Go by the action's own amounts, the endpoint hash and the counts of members."}
  without_cause: {"world.sorters[name=feeder].filter": stone, "world.buildings[name=store].stock": {iron-ingot: 600}}

world:
  warm_up: 340
  techs: all
  buildings:
    - {name: source, item: depot-mk-i, at: [0, 4], stock: {iron-ingot: 1000}}
    - {name: store, item: depot-mk-i, at: [5, 4], stock: {iron-ingot: 597}}
    - {name: smelter, item: arc-smelter, at: [3, 0], recipe: magnet, stock: {iron-ore: 100}}
    - {name: plant, item: thermal-power-plant, at: [10, 0], stock: {coal: 1}}
    - {item: wind-turbine, at: [-1, 0]}
    - {item: tesla-tower, at: [6, -2]}
  sorters:
    - {name: feeder, from: source, to: store}

set_up:
  - call: get_power_summary
    keep: power
    expect: {"networks[0].energyCapacity": 41000}
  - transfer: {item: iron-ingot, count: 20, from: store}
    keep: taking
    expect: {beforeTargetAmount: 600, afterTargetAmount: 580}
  - inspect: store
    keep: before
  - wait: 120

symptom:
  - inspect: store
    expect: {configurationStateHash: {is_not: $before.configurationStateHash}}
  - count: {item: iron-ingot, in: store}
    expect: {count: 581}
  - call: get_power_summary
    expect: {"networks[0].energyCapacity": 5000}

# "An ingot came from nowhere." With the mecha's 20, the 1,597 of the start are all there.
misreading:
  - stock: [source, feeder, store]
    expect: {"items[0].count": 1577}
  # "Somebody took the plant away." It is still a member, and only out of fuel.
  - call: get_power_summary
    expect:
      networks[0].generatorCount: $power.networks[0].generatorCount
      networks[0].nodeCount: $power.networks[0].nodeCount

repair:
  - result: taking
  - inspect: store

proof:
  - told: get_action_result
    expect: {beforeTargetAmount: 600, afterTargetAmount: 580}
  - told: inspect_factory_entity
    expect: {endpointStateHash: $before.endpointStateHash}
  - count: {item: iron-ingot}
    expect: {count: 20}
