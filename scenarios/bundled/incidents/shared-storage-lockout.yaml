description: Deuterium takes every grid of the depot through which its own hydrogen has to pass.
incident:
  task: Get the collider to make deuterium again, and to go on making it.
  cause: {mechanics: "A depot has room by grid and item. With deuterium in all 30 grids, no hydrogen gets in."}
  repair: {pipe: "Lock the occupied grids, empty one and reserve it for hydrogen, and give the deuterium a consumer."}
  without_cause: {"world.buildings[name=shared-store].stock": {}}

world:
  warm_up: 25200
  techs: all
  player: {inventory: {hydrogen: 1, assembling-machine-mk-i: 1, depot-mk-i: 1, sorter-mk-i: 3}}
  buildings:
    - {name: oil-store, item: depot-mk-i, at: [0, -6], stock: {refined-oil: 600}}
    - {name: refinery, item: oil-refinery, at: [0, 0], recipe: x-ray-cracking, stock: {hydrogen: 8}}
    - {name: graphite-store, item: depot-mk-i, at: [-4, 0]}
    - {name: shared-store, item: depot-mk-i, at: [4, -4], stock: {deuterium: 585}}
    - {name: collider, item: miniature-particle-collider, at: [11, -4], recipe: deuterium}
    - {name: rod-parts, item: depot-mk-i, at: [4, -12], stock: {titanium-alloy: 50, super-magnetic-ring: 50}}
    - {item: satellite-substation, at: [8, 4]}
  fields: [{count: 49, at: [21, -10]}]
  belts:
    - {name: hydrogen-belt, from: [2, 0], to: [2, -4]}
  sorters:
    - {from: oil-store, to: refinery}
    - {from: refinery, to: graphite-store, filter: energetic-graphite}
    - {from: refinery, to: hydrogen-belt, filter: hydrogen}
    - {from: hydrogen-belt, to: refinery}
    - {name: inlet, from: hydrogen-belt, to: shared-store}
    - {from: shared-store, to: collider}
    - {name: return-sorter, from: collider, to: shared-store}

symptom:
  - inspect: inlet
    expect: {inserterStage: Inserting, "buffers[0].itemId": hydrogen}
  - oversee: deuterium
    expect:
      production[0].actualProductionPerMinute: 0
      production[0].findings[0].kind: output_blocked
      production[0].findings[0].objectId: $refinery
  - inspect: shared-store
    expect: {buffers: {length: 30}, "buffers[-1].count": 5, "buffers[itemId=hydrogen]": null}

# "A blocked refinery again, so the graphite needs a consumer." It has no graphite. The hydrogen cannot leave.
misreading:
  - inspect: refinery
    expect:
      buffers[itemId=energetic-graphite].count: 0
      buffers[-2].itemId: hydrogen
      buffers[-2].count: {at_least: 58, at_most: 60}
  # "585 of 600 leaves 15 free places." They take deuterium only.
  - transfer: {item: hydrogen, count: 1, to: shared-store}
    refused: INVENTORY_FULL

repair:
  - grids: {depot: shared-store, locked: true}
  - transfer: {item: deuterium, count: 20, from: shared-store}
  - grids: {depot: shared-store, reserve: hydrogen}
  - build: {name: rod-maker, item: assembling-machine-mk-i, at: [4, -8], recipe: deuteron-fuel-rod}
  - build: {name: rod-store, item: depot-mk-i, at: [8, -8]}
  - sorter: {from: rod-maker, to: rod-store}
  - sorter: {from: rod-parts, to: rod-maker}
  - sorter: {from: shared-store, to: rod-maker}

# The store is not filling up again. Once the backlog has gone, the refinery's 15 hydrogen a minute are 7.5 deuterium.
proof:
  - measure: {item: deuterium, into: shared-store, ticks: 14400}
    expect: {perMinute: {at_most: 2}}
  - sample:
      ticks: 6600
      steps: [{every: 600, tally: deuterium, expect_last: {"production[0].perMinute": {at_least: 7.5}}}]
