description: Half an hour after a build, its result is ACTION_NOT_FOUND, as if it had never run.
incident:
  task: A depot was ordered at [4, 0]. Put the mecha's 10 iron ingots into it, and end up with one depot.
  cause: {client: "It did not keep the result. The Plugin does so in memory, for 30 minutes or until the game ends."}
  repair: {reading: "Store each terminal reply as it comes, under its actionId. Failing that, look at the world."}
  without_cause: {"set_up[1].skip": 1740}

world:
  techs: all
  terrain: flat
  player: {inventory: {depot-mk-i: 2, iron-ingot: 10}}

set_up:
  - {build: {name: box, item: depot-mk-i, at: [4, 0]}, keep: built}
  - skip: 1860

symptom:
  - result: built
    refused: ACTION_NOT_FOUND
    expect: {retryable: false}
  # A restart forgets even the newest.
  - {save: {}, keep: saved}
  - restart
  - resume
  - {result: saved, refused: ACTION_NOT_FOUND}

# "Not found, so it never ran." Its site is taken, and another site costs the second depot.
dead_end:
  - {build: {item: depot-mk-i, at: [4, 0]}, refused: BUILD_LOCATION_INVALID}
  - build: {name: second, item: depot-mk-i}
  - transfer: {item: iron-ingot, count: 10, to: second}
  - count: {item: depot-mk-i}
    expect: {count: 0}

repair:
  - call: list_factory_entities
    expect: {entities: {length: 1}, "entities[0].objectId": $built.targetObjectId}
  - transfer: {item: iron-ingot, count: 10, to: box}

proof:
  - count: {item: iron-ingot, in: box}
    expect: {count: 10}
  - count: {item: depot-mk-i}
    expect: {count: 1}
