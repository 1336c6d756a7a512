description: A smelter has full power and gets no ore, because its sorter picks up outside the pole's cover.
incident:
  task: Get the smelter to make ingots.
  cause: {mechanics: A sorter needs a pole's cover at its own pick-up point. The machine's cover does not count.}
  repair: {pipe: Build one more pole near that point.}
  without_cause: {"world.buildings[name=pole].at": [3, 4]}

world:
  techs: all
  terrain: flat
  player: {at: [0, -6], inventory: {sorter-mk-i: 1, tesla-tower: 1, iron-ore: 50}}
  buildings:
    - {name: ore, item: depot-mk-i, at: [0, 0], stock: {iron-ore: 200}}
    - {name: smelter, item: arc-smelter, at: [5, 0], recipe: iron-ingot}
    - {name: ingots, item: depot-mk-i, at: [9, 0]}
    - {name: pole, item: tesla-tower, at: [11, 4]}
    - {item: wind-turbine, at: [14, 12]}
    - {item: wind-turbine, at: [5, 14]}
  sorters:
    - {from: smelter, to: ingots}

set_up:
  - sorter: {name: loader, from: ore, to: smelter}
  - wait: 300

symptom:
  - inspect: smelter
    expect: {powerServeRatio: 1, isWorking: false}
  - inspect: loader
    expect: {powerNetworkId: 0, powerServeRatio: null, inserterStage: Picking}

# "The smelter has power, so it must be short of ore." More ore changes nothing.
misreading:
  - transfer: {item: iron-ore, count: 50, to: ore}
  - measure: {item: iron-ingot, into: ingots, ticks: 600}
    expect: {perMinute: 0}

repair:
  - build: {item: tesla-tower, at: [2, 4]}

proof:
  - wait: 300
  - measure: {item: iron-ingot, into: ingots, ticks: 1200}
    expect: {perMinute: {at_least: 24}}
