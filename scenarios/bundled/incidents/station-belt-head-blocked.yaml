description: Silicon that a station has no room for blocks the belt which it shares with titanium.
incident:
  task: Get titanium ore to the smelter on the home planet.
  cause: {mechanics: "The silicon slot is full, so silicon waits at the head of the shared belt and blocks the rest."}
  repair: {pipe: Give the titanium a belt of its own into the station.}
  without_cause: {"world.planets[0].belts[name=titanium-spur].to": station}

world:
  warm_up: 3600
  techs: [interstellar-logistics-system, electromagnetic-matrix]
  player: {planet: 102, at: [0, 6], inventory: {conveyor-belt-mk-i: 20, sorter-mk-i: 1}}
  buildings:
    - name: home-station
      item: interstellar-logistics-station
      at: [0, 10]
      slots: [{item: titanium-ore, remote: demand, max: 1000}]
    - {name: smelter, item: arc-smelter, at: [8, 12], recipe: titanium-ingot}
    - {item: tesla-tower, at: [5, 6]}
  fields: [{count: 2, at: [10, 2]}]
  belts:
    - {name: home-belt, from: home-station, to: [8, 10], filter: titanium-ore}
  sorters:
    - {from: home-belt, to: smelter}
  planets:
    - id: 102
      veins:
        - {name: silicon, item: silicon-ore, at: [-18, 0]}
        - {name: titanium, item: titanium-ore, at: [-7, -12]}
      buildings:
        - name: station
          item: interstellar-logistics-station
          at: [0, 0]
          vessels: 1
          charge_mw: 30
          slots:
            - {item: silicon-ore, remote: supply, count: 80, max: 100}
            - {item: titanium-ore, remote: supply, max: 1000}
        - {name: silicon-miner, item: mining-machine, at: [-14, 0], yaw: 90, mines: silicon}
        - {name: titanium-miner, item: mining-machine, at: [-7, -8], mines: titanium}
        - {item: tesla-tower, at: [-10, -4]}
        - {item: tesla-tower, at: [-4, 4]}
      fields: [{count: 12, at: [-13, 12]}]
      belts:
        - {name: shared-belt, from: silicon-miner, to: station}
        - {name: titanium-spur, from: titanium-miner, to: shared-belt}

symptom:
  - inspect: titanium-miner
    expect: {"buffers[0].count": 50, powerServeRatio: 1}
  - call: {method: get_overseer_production, payload: {itemIds: [1004, 1106]}}
    expect:
      planets[planetId=102].production[itemId=titanium-ore].findings[0].kind: output_blocked
      planets[planetId=104].production[itemId=titanium-ingot].findings[0].kind: material_shortage
  - inspect: station
    expect:
      logisticsStation.storageSlots[itemId=silicon-ore].count: 100
      logisticsStation.storageSlots[itemId=titanium-ore].count: 20
      logisticsStation.storageSlots[itemId=titanium-ore].remoteOrder: 0
      logisticsStation.idleVesselCount: 1
  - inspect: shared-belt
    expect: {beltCargo.rearPickup.itemId: silicon-ore}

# "The miner is at fault, or the vessel." With more room for silicon, some titanium gets in. Then it jams again.
misreading:
  - station_slot: {station: station, item: silicon-ore, maximum: 200, remote: supply}
  - wait: 4800
  - inspect: station
    expect: {"logisticsStation.storageSlots[itemId=titanium-ore].count": {at_least: 21, at_most: 50}}
  - oversee: titanium-ore
    expect: {"production[0].findings[0].kind": output_blocked, logistics.workingVesselCount: 0}

repair:
  - belt: {name: titanium-belt, from: [-6, -4], to: station}
  - sorter: {from: titanium-spur, to: titanium-belt}

# Even with the silicon slot full, a vessel's load of 200 is mined and flown home.
proof:
  - station_slot: {station: station, item: silicon-ore, maximum: 100, local: supply, remote: supply}
  - wait: 18000
  - call: {method: get_overseer_production, payload: {itemIds: [1004, 1106]}}
    expect:
      planets[planetId=102].production[itemId=titanium-ore].producedCount: {at_least: 1}
      planets[planetId=104].production[itemId=titanium-ingot].actualProductionPerMinute: 30
