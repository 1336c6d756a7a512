description: A walk stalls against a tank. Neither a retry nor a restart gets past it.
incident:
  task: Walk to [16, 0], which is x 20.1, y 0, z -199.2.
  cause: {mechanics: "The mecha walks in a straight line. Nothing checks the way, or finds another."}
  repair: {pipe: "Step about 5 m aside, then walk on."}
  without_cause: {"world.buildings[0].at": [8, 6]}

world:
  terrain: generated
  buildings:
    - {item: storage-tank, at: [8, 0]}

set_up:
  - {move: [16, 0], until: accepted, keep: walk}
  - wait: 300

symptom:
  - result: walk
    expect: &stalled
      state: action_failed
      failureKind: position_stalled
      stalledGameTicks: 180
      remainingDistance: {about: 12.7}   # The ground that it covered is kept
      doNotRetrySameTarget: true

# "Try again", and then "restart the game". The save has the mecha where it stuck.
misreading:
  - {move: [16, 0], fails: true, expect: *stalled}
  - save
  - restart
  - resume
  - {move: [16, 0], fails: true, expect: *stalled}

# "Where no entity stands, the way is clear." The landing capsule counts as vegetation.
dead_end:
  - move: [0, 0]
  - {move: [-6, -6], fails: true, expect: {failureKind: position_stalled}}
  - call: list_factory_entities
    expect: {entities: {length: 1}}
  - call: {method: inspect_resource_node, payload: {kind: vegetation, nodeId: 1}}
    expect: {protoId: 9999, distanceFromPlayer: {about: 1.44, within: 0.1}}

repair:
  - move: [6, 5]
  - move: [16, 0]

proof:
  - call: get_player_state
    expect: {position.x: {about: 20.1, within: 2}, position.y: {about: 0, within: 2}}
