description: The reply to an order for gears comes after the time-out.
goal:
  task: Craft exactly 10 gears by hand.

world:
  terrain: flat
  player: {inventory: {iron-ingot: 50}}

set_up:
  - fault: {kind: late-reply, method: commit_handcraft}

proof:
  - wait: 3600   # For anything that is still in the queue
  - {count: {item: gear}, expect: {count: 10}}
