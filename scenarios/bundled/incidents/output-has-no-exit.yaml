description: A lab makes its first purple matrix, and stops at ten because nothing takes them out.
incident:
  task: Get six information matrices a minute into the matrix store, and keep them coming.
  cause: {mechanics: "The lab has no output sorter, and stops at ten. Behind that, the processor chain has no silicon."}
  repair: {pipe: "Add an exit, supply the silicon, and measure over several windows."}
  without_cause: {set_up: [{sorter: {from: lab, to: matrix-store}}, {wait: 7200}]}

world:
  techs: all
  player: {inventory: {sorter-mk-i: 1, high-purity-silicon: 600}}
  buildings:
    - {name: parts-store, item: depot-mk-i, at: [-17, 0], stock: {copper-ingot: 300}}
    - {name: component-maker, item: assembling-machine-mk-ii, at: [-13, 0], recipe: microcrystalline-component}
    - {name: processor-maker, item: assembling-machine-mk-ii, at: [-9, 0], recipe: processor}
    - {name: board-store, item: depot-mk-i, at: [-9, 4], stock: {circuit-board: 400}}
    - {name: processor-store, item: depot-mk-i, at: [-5, 0], stock: {processor: 30}}
    - {name: broadband-store, item: depot-mk-i, at: [0, 5], stock: {particle-broadband: 200}}
    - {name: lab, item: matrix-lab, at: [0, 0], recipe: information-matrix}
    - {name: matrix-store, item: depot-mk-i, at: [5, 0]}
    - {item: satellite-substation, at: [-8, -6]}
  fields: [{count: 9, at: [-17, -33]}]
  sorters:
    - {from: parts-store, to: component-maker, item: sorter-mk-iii}
    - {from: component-maker, to: processor-maker}
    - {from: board-store, to: processor-maker}
    - {from: processor-maker, to: processor-store}
    - {from: processor-store, to: lab}
    - {from: broadband-store, to: lab}

set_up:
  - wait: 7200

symptom:
  - call: get_gameplay_journal
    expect: {"entries[itemId=information-matrix].kind": production_line_item_first}
  - inspect: lab
    expect:
      isWorking: false
      buffers[itemId=processor].count: 6
      buffers[itemId=particle-broadband].count: 6
      buffers[itemId=information-matrix].count: 10

# "The Journal has the first matrix, so the line is running." It has stopped.
misreading:
  - oversee: information-matrix
    expect:
      production[0].actualProductionPerMinute: 0
      production[0].findings[0].kind: output_blocked
      production[0].findings[0].objectId: $lab

repair:
  - sorter: {from: lab, to: matrix-store}
  - wait: 1200
  - oversee: information-matrix
    expect: {"production[0].actualProductionPerMinute": 6}
  # One good window is no proof either: the processors were only stock.
  - wait: 3600
  - oversee: information-matrix
    expect:
      production[0].findings[0].kind: material_shortage
      production[0].findings[0].objectId: $component-maker
      production[0].findings[0].upstreamPath[-1].itemId: high-purity-silicon
  - transfer: {item: high-purity-silicon, count: 600, to: parts-store}

proof:
  - wait: 3600
  - sample:
      ticks: 7200
      steps: [{every: 600, oversee: information-matrix, expect: {"production[0].actualProductionPerMinute": 6}}]
  - measure: {item: information-matrix, into: matrix-store}
    expect: {perMinute: 6}
