description: A blueprint's action succeeds with two of five objects built. Cancelling undoes nothing.
incident:
  task: Finish the copy of the module, and pay for each object once.
  cause: {client: "The build was limited to two objects. Its progress is kept for each object, across restarts."}
  repair: {pipe: "Prepare the same buildId afresh, which builds only the rest. Attach anything else afterwards."}
  without_cause: {"set_up[1].build_blueprint.limit": null}

world:
  techs: all
  player: {inventory: {arc-smelter: 2, depot-mk-i: 2, sorter-mk-i: 2, wind-turbine: 2, tesla-tower: 2}}
  buildings:
    - {name: box, item: depot-mk-i, at: [4, 6]}
    - {name: smelter, item: arc-smelter, at: [8, 6], recipe: iron-ingot}
    - {name: turbine, item: wind-turbine, at: [2, 10]}
    - {name: tower, item: tesla-tower, at: [7, 10]}
    - {name: supply, item: depot-mk-i, at: [-21, 2]}
  sorters:
    - {name: loader, from: box, to: smelter}

set_up:
  - export: {name: module, objects: [box, smelter, loader, turbine, tower]}
  - build_blueprint: {name: copy, blueprint: module, at: [-20, 8], limit: 2}
    keep: action

symptom:
  - result: action
    expect: {succeeded: true, blueprintBuildPhase: paused, itemDeltas: {length: 2}}
  - build_progress: copy
    expect: {completedCount: 2, "objects[2].state": not_submitted, "objects[4].state": not_submitted}

# "Cancel it and start again." Nothing is refunded or removed, so the site is taken.
misreading:
  - cancel_build: copy
    expect: {itemDeltas: []}
  - preview_blueprint: {blueprint: module, at: [-20, 8]}
    expect: {blockers: {contains: "blueprint_site_occupied:0"}}

# "Wire it up now, and finish it later." The build no longer matches its plan, and cannot go on.
dead_end:
  - sorter: {from: supply, to: copy-box}
  - build_progress: copy
    expect: {blockers: [construction_topology_changed_or_unproven]}
  - resume_build: copy
    refused: BUILD_CONNECTION_INVALID

repair:
  - save
  - restart
  - resume
  - resume_build: copy
    expect: {blueprintBuildPhase: completed, itemDeltas: {length: 3}}

proof:
  - call: get_blueprint_builds
    expect: {builds: {length: 1}, "builds[0].phase": completed, "builds[0].completedCount": 5}
  - call: get_player_state
    expect: {"inventory[itemId=depot-mk-i].count": 1, "inventory[itemId=wind-turbine].count": 1}
