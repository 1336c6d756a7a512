description: Both buildings were accepted, but no sorter joins them. It is too far, too close or too skew.
incident:
  task: Get coal from the depot at [3, 8] into the thermal plant.
  cause: {mechanics: "A sorter needs two slots that face each other, one to three cells apart. Near is not enough."}
  repair: {pipe: "Keep what stands, and lay a short belt in line with the slots, with a sorter at each end."}
  without_cause: {"world.buildings[name=bunker].at": [5, 8]}

world:
  techs: all
  player: {inventory: {sorter-mk-i: 2, sorter-mk-iii: 1, conveyor-belt-mk-i: 10}}
  buildings:
    - {name: bunker, item: depot-mk-i, at: [3, 8], stock: {coal: 100}}   # 8.8 m from the plant
    - {name: plant, item: thermal-power-plant, at: [10, 8]}
    - {name: collider, item: miniature-particle-collider, at: [-20, 8]}
    - {name: hard-by, item: depot-mk-i, at: [-20, 4]}
    - {item: wind-turbine, at: [3, 15]}
    - {item: tesla-tower, at: [5, 4]}
  belts:
    - {name: aslant, from: [-3, 12], to: [0, 12]}

symptom:
  - sorter: {from: bunker, to: plant}
    refused: BUILD_CONNECTION_INVALID
    expect: {retryable: true, message: {contains: lastNativeRejection=TooFar}}
  - sorter: {from: hard-by, to: collider}
    refused: BUILD_CONNECTION_INVALID
    expect: {message: {contains: lastNativeRejection=TooClose}}
  - sorter: {from: aslant, to: bunker}
    refused: BUILD_CONNECTION_INVALID
    expect: {message: {contains: "nativeChecks=0, lastNativeRejection=none, lastPreNativeRejection=TooSkew"}}

# "They are near, so a better sorter will reach." Every grade has the same limits.
misreading:
  - sorter: {from: bunker, to: plant, item: sorter-mk-iii}
    refused: BUILD_CONNECTION_INVALID
    expect: {message: {contains: TooFar}}

repair:
  - belt: {name: link, from: [5, 8], to: [7, 8]}
  - sorter: {from: bunker, to: link}
  - sorter: {from: link, to: plant}

proof:
  - inspect: plant
    expect: {"buffers[itemId=coal].count": {at_least: 1}}
    eventually: 600
