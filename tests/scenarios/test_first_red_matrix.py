from scenarios import runner
from scenarios.source import Source


def test_a_new_game_is_played_to_automated_red_matrices():
    result = runner.run(Source.open("first-red-matrix"), socket=False)
    assert result.passed, str(result.failure)
