description: From the main menu to automated red matrices, with nothing granted and a restart on the way.
session: menu
steps:
  - new_game: {seed: 7}

  # 1. Everything that is mined by hand is mined now, while no building stands in the way.
  #    Coal is the mecha's fuel: the drones will use far more energy than anything else.
  - harvest: landing-capsule
  - refuel: hydrogen-fuel-rod
  - gather: {coal: 300}
  - refuel: coal
  - refuel: coal
  - refuel: coal
  - gather: {stone: 60, copper-ore: 90, iron-ore: 480}
  - move: [8, -1]   # From here the drones reach every site.

  # 2. The mecha researches the first five technologies itself, from handmade parts.
  - craft: {magnetic-coil: 30, circuit-board: 40, gear: 20}
  - research: electromagnetism
  - research: automatic-metallurgy
  - research: basic-logistics-system
  - research: basic-assembling
  - research: electromagnetic-matrix

  # 3. The rest costs 620 blue matrices, so they are made by machines, which pass things straight to each other.
  #
  #      copper ore
  #          v
  #       copper  >  boards  <  ingots  <  iron ore
  #          v         v
  #        coils  >   blue   >  study
  #          ^
  #       magnets  <  iron ore
  - craft: {mining-machine: 1, assembling-machine-mk-i: 1, matrix-lab: 1, wind-turbine: 7, tesla-tower: 2}
  - craft: {conveyor-belt-mk-i: 30, sorter-mk-i: 5}
  - build: {name: iron-mine, item: mining-machine, mines: iron-ore, at: [-18, 1], yaw: 90}
  - build: {name: copper-mine, item: mining-machine, mines: copper-ore, at: [-3, 24], yaw: 180}
  - belt: {name: iron-belt, from: iron-mine, to: [4, 13]}
  - belt: {name: copper-belt, from: copper-mine, to: [-10, 16]}
  - build: {name: magnets, item: arc-smelter, at: [-10, 4], recipe: magnet}
  - build: {name: copper, item: arc-smelter, at: [-10, 13], recipe: copper-ingot}
  - build: {name: ingots, item: arc-smelter, at: [0, 13], recipe: iron-ingot}
  - build: {name: coils, item: assembling-machine-mk-i, at: [-10, 8], recipe: magnetic-coil}
  - build: {name: boards, item: assembling-machine-mk-i, at: [-5, 13], recipe: circuit-board}
  - build: {name: blue, item: matrix-lab, at: [-5, 8], recipe: electromagnetic-matrix}
  - build: {name: study, item: matrix-lab, at: [1, 8]}
  - sorter: {from: iron-belt, to: magnets}
  - sorter: {from: iron-belt, to: ingots}
  - sorter: {from: copper-belt, to: copper}
  - sorter: {from: magnets, to: coils}
  - sorter: {from: copper, to: coils}
  - sorter: {from: copper, to: boards}
  - sorter: {from: ingots, to: boards}
  - sorter: {from: coils, to: blue}
  - sorter: {from: boards, to: blue}
  - sorter: {from: blue, to: study}

  # Eight turbines in a ring give 2.4 MW, and three towers carry it inwards.
  - build: {item: wind-turbine, at: [-16, -5]}
  - build: {item: wind-turbine, at: [-16, 6]}
  - build: {item: wind-turbine, at: [-16, 15]}
  - build: {item: wind-turbine, at: [-11, 23]}
  - build: {item: wind-turbine, at: [4, 19]}
  - build: {item: wind-turbine, at: [13, 13]}
  - build: {item: wind-turbine, at: [7, -8]}
  - build: {item: wind-turbine, at: [-3, -8]}
  - build: {item: tesla-tower, at: [-7, 3]}
  - build: {item: tesla-tower, at: [-7, 18]}
  - build: {item: tesla-tower, at: [6, 10]}

  # A lab can be set to research only while a technology that needs matrices is under way. It then goes on to the next.
  - select_research: high-efficiency-plasma-control
  - configure: {machine: study, research: high-efficiency-plasma-control}
  - research: steel-smelting
  - research: smelting-purification
  - research: fluid-storage-encapsulation
  - research: plasma-extract-refining

  # 4. Oil buildings need steel, which cannot be made by hand. It piles up during the last research.
  - craft: {arc-smelter: 2, depot-mk-i: 1, sorter-mk-i: 3}
  - build: {name: more-ingots, item: arc-smelter, at: [-11, -2], recipe: iron-ingot}
  - build: {name: steel, item: arc-smelter, at: [-7, -2], recipe: steel}
  - build: {name: steel-depot, item: depot-mk-i, at: [-3, -2]}
  - sorter: {from: iron-belt, to: more-ingots}
  - sorter: {from: more-ingots, to: steel}
  - sorter: {from: steel, to: steel-depot}
  - research: energy-matrix
  - transfer: {item: steel, count: 22, from: steel-depot}

  # 5. Red matrices.
  #
  #       red-depot  <  red  <  refinery  <  crude oil
  #                      ^         v
  #          coal  >  graphite    tank
  - craft: {oil-extractor: 1, oil-refinery: 1, mining-machine: 1, arc-smelter: 1, matrix-lab: 1, depot-mk-i: 1}
  - craft: {wind-turbine: 4, tesla-tower: 1, conveyor-belt-mk-i: 87, sorter-mk-i: 6}
  - build: {name: well, item: oil-extractor, mines: crude-oil, at: [31, 31], yaw: 180}
  - build: {name: coal-mine, item: mining-machine, mines: coal, at: [-7, -33], yaw: 0}
  - belt: {name: oil-belt, from: well, to: [22, 4]}

  # The game is closed with the coal belt's last leg half built. Its belts are paid for and its prebuilds are in the
  # save, so nothing is sent again: the drones carry on, and the first step that names the belt waits for them.
  - belt: {name: coal-belt, from: coal-mine, via: [[15, -20]], to: [15, -3], wait: false}
  - wait: 600
  - save
  - restart
  - resume
  - call: {method: list_factory_entities, payload: {objectKind: prebuild}}
    expect:
      entities[0].itemId: conveyor-belt-mk-i

  - build: {name: refinery, item: oil-refinery, at: [20, 4], recipe: plasma-refining}
  - build: {name: graphite, item: arc-smelter, at: [15, -1], recipe: energetic-graphite}
  - build: {name: red, item: matrix-lab, at: [15, 4], recipe: energy-matrix}
  - build: {name: red-depot, item: depot-mk-i, at: [10, 4]}
  - sorter: {from: coal-belt, to: graphite}
  - sorter: {from: oil-belt, to: refinery}
  - sorter: {from: graphite, to: red}
  - sorter: {from: refinery, to: red, filter: hydrogen}
  - sorter: {from: red, to: red-depot}

  # The refinery stops unless its refined oil goes somewhere. The tank lasts over five hours.
  - build: {name: tank, item: storage-tank, at: [20, -6]}
  - belt: {name: drain, from: [20, 0], to: tank}
  - sorter: {from: refinery, to: drain, filter: refined-oil}

  # The well and the coal mine are far off, and one turbine each is enough for the little that is asked of them.
  - build: {item: wind-turbine, at: {from: well, east: 5}}
  - build: {item: wind-turbine, at: {from: coal-mine, east: 4}}
  - build: {item: wind-turbine, at: [23, 11]}
  - build: {item: wind-turbine, at: [26, -2]}
  - build: {item: tesla-tower, at: [18, -1]}

  # Hydrogen sets the pace: one in 4 s from the refinery, and two for each matrix, make 7.5 a minute.
  - count: {item: energy-matrix, in: red-depot}
    expect: {count: {at_least: 5}}
    eventually: 18000
  - measure: {item: energy-matrix, into: red-depot, ticks: 19200}
    expect: {perMinute: {about: 7.5, within: 3%}}
  - save
