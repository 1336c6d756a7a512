description: A whole line is to be built on open ground.
goal:
  task: Nothing is built yet, and the mecha carries all that is needed.
  per_minute: {iron-ingot: 60}
world: workshop
