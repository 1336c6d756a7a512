description: A new pole reports no network, and one of the two networks that it joined seems to be gone.
incident:
  task: Find out from the power summary whether the new pole works, and build no other if it does.
  cause: {mechanics: "Only consumers and generators report a network, and two networks that merge keep one id."}
  repair: {reading: "Compare the members of the networks, not their ids."}
  without_cause: {"set_up[1].build.at": [-8, 4]}

world:
  warm_up: 60
  techs: all
  player: {inventory: {tesla-tower: 2}}
  buildings:
    - {name: west-turbine, item: wind-turbine, at: [-14, 4]}
    - {name: west-smelter, item: arc-smelter, at: [-14, 0], recipe: iron-ingot, stock: {iron-ore: 50}}
    - {name: far-turbine, item: wind-turbine, at: [0, 40]}
    - {name: east-turbine, item: wind-turbine, at: [14, 4]}
    - {item: wind-turbine, at: [23, 4]}

set_up:
  - call: get_power_summary
    keep: before
    expect:
      networks: {length: 3}
      networks[networkId=1].consumerRatio: {about: 0.83}
      networks[networkId=3].generatorCount: 2
  - build: {name: pole, item: tesla-tower, at: [0, 4]}

symptom:
  - inspect: pole
    expect: {powerNetworkId: null, powerServeRatio: null}
  - call: get_power_summary
    expect: {"networks[networkId=1]": null}

# "The pole has no power, so the build failed." A second one reads just the same.
dead_end:
  - build: {name: second-pole, item: tesla-tower, at: [0, 8]}
  - inspect: second-pole
    expect: {powerNetworkId: null}

# Network 3 has its own members, those of network 1, and the pole.
repair:
  - inspect: west-smelter
    expect: {powerNetworkId: 3, powerServeRatio: 1}
  - call: get_power_summary

proof:
  - told: get_power_summary
    expect:
      networks: {length: 2}
      networks[networkId=3].nodeCount: 4
      networks[networkId=3].generatorCount: 3
      networks[networkId=3].consumerCount: 1
  - count: {item: tesla-tower}
    expect: {count: 1}
