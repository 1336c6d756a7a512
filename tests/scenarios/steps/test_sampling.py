import pytest

from tests.scenarios.support import complaint, holds, play

SMELTING = """
world:
  techs: all
  buildings:
    - {name: ore, item: depot-mk-i, at: [2, 4], stock: {iron-ore: 3000}}
    - {name: smelter, item: arc-smelter, at: [6, 4], recipe: iron-ingot}
    - {name: box, item: depot-mk-i, at: [10, 4]}
    - {name: spare, item: arc-smelter, at: [2, 8]}
    - {name: spare-box, item: depot-mk-i, at: [6, 8]}
    - {item: tesla-tower, at: [4, 6]}
    - {item: tesla-tower, at: [8, 2]}
  fields: [{count: 6, at: [0, -4], columns: 6}]
  sorters:
    - {from: ore, to: smelter, item: sorter-mk-ii}
    - {from: smelter, to: box, item: sorter-mk-ii}
    - {from: ore, to: spare, item: sorter-mk-ii}
    - {from: spare, to: spare-box, item: sorter-mk-ii}
steps:
"""


def test_each_step_is_played_as_often_as_it_says_and_the_time_always_passes():
    holds("""
        world: {}
        steps:
          - sample:
              ticks: 1000
              steps:
                - {every: 300, call: get_session_state, expect_last: {gameTick: 900}}
                - {times: 3, call: get_session_state, expect_last: {gameTick: 1000}}
                - {times: 1, call: get_session_state, expect: {gameTick: 1000}}
            expect: {samples: 8}
          - sample: {ticks: 50, steps: [{every: 40, call: get_session_state}]}
          - {call: get_session_state, expect: {gameTick: 1050}}
    """)


@pytest.mark.parametrize(
    ("key", "actual"),
    [("expect", "500 (sample 3 of 5, 500 ticks in)"), ("expect_last", "1000 (sample 5 of 5, 1,000 ticks in)")],
)
def test_a_failure_names_the_sample_and_the_line(key, actual):
    failure = play(f"""
        world: {{}}
        steps:
          - sample:
              ticks: 1000
              steps:
                - times: 5
                  call: get_session_state
                  {key}:
                    gameTick: {{at_most: 499}}
    """).failure
    assert (failure.line, failure.actual) == (9, actual)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{save: }", "either 'every: TICKS' or 'times: N'"),
        ("{save: , every: 1, times: 1}", "either 'every: TICKS' or 'times: N'"),
        ("{save: , times: 100001}", "more than 100,000 samples"),
        ("{inspect: box, times: 1}", "steps[0].sample.steps[0]: unknown object 'box'"),
        ("{verify: , times: 1}", "'propose' comes first"),
    ],
)
def test_mistakes_are_named(step, message):
    assert message in complaint(play, f"world: {{}}\nsteps:\n- sample: {{ticks: 9, steps: [{step}]}}")


def test_a_tally_adds_up_windows_and_begins_again_after_a_gap():
    holds(f"""{SMELTING}
  - wait: 1200
  - sample:
      ticks: 1200
      steps:
        - every: 600
          tally: iron-ingot
          expect: {{'production[0].producedCount': 10}}
          expect_last:
            ticks: 1800
            production[0].atLeast: 30
            production[0].atMost: 30
            production[0].perMinute: 60
  - wait: 601
  - {{tally: iron-ingot, expect: {{ticks: 600}}}}
    """)


def test_stock_is_counted_at_one_tick_and_overseer_names_the_cause():
    holds("""
        world:
          techs: all
          buildings:
            - {name: box, item: depot-mk-i, at: [2, 4], stock: {coal: 30}}
            - {name: smelter, item: arc-smelter, at: [6, 4], recipe: iron-ingot}
          belts: [{name: belt, from: [0, 8], to: [3, 8], cargo: {coal: 2}}]
        steps:
          - {stock: [box, belt, box], expect: {objects: 5, 'items[itemId=coal].count': 32}}
          - wait: 600
          - {oversee: iron-ingot, expect: {'production[0].findings[0].kind': insufficient_power}}
    """)


def test_a_stock_that_cannot_be_counted_is_no_count_of_zero():
    assert "unsupported" in play(f"{SMELTING}  - stock: spare").failure.actual


def test_a_line_is_proposed_locked_doubled_and_verified():
    holds(f"""{SMELTING}
  - wait: 600
  - sample:
      ticks: 1800
      steps:
        - every: 600
          propose: {{item: iron-ingot, rate: 120, line: smelter, recipes: {{iron-ingot: iron-ingot}}}}
          expect_last: {{baseline.productionPerMinute: 60, validationBaselineAvailable: true}}
  - {{verify: , expect: {{throughputValidation.state: waiting_for_target}}}}
  - configure: {{machine: spare, recipe: iron-ingot}}
  - wait: 300
  - verify: {{line: [smelter, spare]}}
  - sample:
      ticks: 36000
      steps:
        - {{every: 600, verify: , expect_last: {{throughputValidation.doubleThroughputTargetObserved: true}}}}
    """)
