description: A sum over buffers finds 36,000 matrices and 18,000 graphite, and misses what is on a belt.
incident:
  task: Take stock of the plant, the belt and the tank, in one read.
  cause: {client: "It added up buffers in different units. A lab counts points, a plant joules, and a belt has none."}
  repair: {reading: "Honour countUnit, and read beltCargo and tankFluidCount."}
  without_cause:
    world.buildings[name=lab].research: false
    world.buildings[name=lab].recipe: electromagnetic-matrix

world:
  warm_up: 60
  techs: all
  buildings:
    - {name: lab, item: matrix-lab, at: [-8, 4], research: true, stock: {electromagnetic-matrix: 10}}
    - {name: plant, item: thermal-power-plant, at: [0, 4], stock: {energetic-graphite: 5}}
    - {name: tank, item: storage-tank, at: [-8, -4]}
    - &smelter {item: arc-smelter, at: [0, -4], recipe: iron-ingot, stock: {iron-ore: 4}}
    - {<<: *smelter, at: [3, -4]}
    - {<<: *smelter, at: [6, -4]}
    - {item: tesla-tower, at: [-4, 0]}
    - {item: tesla-tower, at: [4, -1]}
  belts:
    - {name: belt, from: [-4, 10], to: [0, 10], cargo: {iron-ore: 6}}

symptom:
  - inspect: lab
    expect: {"buffers[itemId=electromagnetic-matrix].count": 36000}
  - inspect: plant
    keep: burning
    expect: {isWorking: false, "buffers[0].itemId": energetic-graphite, "buffers[0].count": {about: 18686, within: 3%}}
  - inspect: belt
    expect: {buffers: []}
  - inspect: tank
    expect: {buffers: []}

# "Huge stocks, an idle plant and an empty belt." That is ten matrices, the power of the whole grid, and a loaded belt.
misreading:
  - inspect: lab
    expect: {"buffers[0].countUnit": research_matrix_points, "buffers[0].unitsPerItem": 3600}
  - inspect: plant
    expect: {"buffers[0].countUnit": joules_per_tick, fuelPowerState.bufferedFuelCount: 4}
  - call: get_power_summary
    expect: {totalEnergyGenerated: "$burning.buffers[0].count"}
  # Here 0 is empty, and null is unknown.
  - inspect: belt
    expect: {beltCargo.itemCount: {at_least: 2}, tankFluidCount: null}
  - inspect: tank
    expect: {tankFluidCount: 0}

# This step counts only what is in items, and whole belts.
repair:
  - stock: [plant, belt, tank]
    expect: {items: [{itemId: 1001, count: 6}]}

proof:
  - told: inspect_factory_entity
    expect:
      materialInventoryCut.cargoPaths[0].itemCount: 6
      materialInventoryCut.objects[componentKind=tank].tankFluidCount: 0
      materialInventoryCut.objects[componentKind=power-generator].buffers[0].countUnit: joules_per_tick
