description: A pause in polling costs Governor's validation all its ticks, as do one low window and a restart.
incident:
  task: Have Governor see the locked target of 62 ingots a minute hold for 36,000 ticks.
  cause: {client: It looked away for longer than one window. Only unbroken game ticks count.}
  repair: {pipe: "Begin again, paced by the game's tick, with windows that overlap."}
  without_cause: {"set_up[-1].wait": 3000}

world:
  warm_up: 3600
  techs: all
  player: {inventory: {sorter-mk-ii: 1}}
  buildings:
    - {name: ore-store, item: depot-mk-i, at: [0, 4], stock: {iron-ore: 3000}}
    - {name: smelter, item: arc-smelter, at: [5, 4], recipe: iron-ingot}
    - {name: ingot-store, item: depot-mk-i, at: [9, 4]}
  fields: [{count: 2, at: [-2, 0]}]
  sorters:
    - {name: loader, from: ore-store, to: smelter}
    - {from: smelter, to: ingot-store, item: sorter-mk-ii}

# A baseline of 30 is locked, the line is raised to 60, and three minutes are counted.
set_up:
  - sample:
      ticks: 10800
      steps: [{every: 3600, propose: {item: iron-ingot, rate: 62, line: smelter, period: 3600}, keep: proposal}]
  - verify
  - upgrade: {object: loader, to: sorter-mk-ii}
  - sample:
      ticks: 10800
      steps: [{every: 3600, verify: {}, expect_last: {throughputValidation.observedContiguousGameTicks: 10800}}]
  - wait: 4200

# The new window is not added to the old ones.
symptom:
  - verify:
    expect:
      throughputValidation.resetReason: unobserved_game_tick_gap
      throughputValidation.observedContiguousGameTicks: 3600

# "Ten minutes on the clock will do." Wall time adds nothing.
misreading:
  - skip: 600
  - verify:
    expect: {throughputValidation.observedContiguousGameTicks: 3600}
  # "One low window will average out." Five seconds without ore make it 55, and the count is 0.
  - sorter_filter: {sorter: loader, item: stone}
    eventually: 60
  - wait: 300
  - sorter_filter: {sorter: loader}
  - wait: 3000
  - verify:
    expect:
      supply[itemId=iron-ingot].actualProductionPerMinute: 55
      throughputValidation.resetReason: measured_rate_outside_declared_tolerance
      throughputValidation.observedContiguousGameTicks: 0
  # "The count is saved with the game." Only the declaration is.
  - wait: 3600
  - verify:
    expect: {throughputValidation.observedContiguousGameTicks: 3600}
  - save
  - restart
  - resume
  - verify:
    expect: {throughputValidation.observedContiguousGameTicks: 0}

# The last reason stays while the count goes up. It is no new failure.
repair:
  - sample:
      ticks: 39000
      steps: [{every: 3000, verify: {}, expect: {throughputValidation.resetReason: protected_resume_observation_reset}}]

proof:
  - told: get_governor_plan
    expect:
      throughputValidation.state: throughput_target_observed
      throughputValidation.observedContiguousGameTicks: {at_least: 36000}
