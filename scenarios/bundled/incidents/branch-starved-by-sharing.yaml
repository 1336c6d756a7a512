description: The planet makes enough lenses for a new warper branch, but the old branch takes them all first.
incident:
  task: Get warpers into the new store, at the new assembler's full rate.
  cause: {mechanics: Statistics are the whole planet's. A branch gets only the lenses that reach it along the belt.}
  repair: {pipe: "Idle the old branch's sorter with a filter for something that is not on the belt, or add a source."}
  without_cause: {"world.buildings[name=lens-maker].item": assembling-machine-mk-iii}

world:
  warm_up: 3600
  techs: all
  buildings:
    - {name: lens-parts, item: depot-mk-i, at: [-4, 2], stock: {diamond: 800, strange-matter: 200}}
    - {name: lens-maker, item: assembling-machine-mk-i, at: [0, 2], recipe: graviton-lens}
    - {name: old-maker, item: assembling-machine-mk-iii, at: [5, 2], recipe: space-warper}
    - {name: new-maker, item: assembling-machine-mk-i, at: [10, 2], recipe: space-warper}
    - {name: old-store, item: depot-mk-i, at: [5, 6]}
    - {name: new-store, item: depot-mk-i, at: [10, 6]}
    - {item: satellite-substation, at: [2, -5]}
  fields: [{count: 9, at: [-7, -32]}]
  belts:
    - {name: lens-belt, from: [0, 0], to: [10, 0]}
  sorters:
    - {from: lens-parts, to: lens-maker, item: sorter-mk-ii}
    - {from: lens-maker, to: lens-belt}
    - {name: old-loader, from: lens-belt, to: old-maker}
    - {name: new-loader, from: lens-belt, to: new-maker}
    - {from: old-maker, to: old-store}
    - {from: new-maker, to: new-store}

symptom:
  - measure: {item: space-warper, into: new-store}
    expect: {perMinute: 0}
  - measure: {item: space-warper, into: old-store, ticks: 7200}
    expect: {perMinute: 7.5}
  # The new branch could use 4.5 lenses a minute, so the totals look ample.
  - sample:
      ticks: 6600
      steps:
        - every: 600
          tally: [graviton-lens, space-warper]
          expect: {"production[itemId=space-warper].findings": []}
          expect_last: {"production[itemId=graviton-lens].perMinute": 7.5}

# "The new branch must be miswired." Its sorter is right. No lens gets that far.
misreading:
  - inspect: new-loader
    expect: {pickTargetObjectId: $lens-belt, insertTargetObjectId: $new-maker, filterItemId: null, powerServeRatio: 1}
  - stock: [new-loader, new-maker]
    expect: {items: []}

repair:
  - sorter_filter: {sorter: old-loader, item: stone}

proof:
  - wait: 1800
  - measure: {item: space-warper, into: new-store, ticks: 7200}
    expect: {perMinute: {at_least: 4.5}}
