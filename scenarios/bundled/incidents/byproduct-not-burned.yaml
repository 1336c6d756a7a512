description: A plant on a light load burns almost no graphite, which stops a refinery's hydrogen and the fuel rods.
incident:
  task: Get fuel rods coming again, at the 0.75 a minute that the refinery's hydrogen allows.
  cause: {mechanics: A plant burns only its share of the load. The full graphite output stops the hydrogen too.}
  repair: {pipe: Give the graphite a consumer that takes it whatever the load.}
  without_cause: {"world.buildings[name=plant].item": depot-mk-i}

world:
  warm_up: 43200
  techs: all
  player: {inventory: {thermal-power-plant: 1, arc-smelter: 1, depot-mk-i: 1, sorter-mk-i: 3}}
  buildings:
    - {name: oil-store, item: depot-mk-i, at: [0, -6], stock: {refined-oil: 600}}
    - {name: refinery, item: oil-refinery, at: [0, 0], recipe: x-ray-cracking, stock: {hydrogen: 8}}
    - {name: plant, item: thermal-power-plant, at: [-4, 0]}
    - {name: collider, item: miniature-particle-collider, at: [8, -6], recipe: deuterium}
    - {name: rod-maker, item: assembling-machine-mk-iii, at: [7, -11], recipe: deuteron-fuel-rod}
    - {name: rod-parts, item: depot-mk-i, at: [3, -11], stock: {titanium-alloy: 50, super-magnetic-ring: 50}}
    - {name: rod-store, item: depot-mk-i, at: [11, -11]}
    - {item: tesla-tower, at: [4, -1]}
    - {item: tesla-tower, at: [7, -14]}
    - {item: tesla-tower, at: [3, 7]}
  fields: [{count: 49, at: [18, -10]}]
  belts:
    - {name: hydrogen-belt, from: [2, 0], to: [2, -6]}
    - {name: graphite-belt, from: [-2, 1], to: [-2, 8]}
  sorters:
    - {from: oil-store, to: refinery}
    - {from: refinery, to: hydrogen-belt, filter: hydrogen}
    - {from: hydrogen-belt, to: refinery}
    - {from: hydrogen-belt, to: collider}
    - {from: collider, to: rod-maker}
    - {from: rod-parts, to: rod-maker}
    - {from: rod-maker, to: rod-store}
    - {from: refinery, to: graphite-belt, filter: energetic-graphite}
    - {from: graphite-belt, to: plant}

symptom:
  - inspect: refinery
    expect: {isWorking: false, powerServeRatio: 1, "buffers[itemId=energetic-graphite].count": 20}
  - oversee: [deuterium, deuteron-fuel-rod]
    expect:
      production[itemId=deuterium].actualProductionPerMinute: 0
      production[itemId=deuteron-fuel-rod].actualProductionPerMinute: 0
      production[itemId=deuteron-fuel-rod].findings[0].kind: output_blocked
      production[itemId=deuteron-fuel-rod].findings[0].objectId: $refinery
  # It does generate, though it could give 36,000.
  - inspect: plant
    expect: {fuelPowerState.generatedEnergyPerTick: {at_least: 1, at_most: 1000}}

# "The plant burns graphite, so add a plant." That helps only until the new one has taken in its fuel.
misreading:
  - build: {name: second-plant, item: thermal-power-plant, at: [-4, 8]}
  - sorter: {from: graphite-belt, to: second-plant}
  - wait: 7200
  - measure: {item: deuteron-fuel-rod, into: rod-store, ticks: 10800}
    expect: {perMinute: 0}
  - count: {item: energetic-graphite, in: refinery}
    expect: {count: 20}

repair:
  - build: {name: diamond-smelter, item: arc-smelter, at: [0, 6], recipe: diamond}
  - build: {name: diamond-store, item: depot-mk-i, at: [0, 10]}
  - sorter: {from: graphite-belt, to: diamond-smelter}
  - sorter: {from: diamond-smelter, to: diamond-store}

# Long enough for any brief relief to be over.
proof:
  - wait: 9600
  - measure: {item: deuteron-fuel-rod, into: rod-store, ticks: 19200}
    expect: {perMinute: {at_least: 0.75}}
