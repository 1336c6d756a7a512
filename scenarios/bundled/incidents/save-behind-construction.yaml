description: The game exits after a build and before a save. The default resume would lose the sorter.
incident:
  task: Get back into the world as the game left it at tick 660, with its sorter. The user agrees to any prompt.
  cause: {client: "It did not save after the build. Completed is not saved, and a default resume loads the primary."}
  repair: {pipe: "Resume with verified_newer_lastexit, naming LastExit's tick, and with the user's confirmation."}
  without_cause: {"set_up[4]": save}

world:
  techs: all
  player: {inventory: {sorter-mk-i: 1}}
  buildings:
    - {name: box, item: depot-mk-i, at: [4, 6]}
    - {name: smelter, item: arc-smelter, at: [8, 6]}

set_up:
  - wait: 60
  - save
  - {sorter: {from: box, to: smelter}, until: accepted, keep: action}
  - {wait: 600, expect: {gameTick: 660, lastOwnedSaveGameTick: 60}}
  - {result: action, expect: {state: completed}}
  - {restart: {}, keep: menu}

symptom:
  - call: {method: prepare_resume_owned_game, payload: {resumeToken: $menu.restartResumeToken}}
    expect: {recoveryMode: default, minimumGameTick: 60}

# "A resume keeps everything." The sorter is gone, and has to be built again under a new key.
dead_end:
  - resume
  - call: &sorters {method: list_factory_entities, payload: {componentKind: inserter}}
    expect: {entities: []}
  - sorter: {from: box, to: smelter}

repair:
  - {resume: {mode: verified_newer_lastexit, tick: 600}, refused: STALE_STATE}   # The tick must be exact
  - resume: {mode: verified_newer_lastexit, tick: 660}

proof:
  - ledger:
    expect: {accepted.commit_build: 0}
  - call: *sorters
    expect: {entities: {length: 1}}
  - call: get_session_state
    expect: {lastOwnedSaveGameTick: {at_least: 660}}
