description: One parameter wants a different hash in each mode. The wrong one looks like a race that never ends.
incident:
  task: Set the sorter's filter to iron ingots, and the assembler's recipe to gears.
  cause: {client: "sorter-filter takes configurationStateHash and production takes stateHash, and it swapped them."}
  repair: {pipe: Send the hash that belongs to the mode.}
  without_cause: {"symptom[1].call.payload.expectedFactoryStateHash": $sorter.configurationStateHash}

world:
  techs: all
  buildings:
    - {name: box, item: depot-mk-i, at: [0, 6]}
    - {name: machine, item: assembling-machine-mk-i, at: [5, 6]}
  sorters:
    - {name: loader, from: box, to: machine}

symptom:
  - {inspect: loader, keep: sorter}
  - call:
      method: prepare_configure_building
      payload: &filter
        {entityId: $loader, mode: sorter-filter, filterItemId: 1101, expectedFactoryStateHash: $sorter.stateHash}
    refused: INVALID_REQUEST
    expect: {retryable: false}
  - {inspect: machine, keep: assembler}
  - call: &recipe_call
      method: prepare_configure_building
      payload: &recipe
        {entityId: $machine, mode: production, recipeId: 5, expectedFactoryStateHash: $assembler.configurationStateHash}
    refused: STALE_STATE
    expect: {retryable: true}

# "It lost a race, so read and try again." Nothing has changed, and nothing will.
misreading:
  - wait: 60
  - {inspect: machine, keep: assembler, expect: {stateHash: $assembler.stateHash}}
  - {call: *recipe_call, refused: STALE_STATE}

repair:
  - call:
      method: prepare_configure_building
      payload: {<<: *filter, expectedFactoryStateHash: $sorter.configurationStateHash}
    keep: plan
  - commit: plan
  - call: {method: prepare_configure_building, payload: {<<: *recipe, expectedFactoryStateHash: $assembler.stateHash}}
    expect: {expectedStateHash: {is_not: $assembler.stateHash}}   # The plan's own hash, and no echo
    keep: plan
  - commit: plan

proof:
  - {inspect: loader, expect: {filterItemId: iron-ingot}}
  - {inspect: machine, expect: {recipeId: gear}}
