description: A sorter takes from a depot between a transfer's prepare and its commit, which is then stale.
incident:
  task: Put the mecha's 50 iron ingots into the depot at [4, 4].
  cause: {mechanics: "The game runs on between read, prepare and commit, and a depot's hash covers its stock."}
  repair: {pipe: "Read and prepare that one step again, and commit at once."}
  without_cause: {world.sorters: null}

world:
  techs: all
  player: {inventory: {iron-ingot: 50}}
  buildings:
    - {name: box, item: depot-mk-i, at: [4, 4], stock: {iron-ingot: 2000}}
    - {name: next, item: depot-mk-i, at: [9, 4]}
    - {item: wind-turbine, at: [6, 8]}
  sorters:
    - {from: box, to: next}

set_up:
  - {transfer: {item: iron-ingot, count: 50, to: box}, until: prepared, keep: plan}
  - {wait: 120, keep: before}

symptom:
  - commit: plan
    refused: STALE_STATE
    expect: {retryable: true}

misreading:
  # "Some of it may have gone through." There is no action, and nothing has moved.
  - count: {item: iron-ingot}
    expect: {count: 50}
  - call: get_session_state
    expect: {revision: $before.revision}
  # "It is retryable, so commit again." That plan stays stale.
  - {commit: plan, refused: STALE_STATE}

repair:
  - transfer: {item: iron-ingot, count: 50, to: box}

proof:
  - ledger:
    expect: {"commits[-1].method": commit_transfer, "commits[-1].objects": [$box]}
  - count: {item: iron-ingot}
    expect: {count: 0}
