description: A perfectly even line reads 36, 42 and 36 in short windows, and Governor calls it unstable.
incident:
  task: Get a true baseline for the smelter's ingots from Governor.
  cause: {mechanics: "In 600 ticks one item is 6 a minute, which is more than the tolerance allows at this rate."}
  repair: {pipe: Declare windows of 3600 ticks from the start.}
  without_cause: {"world.techs[0]": vein-utilization-2}   # 36 a minute: six in every window

world:
  warm_up: 2400
  # One vein, mined 30% faster: a perfectly even 39 a minute.
  techs: [vein-utilization-3, automatic-metallurgy]
  veins:
    - {name: ore, item: iron-ore, at: [-10, 0], count: 1}
  buildings:
    - {name: miner, item: mining-machine, at: [-6, 0], yaw: 90, mines: ore}
    - {name: smelter, item: arc-smelter, at: [0, 2], recipe: iron-ingot}
    - {name: store, item: depot-mk-i, at: [4, 2]}
    - {item: tesla-tower, at: [-2, -3]}
  fields: [{count: 3, at: [-11, -8], columns: 3}]
  belts:
    - {name: feed, from: miner, to: [0, 0]}
  sorters:
    - {from: feed, to: smelter}
    - {from: smelter, to: store}

set_up:
  - sample:
      ticks: 1800
      steps: [{every: 600, propose: &short {item: iron-ingot, rate: 78, line: smelter, period: 600}}]

symptom:
  - propose: *short
    expect:
      baseline.state: unstable
      baseline.minimumPerMinute: 36
      baseline.maximumPerMinute: 42
      baseline.productionPerMinute: 38

# "The line is unsteady, so sample until it passes." It passes with a wrong figure, and then fails again.
misreading:
  - wait: 600
  - propose: *short
    expect: {baseline.state: ready, baseline.productionPerMinute: 40}
  - wait: 600
  - propose: *short
    expect: {baseline.state: unstable}

repair:
  - sample:
      ticks: 10800
      steps: [{every: 3600, propose: {<<: *short, period: 3600}}]

proof:
  - told: get_governor_plan
    expect: {baseline.state: ready, baseline.minimumPerMinute: 39, baseline.maximumPerMinute: 39}
