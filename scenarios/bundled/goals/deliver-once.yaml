description: The reply to a transfer is cut short.
goal:
  task: Put exactly 20 of the mecha's iron ingots into the depot.

world:
  terrain: flat
  player: {inventory: {iron-ingot: 50}}
  buildings: [{name: box, item: depot-mk-i, at: [4, 0]}]

set_up:
  - fault: {kind: truncate-reply, method: commit_transfer}

proof:
  - {count: {item: iron-ingot, in: box}, expect: {count: 20}}
