description: A mid-game factory in the shape of a real save's, making four matrices, warpers and fuel rods.
world:
  warm_up: 600
  techs: [gravitational-wave-refraction, mini-fusion-power-generation, information-matrix, crystal-smelting,
          vertical-construction-2]
  # Each of these takes six of every matrix in 3,600 hashes, so the labs' appetite never changes.
  research: [solar-sail-life-6, logistics-carrier-capacity-5, logistics-carrier-capacity-6, mecha-core-4,
             energy-shield-4, kinetic-weapon-damage-4, energy-weapon-damage-4, explosive-weapon-damage-4]
  player:
    at: [-8, 0]
    inventory: {conveyor-belt-mk-i: 300, sorter-mk-i: 50, tesla-tower: 20, arc-smelter: 5, depot-mk-i: 5}
    fuel: {deuteron-fuel-rod: 5}
  fields:
    - {name: wind, count: 107, at: [0, 54], columns: 54}

  # A line takes each ingredient from the nearest line above it that has it. The matrix labs and the warper and rod
  # assemblers set the pace; all that feeds them has capacity to spare.
  bus: {at: [0, 0], primed: true}
  lines:
    # Coal and oil. Refining is for the hydrogen, which drones take to the far end.
    - {name: coal-mine, mine: coal, count: 3, amount: 100000}
    - {store: coal, count: 10}
    - {name: graphite, recipe: energetic-graphite, count: 7}
    - {name: wells, mine: crude-oil, count: 4, amount: 150000}
    - {store: crude-oil, stack: 4}
    - {name: refineries, recipe: plasma-refining, count: 19}
    - {name: hydrogen-supply, export: hydrogen, item: planetary-logistics-station, drones: 20, stock: {hydrogen: 2000}}

    # Ores. Silicon and titanium come from the outpost.
    - {name: copper-mine, mine: copper-ore, count: 2, amount: 100000}
    - {store: copper-ore, count: 10}
    - {name: copper, recipe: copper-ingot, count: 3}
    - {name: iron-mine, mine: iron-ore, count: 3, amount: 100000}
    - {store: iron-ore, count: 10}
    - {name: port, import: [silicon-ore, titanium-ore], vessels: 8, charge_mw: 30,
       stock: {silicon-ore: 1800, titanium-ore: 1800}}
    - {store: silicon-ore, count: 10}
    - {name: silicon, recipe: high-purity-silicon, count: 5}
    - {store: titanium-ore, count: 10}
    - {name: titanium, recipe: titanium-ingot, count: 2}
    - {name: magnets, recipe: magnet, count: 4}
    - {name: iron, recipe: iron-ingot, count: 5}

    # Electronics and motors.
    - {recipe: microcrystalline-component, count: 3}
    - {recipe: crystal-silicon}
    - {recipe: circuit-board}
    - {name: processors, recipe: processor, count: 2}
    - {recipe: magnetic-coil, count: 2}
    - {name: blue, recipe: electromagnetic-matrix}
    - {recipe: gear, count: 2}
    - {recipe: electric-motor, count: 3}
    - {name: turbines, recipe: electromagnetic-turbine, count: 2}
    - {recipe: super-magnetic-ring}

    # Chemistry.
    - {name: pumps, mine: water, count: 2}
    - {store: water, stack: 4}
    - {name: quarry, mine: stone, count: 2, amount: 100000}
    - {store: stone, count: 10}
    - {name: acid, recipe: sulfuric-acid}
    - {name: graphene, recipe: graphene, count: 2}
    - {recipe: particle-container}
    - {recipe: carbon-nanotube}
    - {name: plastic, recipe: plastic, count: 2}
    - {recipe: organic-crystal, count: 2}

    # The other matrices, and research.
    - {recipe: particle-broadband, count: 3}
    - {name: purple, recipe: information-matrix, count: 3}
    - {recipe: titanium-crystal, count: 2}
    - {name: diamonds, recipe: diamond, count: 2}
    - {name: yellow, recipe: structure-matrix, count: 2}
    - {name: hydrogen-demand, import: hydrogen, item: planetary-logistics-station, stock: {hydrogen: 2000}}
    - {name: red, recipe: energy-matrix, count: 2}
    - {name: research, research: true, count: 2}

    # Fuel rods and warpers.
    - {recipe: steel}
    - {recipe: titanium-alloy}
    - {name: deuterium, recipe: deuterium, count: 2}
    - {name: rods, recipe: deuteron-fuel-rod}
    - {recipe: strange-matter}
    - {name: lenses, recipe: graviton-lens}
    - {name: fusion, burn: deuteron-fuel-rod, count: 3}
    - {name: rod-store, store: deuteron-fuel-rod, count: 12}
    - {name: warpers, recipe: space-warper}
    - {name: warper-store, store: space-warper, count: 11}

    # These burn the oil that the chemistry leaves, so that it never blocks the refineries.
    - {name: thermal, burn: refined-oil, count: 24}

  planets:
    - id: 102
      fields: [{count: 10, at: [10, 24], columns: 5}]
      bus: {primed: true}
      lines:
        - {name: silicon-mine, mine: silicon-ore, count: 2, amount: 100000}
        - {name: titanium-mine, mine: titanium-ore, amount: 100000}
        - {name: outpost, export: [silicon-ore, titanium-ore], stock: {silicon-ore: 2000, titanium-ore: 2000}}
