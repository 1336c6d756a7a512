description: Titanium stays in a station whose port has no slot selected, and in another that does not supply it.
incident:
  task: Keep the crystal maker at its 15 a minute, on the titanium in the two stations.
  cause: {mechanics: "A port's selector counts from 1, so 0 is none. Behind that, the supply slot's logic is None."}
  repair: {pipe: "Select the slot for the port, and set the other station's slot to Supply."}
  without_cause:
    world.belts[name=titanium-belt].filter: titanium-ingot
    world.buildings[name=supply-station].slots[0].local: supply

world:
  warm_up: 1200
  techs: [planetary-logistics-system, high-strength-crystal, titanium-smelting]
  buildings:
    - name: supply-station
      item: planetary-logistics-station
      at: [-16, 0]
      slots: [{item: titanium-ingot, local: none, count: 1000, max: 1000}]
    - name: demand-station
      item: planetary-logistics-station
      at: [0, 0]
      drones: 2
      slots: [{item: titanium-ingot, local: demand, count: 100, max: 100}]
    - {name: crystal-maker, item: assembling-machine-mk-ii, at: [8, 2], recipe: titanium-crystal}
    - {name: organic-store, item: depot-mk-i, at: [8, 6], stock: {organic-crystal: 200}}
    - {name: crystal-store, item: depot-mk-i, at: [12, 2]}
    - {item: satellite-substation, at: [-2, -8]}
  fields: [{count: 12, at: [-11, -35]}]
  belts:
    - {name: titanium-belt, from: demand-station, to: [8, 0]}
  sorters:
    - {from: titanium-belt, to: crystal-maker}
    - {from: organic-store, to: crystal-maker}
    - {from: crystal-maker, to: crystal-store}

symptom:
  - stock: [titanium-belt, crystal-maker]
    expect: {"items[itemId=titanium-ingot]": null}
  - inspect: demand-station
    expect:
      logisticsStation.storageSlots[0].count: 100
      logisticsStation.beltSlots[direction=Output].storageIndex: 0

# "The port reads 0, and the titanium is in slot 0, so it is on its way." Nothing leaves.
misreading:
  - wait: 1800
  - inspect: demand-station
    expect: {"logisticsStation.storageSlots[0].count": 100}

repair:
  - station_output: {station: demand-station, item: titanium-ingot, onto: titanium-belt}
  - inspect: demand-station
    expect: {"logisticsStation.beltSlots[direction=Output].storageIndex": 1}
  # Those 100 make 33 crystals. What follows is no plain shortage: the 1,000 next door are not on offer.
  - wait: 10800
  - count: {item: titanium-crystal, in: crystal-store}
    expect: {count: 33}
  - oversee: titanium-crystal
    expect:
      logistics.storedItemCount: 1000
      production[0].findings[0].kind: logistics_blocked
      production[0].findings[0].confidence: confirmed
      production[0].findings[0].evidence[metric=logistics_configured].textValue: "false"
  - station_slot: {station: supply-station, item: titanium-ingot, maximum: 1000, local: supply}

# For longer than the first 100 would last.
proof:
  - wait: 1800
  - measure: {item: titanium-crystal, into: crystal-store, ticks: 14400}
    expect: {perMinute: {about: 15, within: 0.5}}
