description: A walk completes in a lake. The mecha drifts, loses energy, and every prepare is stale.
incident:
  task: Get back on land. The walk began at x 0, y 0, z -200.2.
  cause: {mechanics: "A walk completes by distance alone. Afloat, the mecha never rests, so its hash keeps changing."}
  repair: {pipe: "Read, prepare and commit a walk to known land with no pause, as often as it takes."}
  without_cause: {world.lakes: null}

world:
  terrain: flat
  lakes: [{at: [12, 0], radius: 6}]

set_up:
  - {call: get_player_state, keep: ashore}
  - {move: [12, 0], until: prepared, keep: plan}
  - {commit: plan, keep: walk}
  - wait: 120

symptom:
  - result: walk
    expect: {state: completed}
  - call: get_player_state
    expect: &afloat {movementState: Drift, speed: {at_least: 0.1, at_most: 0.2}}
    keep: seen
  - wait: 15
  - call: &walk_back
      method: prepare_move
      payload: {target: $ashore.position, expectedPlayerStateHash: $seen.stateHash}
    refused: STALE_STATE

# "It has arrived, and is settling." Ten seconds later it is the same, less 7 MJ.
misreading:
  - wait: 600
  - call: get_player_state
    expect: {<<: *afloat, coreEnergy: {at_most: $seen.coreEnergy, is_not: $seen.coreEnergy}}
    keep: seen
  - wait: 15
  - {call: *walk_back, refused: STALE_STATE}

repair:
  - move: [0, 0]
  # The plan gives warning of such a walk.
  - {move: [12, 0], until: prepared, expect: {surfacePreview.shoreRisk: detected}}

proof:
  - wait: 120
  - call: get_player_state
    expect: {movementState: Walk, speed: 0}
