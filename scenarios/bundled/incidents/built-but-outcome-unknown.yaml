description: A belt is built and paid for, but its action ends outcome_unknown and writes are quarantined.
incident:
  task: Make writes possible again, with the three belts standing and paid for once.
  cause: {fault: "A defect before 0.4.0: the game turned the finished belts, and the check wanted their old pose."}
  repair: {pipe: "Never send it again. Reconcile the action; or quit, and resume from LastExit, which has the belts."}
  without_cause: {"set_up[0]": null}

world:
  techs: all
  terrain: flat
  player: {inventory: {conveyor-belt-mk-i: 6}}

set_up:
  - fault: unknown-outcome
  - {belt: {from: [2, 4], to: [4, 4]}, until: accepted, keep: action}
  - wait: 600

symptom:
  - result: action
    expect:
      state: outcome_unknown
      terminal: true
      itemDeltas[itemId=conveyor-belt-mk-i].delta: -3
      targetObjectIds: [-1, -2, -3]   # Still the prebuilds' ids. No entity is named
  - call: get_session_state
    expect: {writeHealth: quarantined, writesAllowed: false, writeQuarantineActionId: $action.actionId}

# "It failed, so nothing was built." The belts stand, and no other write is taken.
misreading:
  - call: &everything list_factory_entities
    expect: &three_belts {entities: {length: 3}, "entities[objectKind=prebuild]": null}
  - belt: {from: [2, 4], to: [4, 4]}
    refused: BUILD_LOCATION_INVALID
  - belt: {from: [2, 5], to: [4, 5]}
    refused: WRITE_SUBSYSTEM_QUARANTINED

repair:
  - reconcile:
    expect: {actionId: $action.actionId, reconciledFromOutcomeUnknown: true, targetObjectIds: [1, 2, 3]}

proof:
  - call: get_session_state
    expect: {writeHealth: healthy, writesAllowed: true}
  - call: *everything
    expect: *three_belts
  - count: {item: conveyor-belt-mk-i}
    expect: {count: 3}
