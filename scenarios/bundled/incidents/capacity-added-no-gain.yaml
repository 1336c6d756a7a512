description: Smelters that want 120 ore a minute get 30 through three sorters in series, and more smelters gain nothing.
incident:
  task: Raise the line from 15 high-purity silicon a minute to 40 or more.
  cause: {mechanics: The slowest sorter of a series sets its rate. A Mk.I carries 30 a minute over three cells.}
  repair: {pipe: "Upgrade or double every sorter of the series, and measure again."}
  without_cause:
    world.sorters[name=first-sorter].item: sorter-mk-iii
    world.sorters[name=slowest-sorter].item: sorter-mk-iii
    world.sorters[name=last-sorter].item: sorter-mk-iii

world:
  warm_up: 7200
  techs: [vein-utilization-1, smelting-purification, upgraded-logistics-system]
  player: {inventory: {arc-smelter: 1, sorter-mk-i: 2, sorter-mk-ii: 4}}
  veins:
    - {name: ore, item: silicon-ore, at: [-11, 0], count: 4}
  buildings:
    - {name: miner, item: mining-machine, at: [-7, 0], yaw: 90, mines: ore}
    - {name: ore-store, item: depot-mk-i, at: [0, 0], stock: {silicon-ore: 3000}}
    - {name: smelter-1, item: arc-smelter, at: [10, 7], recipe: high-purity-silicon}
    - {name: smelter-2, item: arc-smelter, at: [10, 10], recipe: high-purity-silicon}
    - {name: silicon-store, item: depot-mk-i, at: [14, 13]}
    - {item: satellite-substation, at: [0, 7]}
  fields: [{count: 9, at: [-9, -26]}]
  belts:
    - {name: ore-belt, from: miner, to: [-2, 0]}
    - {name: first-belt, from: [3, 0], to: [3, 3]}
    - {name: second-belt, from: [6, 2], to: [6, 5]}
    - {name: feed, from: [8, 5], to: [8, 13]}
    - {name: silicon-belt, from: [12, 7], to: [12, 13]}
  sorters:
    - {from: ore-belt, to: ore-store, item: sorter-mk-ii}
    # Three in series, over two, three and two cells: 45, 30 and 45 a minute.
    - {name: first-sorter, from: ore-store, to: first-belt}
    - {name: slowest-sorter, from: first-belt, to: second-belt}
    - {name: last-sorter, from: second-belt, to: feed}
    - {from: feed, to: smelter-1}
    - {from: feed, to: smelter-2}
    - {from: smelter-1, to: silicon-belt}
    - {from: smelter-2, to: silicon-belt}
    - {from: silicon-belt, to: silicon-store}

symptom:
  - oversee: [silicon-ore, high-purity-silicon]
    expect:
      production[itemId=silicon-ore].actualProductionPerMinute: 30
      production[itemId=silicon-ore].theoreticalProductionPerMinute: {about: 132}
      production[itemId=silicon-ore].findings: []
      production[itemId=high-purity-silicon].findings: []
  - count: {item: silicon-ore, in: ore-store}
    expect: {count: {at_least: 2999}}

# "More machines make more." A third smelter raises only the theoretical rate.
misreading:
  - build: {name: smelter-3, item: arc-smelter, at: [10, 13], recipe: high-purity-silicon}
  - sorter: {from: feed, to: smelter-3}
  - sorter: {from: smelter-3, to: silicon-belt}
  - wait: 1200
  - oversee: [silicon-ore, high-purity-silicon]
    expect:
      production[itemId=high-purity-silicon].theoreticalProductionPerMinute: 90
      production[itemId=silicon-ore].actualProductionPerMinute: 30
  # "Then one sorter of twice the speed makes twice as much." The next slowest rules, with 45 ore.
  - upgrade: {object: slowest-sorter, to: sorter-mk-ii}
  - wait: 1200
  - measure: {item: high-purity-silicon, into: silicon-store, ticks: 7200}
    expect: {perMinute: {about: 22.5, within: 0.5}}

# Now every link carries at least 90.
repair:
  - upgrade: {object: first-sorter, to: sorter-mk-ii}
  - upgrade: {object: last-sorter, to: sorter-mk-ii}
  - sorter: {from: first-belt, to: second-belt, item: sorter-mk-ii}

proof:
  - wait: 1200
  - measure: {item: high-purity-silicon, into: silicon-store}
    expect: {perMinute: {at_least: 40}}
