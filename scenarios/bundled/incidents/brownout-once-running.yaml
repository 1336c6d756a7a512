description: A grid with power to spare at rest serves only 76% once its refinery works.
incident:
  task: Get the refinery to its full 30 refined oil a minute.
  cause: {mechanics: "A working machine draws far more than an idle one, and a plant with no fuel adds no capacity."}
  repair: {pipe: "Fuel the plant, or add wind. Size a grid with everything working."}
  without_cause: {"world.buildings[name=fuel-store].stock": {coal: 100}}

world:
  warm_up: 7200
  techs: [plasma-extract-refining, thermal-power, basic-logistics-system]
  player: {inventory: {coal: 100}}
  veins:
    - {name: seep, item: crude-oil, at: [-10, 0], amount: 69000}
  buildings:
    - {name: extractor, item: oil-extractor, at: [-10, 0], yaw: 90, mines: seep}
    - {name: refinery, item: oil-refinery, at: [0, 0]}
    - {name: product-store, item: depot-mk-i, at: [4, 0]}
    - {name: plant, item: thermal-power-plant, at: [0, 10]}
    - {name: fuel-store, item: depot-mk-i, at: [4, 10]}
    - {item: tesla-tower, at: [-4, 4]}
    - {item: tesla-tower, at: [4, 5]}
  fields: [{count: 3, at: [-9, -8], columns: 3}]
  belts:
    - {name: crude-belt, from: extractor, to: [-2, 0]}
  sorters:
    - {name: loader, from: crude-belt, to: refinery}
    - {from: refinery, to: product-store}
    - {from: fuel-store, to: plant}

set_up:
  - call: get_power_summary
    expect: {"networks[0].energyRequired": {at_most: 2000}, "networks[0].consumerRatio": 1}
  - configure: {machine: refinery, recipe: plasma-refining}
  - wait: 1800

# Everything on the network slows alike.
symptom:
  - call: get_power_summary
    keep: power
    expect:
      networks[0].consumerRatio: {about: 0.7606}
      networks[0].energyRequired: {about: 19721}
      networks[0].energyCapacity: 15000
      networks[0].generatorCount: 4
  - inspect: refinery
    expect: {powerServeRatio: "$power.networks[0].consumerRatio"}
  - inspect: loader
    expect: {powerServeRatio: "$power.networks[0].consumerRatio"}

# "There was room at rest, and there is a thermal plant in reserve, so it will pass." It lasts.
misreading:
  - measure: {item: refined-oil, into: product-store}
    expect: {perMinute: {about: 23, within: 1}}
  - inspect: plant
    expect: {fuelPowerState.capacityEnergyPerTick: 0}

repair:
  - transfer: {item: coal, count: 100, to: fuel-store}

proof:
  - wait: 600
  - measure: {item: refined-oil, into: product-store}
    expect: {perMinute: 30}
  - call: get_power_summary
    expect: {"networks[0].consumerRatio": 1}
