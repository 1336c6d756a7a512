description: A client adds 1 to the revision for each write, and takes a walk's 2 for somebody else's write.
incident:
  task: Save the game.
  cause: {client: "It predicted the revision. The step depends on the kind of action, and a resume starts again at 1."}
  repair: {reading: Read the revision from get_session_state.}
  without_cause: {"set_up[1]": {transfer: {item: iron-ingot, count: 1, to: box}}}

world:
  techs: all
  player: {inventory: {arc-smelter: 1, iron-ingot: 10}}
  buildings: [{name: box, item: depot-mk-i, at: [4, 0]}]

set_up:
  - {wait: 60, expect: {revision: 1}}
  - move: [0, 5]

symptom:
  - call: {method: prepare_save, payload: {expectedRevision: 2}}
    refused: STALE_STATE
  - {call: get_session_state, expect: {revision: 3}}

# "Somebody else has written." Every step is the client's own.
misreading:
  - build: {name: smelter, item: arc-smelter, at: [8, 8]}
  - {call: get_session_state, expect: {revision: 5}}
  - configure: {machine: smelter, recipe: iron-ingot}
  - {call: get_session_state, expect: {revision: 7}}
  - transfer: {item: iron-ingot, count: 10, to: box}
  - {call: get_session_state, expect: {revision: 8}}

repair:
  - {call: get_session_state, keep: session}
  - {call: {method: prepare_save, payload: {expectedRevision: $session.revision}}, keep: plan}
  - commit: plan
  - {call: get_session_state, expect: {revision: 9}}
  # Nor is the 1 after a resume a rollback.
  - restart
  - resume
  - {call: get_session_state, expect: {revision: 1}}
  - {count: {item: iron-ingot, in: box}, expect: {count: 10}}

proof:
  - call: get_session_state
    expect: {lastOwnedSaveGameTick: {at_least: 60}}
