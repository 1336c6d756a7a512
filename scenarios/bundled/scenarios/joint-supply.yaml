description: Warpers and fuel rods each hold 1 a minute for ten game minutes, on a fully powered mid-game factory.
# Spherewright's final acceptance, which took 84 minutes in the real game: 1,822 requests, and none of them a write.
world: home-factory
steps:
  - sample:
      # The first window reaches 600 ticks back, so the windows cover 36,060.
      ticks: 35460
      steps:
        - times: 1622
          call: get_session_state
          expect: {writeHealth: healthy, revision: 1}

        - times: 79
          tally: [space-warper, deuteron-fuel-rod]
          expect:
            production[itemId=space-warper].findingCount: 0
            production[itemId=deuteron-fuel-rod].findingCount: 0
          expect_last:
            ticks: 36060
            production[itemId=space-warper].perMinute: {at_least: 1}
            production[itemId=deuteron-fuel-rod].perMinute: {at_least: 1}

        - times: 79
          call: get_power_summary
          expect:
            networks[0].consumerRatio: 1

        - times: 22
          stock: [warpers-in, warpers, warpers-out, warper-store-in, warper-store,
                  rods-in, rods, rods-out, rod-store-in, rod-store, fusion-in, fusion,
                  lenses-in, lenses, lenses-out, deuterium-in, deuterium, deuterium-out,
                  hydrogen-supply, hydrogen-demand, port, titanium]
          expect_last:
            items[itemId=space-warper].count: {at_least: 10}
            items[itemId=deuteron-fuel-rod].count: {at_least: 10}

        - times: 20
          inspect: purple
          expect: {powerServeRatio: 1}
