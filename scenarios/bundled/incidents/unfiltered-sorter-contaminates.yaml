description: A sorter with no filter puts hydrogen on an oil belt, until the far store has no room for oil.
incident:
  task: Get the plastic plant running again, with no hydrogen in the oil store.
  cause: {mechanics: "Only machines take what they need. The picker has no filter; belts and stores take anything."}
  repair: {pipe: "Build the sorter again with a filter, and take the hydrogen out."}
  without_cause: {"set_up[0].sorter.filter": refined-oil}

world:
  techs: all
  player: {inventory: {sorter-mk-i: 1}}
  buildings:
    - {name: crude-store, item: depot-mk-i, at: [-8, 0], stock: {crude-oil: 600}}
    - {name: refinery, item: oil-refinery, at: [-4, 0], recipe: plasma-refining}
    - {name: mixed-store, item: depot-mk-i, at: [0, 0], stock: {refined-oil: 20}}
    - {name: oil-store, item: depot-mk-i, at: [8, 0], bans: 28}   # Two grids, so it fills soon
    - {name: plastic-plant, item: chemical-plant, at: [8, 4], recipe: plastic}
    - {name: graphite-store, item: depot-mk-i, at: [7, 9], stock: {energetic-graphite: 300}}
    - {name: plastic-store, item: depot-mk-i, at: [10, 9]}
    - {item: satellite-substation, at: [2, -6]}
  fields: [{count: 9, at: [-7, -33]}]
  belts:
    - {name: oil-belt, from: [2, 0], to: [6, 0]}
  sorters:
    - {from: crude-store, to: refinery}
    - {from: refinery, to: mixed-store, item: sorter-mk-ii}
    - {from: oil-belt, to: oil-store}
    - {from: oil-store, to: plastic-plant}
    - {from: graphite-store, to: plastic-plant}
    - {from: plastic-plant, to: plastic-store}

# The new sorter sets to work at once, and at first it picks the right item.
set_up:
  - sorter: {name: picker, from: mixed-store, to: oil-belt}
  - wait: 200
  - stock: [picker, oil-belt, oil-store]
    expect: {items: {length: 1}, "items[0].itemId": refined-oil}
  - wait: 14400

symptom:
  - oversee: plastic
    expect:
      production[0].actualProductionPerMinute: 0
      production[0].findings[0].kind: material_shortage
      production[0].findings[0].upstreamPath[-1].itemId: refined-oil
  - inspect: oil-store
    expect: {"buffers[0].itemId": hydrogen, "buffers[1].itemId": hydrogen, "buffers[itemId=refined-oil]": null}

# "The line is pure, so the oil has run out." There is plenty at the source, and hydrogen on the belt.
misreading:
  - count: {item: refined-oil, in: mixed-store}
    expect: {count: {at_least: 20}}
  - stock: oil-belt
    expect: {"items[itemId=hydrogen].count": {at_least: 1}}

repair:
  - dismantle: picker
  - sorter: {from: mixed-store, to: oil-belt, filter: refined-oil}
  - transfer: {item: hydrogen, count: 21, from: oil-store}
  # And what was still on the belt.
  - wait: 1800
  - transfer: {item: hydrogen, count: 3, from: oil-store}

proof:
  - wait: 1200
  - measure: {item: plastic, into: plastic-store, ticks: 7200}
    expect: {perMinute: {at_least: 14}}
  - count: {item: hydrogen, in: oil-store}
    expect: {count: 0}
