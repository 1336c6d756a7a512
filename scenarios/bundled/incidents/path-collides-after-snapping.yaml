description: A belt that clears an old one by half a metre on paper is snapped onto it, and refused.
incident:
  task: Carry gears from the depot at [-2, 100] to the one at [12, 100].
  cause: {mechanics: "The ends snap to the grid first, and the path runs between the snapped ends."}
  repair: {pipe: Ramp over the old belt with native_elevated_grid.}
  without_cause: {"world.belts[name=old].to": [5, 99]}

world:
  techs: all
  player: {at: [5, 104], inventory: {conveyor-belt-mk-i: 30, sorter-mk-i: 4}}
  buildings:
    - {name: source, item: depot-mk-i, at: [-2, 100], stock: {gear: 200}}
    - {name: sink, item: depot-mk-i, at: [12, 100]}
    - {item: wind-turbine, at: [-1, 105]}
    - {item: wind-turbine, at: [11, 105]}
  belts:
    - {name: old, from: [5, 96], to: [5, 100]}

# Both ends lie 0.5 m north of the row in which the old belt ends.
symptom:
  - call: get_player_state
    keep: player
  - call:
      method: prepare_build
      payload:
        buildingItemId: 2001
        preferredPosition: {x: 0, y: 118.08, z: -161.67}
        pathEnd: {x: 12.68, y: 118.08, z: -161.17}
        expectedPlayerStateHash: $player.stateHash
    refused: BUILD_LOCATION_INVALID
    expect: {message: belt_path_existing_overlap at point 5 (object 9)}
  - inspect: old
    expect: {objectId: 9}

# "Free ends mean a free path." They are free, and the path between them is not.
misreading:
  - {belt: {from: [0, 100], to: [2, 100]}, until: prepared}
  - {belt: {from: [8, 100], to: [10, 100]}, until: prepared}
  - {belt: {from: [0, 100], to: [10, 100]}, refused: BUILD_LOCATION_INVALID}

repair:
  - belt: {name: bridge, from: [0, 100], via: [[5, 100]], to: [10, 100], levels: [0, 1, 0]}
  - sorter: {from: source, to: bridge}
  - sorter: {from: bridge, to: sink}

proof:
  - wait: 600
  - measure: {item: gear, into: sink, ticks: 600}
    expect: {perMinute: {at_least: 24}}
