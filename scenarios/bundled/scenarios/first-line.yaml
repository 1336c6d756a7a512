description: From the main menu to a running iron line, with nothing granted.
session: menu
steps:
  - new_game: {seed: 7}
  - call: get_player_state
    expect: {inventory: {length: 0}}

  # The landing capsule holds a few ingots and the only fuel. The rest is mined by hand.
  - harvest: landing-capsule
  - refuel: hydrogen-fuel-rod
  - gather: {stone: 4, copper-ore: 13, iron-ore: 54}

  # Three technologies, paid for with handmade parts. Their rewards are most of the line.
  - craft: {magnetic-coil: 20, circuit-board: 20, gear: 10}
  - research: electromagnetism
  - research: automatic-metallurgy
  - research: basic-logistics-system
  - craft: {wind-turbine: 2, depot-mk-i: 1}

  # Ore goes from the miner along a belt to a smelter, and ingots from there into a depot.
  - build: {name: miner, item: mining-machine, mines: iron-ore, at: [-18, 1], yaw: 90}
  - belt: {name: feed, from: miner, to: {from: miner, east: 9}}
  - build: {name: smelter, item: arc-smelter, at: {from: feed, east: -1, north: 2}, recipe: iron-ingot}
  - build: {name: depot, item: depot-mk-i, at: {from: smelter, east: 4}}
  - sorter: {from: feed, to: smelter}
  - sorter: {from: smelter, to: depot}   # Over two cells, a sorter carries only 45 a minute,
  - sorter: {from: smelter, to: depot}   # so it takes two to keep up.

  # Nothing moves without power.
  - measure: {item: iron-ingot, into: depot, ticks: 600}
    expect: {perMinute: 0}

  # Three turbines give 900 kW. At full tilt the miner asks 420, the smelter 360 and each sorter 18.
  - build: {item: wind-turbine, at: {from: miner, east: 1, north: -4}}
  - build: {item: wind-turbine, at: {from: miner, east: 10, north: -4}}
  - build: {item: wind-turbine, at: {from: smelter, north: 5}}
  - build: {item: tesla-tower, at: {from: depot, north: -3}}
  - call: get_power_summary
    expect:
      networks: {length: 1}
      networks[0].energyCapacity: 15000   # joules a tick
      networks[0].consumerRatio: 1

  # An ingot takes 60 ticks in a smelter of speed 1, so 3,600 ticks make 60.
  - count: {item: iron-ingot, in: depot}
    expect: {count: {at_least: 5}}
    eventually: 1200
  - measure: {item: iron-ingot, into: depot, ticks: 18000}
    expect: {perMinute: {about: 60, within: 1%}}

  - transfer: {item: iron-ingot, count: 100, from: depot}
  - count: {item: iron-ingot}
    expect: {count: 100}
  - save
