"""What must be true of every bundled incident."""

import pytest

from scenarios import incident, runner
from scenarios.game import Game
from scenarios.source import Source, bundled

pytestmark = [pytest.mark.no_cover, pytest.mark.parametrize("name", bundled("incidents"))]


def held(failure):
    assert failure is None, str(failure)


def test_it_passes_and_the_truth_follows_the_repair(name):
    source = Source.open(name)
    with Game(source, socket=True) as game:
        performance = incident.set_up(source, game)
        assert not game.control.truth().incident.repaired, "the proof holds at the moment of trouble"
        held(performance.play("symptom", "misreading", "repair"))
        assert game.control.truth().incident.unmet is None
        held(performance.play("proof") or performance.idle_fault())
    if source.file.dead_end:
        with Game(source) as game:
            held(incident.set_up(source, game).play("symptom", "dead_end"))
            assert not game.control.truth().incident.repaired, "the proof holds after the dead end"


def test_it_fails_at_the_symptom_when_its_cause_is_taken_out(name):
    failure = runner.run(Source.open(name).without_cause(), socket=False).failure
    assert failure, "it passes without its cause"
    assert failure.phase == "symptom", str(failure)
