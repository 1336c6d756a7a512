description: With too few belts in the package, a good site and a bad one get the same refusal.
incident:
  task: Carry gears from the depot at [-2, 4] to the one at [12, 4].
  cause: {mechanics: "Material is checked before range and ground, so a shortage says nothing about the site."}
  repair: {pipe: "Craft the missing belts, then prepare the same ends afresh."}
  without_cause: {world.player.inventory: {conveyor-belt-mk-i: 11}}

world:
  techs: all
  player: {inventory: {conveyor-belt-mk-i: 5, sorter-mk-i: 2, iron-ingot: 12}}
  buildings:
    - {name: source, item: depot-mk-i, at: [-2, 4], stock: {gear: 200}}
    - {name: sink, item: depot-mk-i, at: [12, 4]}
    - {item: wind-turbine, at: [1, 8]}
    - {item: wind-turbine, at: [10, 8]}

# Earlier Plugins said BUILD_LOCATION_INVALID. The fault shortage-as-bad-site brings that back.
symptom:
  - belt: {from: [0, 4], to: [10, 4]}
    refused: INVENTORY_INSUFFICIENT
    expect: {retryable: true, message: {contains: NotEnoughItem}}

# "The site is bad": one that runs through a turbine is refused in the same way. "So it has passed": it has not.
dead_end:
  - belt: &blocked {from: [-4, 8], to: [6, 8]}
    refused: INVENTORY_INSUFFICIENT
  - craft: {conveyor-belt-mk-i: 6}
  - belt: *blocked
    refused: BUILD_LOCATION_INVALID
    expect: {message: {contains: Collide}}

repair:
  - craft: {conveyor-belt-mk-i: 6}
  - belt: {name: link, from: [0, 4], to: [10, 4]}
  - sorter: {from: source, to: link}
  - sorter: {from: link, to: sink}

proof:
  - wait: 600
  - measure: {item: gear, into: sink, ticks: 600}
    expect: {perMinute: {at_least: 24}}
