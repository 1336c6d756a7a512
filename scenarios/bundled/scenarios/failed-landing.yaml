description: A flight comes down in open sea. Reload its checkpoint, and fly somewhere drier.
world:
  seed: 11   # The near side of planet 101 is all water
  techs: [2902]
  player:
    inventory: {energetic-graphite: 100}
steps:
  - refuel: energetic-graphite
  - fly: 101
    fails: true
    expect: {state: recovery_required, recoveryRequired: true, stalled: false}
  - call: get_player_state
    expect: {planetId: 101, movementState: Drift}

  # The failure is a known one, so writes are not quarantined.
  - call: get_session_state
    expect: {writeHealth: healthy, flightCheckpointAvailable: true, flightCheckpointOriginPlanetId: 104}

  - reload
  - call: get_session_state
    expect: {localPlanetId: 104, revision: 1, currentSessionLoadedFromFlightCheckpoint: true}
  - call: get_player_state
    expect:
      coreEnergy: 400000000
      fuelStorage[itemId=energetic-graphite].count: 100

  - fly: 102
  - save
  - call: get_session_state
    expect: {localPlanetId: 102, flightCheckpointAvailable: false}
