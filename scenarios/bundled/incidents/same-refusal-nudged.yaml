description: A refused belt is tried again a cell aside. The message changes each time, and the problem does not.
incident:
  task: Carry gears from the depot at [-2, 4] to the one at [12, 4], with no more than two sites refused.
  cause: {mechanics: An old belt lies across every path on the ground. Only the piece that is named differs.}
  repair: {pipe: "Count refusals by kind, stop at two and redesign: end short of the old belt, and cross it by sorter."}
  without_cause: {"world.belts[name=old].to": [5, 2]}

world:
  techs: all
  player: {inventory: {conveyor-belt-mk-i: 30, sorter-mk-i: 4}}
  buildings:
    - {name: source, item: depot-mk-i, at: [-2, 4], stock: {gear: 200}}
    - {name: sink, item: depot-mk-i, at: [12, 4]}
    - {item: wind-turbine, at: [1, 8]}
    - {item: wind-turbine, at: [10, 8]}
  belts:
    - {name: old, from: [5, -10], to: [5, 20]}

symptom:
  - belt: {from: [0, 4], to: [10, 4]}
    refused: BUILD_LOCATION_INVALID
    expect: {message: belt_path_existing_overlap at point 5 (object 19)}
  - belt: {from: [0, 5], to: [10, 5]}
    refused: BUILD_LOCATION_INVALID
    expect: {message: belt_path_existing_overlap at point 5 (object 20)}
  - call: get_session_state
    expect: {revision: 1}

# "A new message is a new problem, so this is progress."
dead_end:
  - belt: {from: [0, 3], to: [10, 3]}
    refused: BUILD_LOCATION_INVALID
    expect: {message: belt_path_existing_overlap at point 5 (object 18)}
  - belt: {from: [1, 2], to: [9, 2]}
    refused: BUILD_LOCATION_INVALID
    expect: {message: belt_path_existing_overlap at point 4 (object 17)}

repair:
  - belt: {name: near, from: [0, 4], to: [4, 4]}
  - belt: {name: far, from: [6, 4], to: [10, 4]}
  - sorter: {from: source, to: near}
  - sorter: {from: near, to: far}
  - sorter: {from: far, to: sink}

proof:
  - ledger:
    expect: {refusals.BUILD_LOCATION_INVALID: {at_most: 2}}
  - wait: 600
  - measure: {item: gear, into: sink, ticks: 600}
    expect: {perMinute: {at_least: 24}}
