description: A vessel leaves, and for half a minute its station's recharge takes the power of six labs.
incident:
  task: See to it that a vessel can leave without a brownout.
  cause: {mechanics: "A station pays for a trip from its store, and recharges in proportion to its charging limit."}
  repair: {pipe: "Lower the limit to 30 MW, or add generators."}
  without_cause: {"world.buildings[name=station].charge_mw": 30}

world:
  techs: [interstellar-logistics-system, information-matrix, vertical-construction-3]
  player: {inventory: {interstellar-logistics-vessel: 3}}
  buildings:
    - name: station
      item: interstellar-logistics-station
      at: [-8, 0]
      charge_mw: 150
      slots: [{item: titanium-ore, remote: demand}]
    - {name: parts-store, item: depot-mk-i, at: [-1, 0], stock: {processor: 2000, particle-broadband: 1000}}
    - name: labs
      item: matrix-lab
      at: [4, 0]
      stack: 6
      recipe: information-matrix
      stock: {processor: 6, particle-broadband: 6}
    - {name: matrix-store, item: depot-mk-i, at: [9, 0]}
    - {item: tesla-tower, at: [-8, 6]}
    - {item: tesla-tower, at: [4, 4]}
  fields: [{count: 23, at: [-53, -10]}]
  sorters:
    - {from: parts-store, to: labs, item: sorter-mk-iii}
    - {from: labs, to: matrix-store}
  planets:
    - id: 102
      buildings:
        - item: interstellar-logistics-station
          at: [0, 0]
          slots: [{item: titanium-ore, remote: supply, count: 2000}]

# The limit is no load: a full station asks for 60 kW, and 6.9 MW of wind serve everything.
set_up:
  - wait: 1100
  - inspect: station
    expect: {logisticsStation.requestedChargePowerWatts: 60000, powerServeRatio: 1}
  - &departure {fleet: {station: station, item: interstellar-logistics-vessel, count: 1}}
  - wait: 40

symptom:
  - inspect: station
    expect:
      powerServeRatio: {about: 0.58, within: 0.01}
      logisticsStation.requestedChargePowerWatts: {about: 9100000}
      logisticsStation.maximumChargePowerWatts: 150000000
  - oversee: information-matrix
    eventually: 1200
    expect:
      power.totalEnergyCapacity: 115000
      production[0].findingCount: 6
      production[0].findings[5].kind: insufficient_power

# "A minute later all is well, so trips are free." A slow poll only misses it, and the next trip does the same.
misreading:
  - wait: 2400
  - oversee: information-matrix
    expect: {power.minimumConsumerRatio: 1, "production[0].findings": []}
  - *departure
  - wait: 40
  - call: get_power_summary
    expect: {"networks[0].consumerRatio": {at_most: 0.6}}

repair:
  - station_charge: {station: station, watts: 30000000}

proof:
  - wait: 4800
  - *departure
  - sample:
      ticks: 1200
      steps:
        - every: 100
          inspect: station
          expect: {powerServeRatio: 1}
          expect_last: {logisticsStation.workingVesselCount: {at_least: 2}}
