description: A flight reaches its planet, comes down in open sea and ends recovery_required.
incident:
  task: Land on another planet, and save there. Planet 102 is dry.
  cause: {mechanics: The near side of planet 101 is sea. A flight succeeds only after 600 ticks at rest on the ground.}
  repair: {pipe: "Reload the flight's checkpoint and fly again. Save on arrival, which retires it."}
  without_cause: {world.seed: 1}

world:
  seed: 11
  techs: [2902]
  player: {fuel: {energetic-graphite: 100}}

set_up:
  - {fly: 101, until: accepted, keep: flight}
  - wait: 1200
  - {call: get_player_state, refused: NO_LOCAL_PLANET}   # As for every local read in space
  - {result: flight, eventually: 36000, expect: {terminal: true}}

symptom:
  - result: flight
    expect: {state: recovery_required, recoveryRequired: true, flightCheckpointReloadToken: {absent: false}}
  - call: get_session_state
    expect: {localPlanetId: 101, writeHealth: healthy, flightCheckpointAvailable: true}

# "It is on the planet, so it has arrived." It never gets a footing, and cannot take off again.
misreading:
  - wait: 600
  - call: get_player_state
    expect: {planetId: 101, movementState: Drift}
  - {fly: 102, refused: ACTION_REJECTED}

repair:
  - reload
  - {fly: 102, until: accepted, keep: flight}
  # Nor is a moment of Walk an arrival.
  - wait: 4200
  - {call: get_player_state, expect: {planetId: 102, movementState: Walk}}
  - {result: flight, expect: {state: waiting_for_game}}
  - {result: flight, eventually: 600, expect: {state: completed}}
  - save

proof:
  - ledger:
    expect: {"commits[-1].method": commit_save}
  - call: get_session_state
    expect: {localPlanetId: {is_not: 104}, flightCheckpointAvailable: false}
  - call: get_player_state
    expect: {movementState: Walk}
