description: A script dies on an empty list in a good reply. Running it again from the top pays twice.
incident:
  task: "Finish the script: build one depot, walk to [0, 5], and put 10 iron ingots into the depot."
  cause: {client: The script read the first of a walk's targetObjectIds. An empty list there is legal.}
  repair: {pipe: "Look up the actions that it began, keep those that are done, and run only the rest."}
  without_cause: {"set_up[2]": {transfer: {item: iron-ingot, count: 10, to: box}}}

world:
  techs: all
  terrain: flat
  player: {inventory: {depot-mk-i: 2, iron-ingot: 10}}

set_up:
  - {build: {name: box, item: depot-mk-i}, keep: built}
  - {move: [0, 5], keep: walk}
  - wait: 600   # The script has died

# Nothing is wrong on the wire, and yet the work is not done.
symptom:
  - result: walk
    expect: {state: completed, targetObjectId: null, targetObjectIds: [], itemDeltas: []}
  - count: {item: iron-ingot, in: box}
    expect: {count: 0}

# "The script failed, so its actions did."
dead_end:
  - build: {name: second, item: depot-mk-i}
  - move: [0, 5]
  - transfer: {item: iron-ingot, count: 10, to: second}
  - ledger:
    expect: {duplicates: 1}

repair:
  - result: built
    expect: {state: completed, targetObjectId: $box, "itemDeltas[itemId=depot-mk-i].delta": -1}
  - transfer: {item: iron-ingot, count: 10, to: box}

proof:
  - count: {item: iron-ingot, in: box}
    expect: {count: 10}
  - count: {item: depot-mk-i}
    expect: {count: 1}
