description: A walk is accepted with 0.2 MJ in the core and no fuel, and fails as if something were in the way.
incident:
  task: Walk to [20, 0], which is x 25.1, y 0, z -198.6.
  cause: {mechanics: Prepare does not look at energy. A walk fails after 600 ticks without any.}
  repair: {pipe: "Refuel. With no fuel, wait for the core's own 80 kW and walk to a wireless tower."}
  without_cause: {world.player.energy: null}

world:
  player: {energy: 200000, inventory: {coal: 20}}
  buildings:
    - {item: tesla-tower, at: [8, 3]}
    - {item: wind-turbine, at: [8, 8]}

set_up:
  - {move: [20, 0], until: accepted, keep: walk}
  - wait: 630

symptom:
  - result: walk
    expect: &starved {state: action_failed, failureKind: null, stalled: false, message: {contains: 600 ticks}}
  - call: get_session_state
    expect: {writeHealth: healthy, writesAllowed: true}

misreading:
  # "The pole beside it will charge it." Ten seconds bring only the core's own 80 kW.
  - wait: 600
  - call: get_player_state
    expect: {coreEnergy: {about: 800000, within: 2%}}
  # "A building is in the way." Open ground is no better.
  - {move: [8, -30], fails: true, expect: *starved}

repair:
  - refuel: coal
  - move: [20, 0]

proof:
  - call: get_player_state
    expect: {position.x: {about: 25.1, within: 2}, position.y: {about: 0, within: 2}}
