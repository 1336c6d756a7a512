description: A build has completed, and a drone still counts as working, because it is flying home.
incident:
  task: A depot was ordered. Save the game with exactly one.
  cause: {mechanics: "Working drones are the living less the idle, so the flight home counts."}
  repair: {reading: Judge by the action's terminal state and by pendingBuildTargets.}
  without_cause: {"set_up[1].wait": 600}

world:
  techs: [basic-logistics-system]
  terrain: flat
  player: {inventory: {depot-mk-i: 2}}

set_up:
  - {build: {item: depot-mk-i, at: [30, 0]}, keep: built}
  - wait: 30

symptom:
  - result: built
    expect: {state: completed}
  - call: {method: list_factory_entities, payload: {objectKind: prebuild}}
    expect: {entities: []}
  - call: get_player_state
    expect: {constructionDrones.working: 1, constructionDrones.pendingBuildTargets: 0}

# "A drone is working, so it is unfinished." Nothing stops a second build.
dead_end:
  - build: {item: depot-mk-i, at: [30, 4]}
  - save
  - count: {item: depot-mk-i}
    expect: {count: 0}

# The save is accepted with the drone still out.
repair:
  - save

proof:
  - call: get_session_state
    expect: {lastOwnedSaveGameTick: {at_least: $built.completedAtGameTick}}
  - call: list_factory_entities
    expect: {entities: {length: 1}}
