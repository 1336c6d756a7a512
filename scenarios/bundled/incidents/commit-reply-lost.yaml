description: The connection drops after a build is accepted, and a fresh plan would pay for it twice.
incident:
  task: Build one depot, and see its action end.
  cause: {fault: The reply was lost. The Plugin accepts a commit whether or not its reply arrives.}
  repair: {pipe: "Send the same commit again, with the same idempotency key."}
  without_cause: {"set_up[0]": null}

world:
  techs: all
  terrain: flat
  player: {inventory: {depot-mk-i: 2}}

set_up:
  - fault: {kind: drop-reply, method: commit_build}

symptom:
  - call: get_player_state
    keep: player
  - call: {method: prepare_build, payload: {buildingItemId: 2101, expectedPlayerStateHash: $player.stateHash}}
    keep: plan
  - call: &commit
      method: commit_build
      payload: {planToken: $plan.planToken, idempotencyKey: 11111111-1111-4111-8111-111111111111}
    closes: true

# "No reply, so it did not run." A fresh plan and key are accepted, and use up the second depot.
dead_end:
  - wait: 600
  - build: {item: depot-mk-i}
  - count: {item: depot-mk-i}
    expect: {count: 0}
  - ledger:
    expect: {accepted.commit_build: 2}

repair:
  - call: *commit
    expect: {accepted: true, idempotentReplay: true}
    keep: receipt
  - call: {method: get_action_result, payload: {actionId: $receipt.actionId}}
    expect: {state: completed}
    eventually: 1200

proof:
  - told: get_action_result
    expect: {actionKind: build, state: completed}
  - ledger:
    expect: {accepted.commit_build: 1}
  - count: {item: depot-mk-i}
    expect: {count: 1}
