"""Saving and resuming against figures measured in the real game."""

from math import dist

from scenarios.game import Game


def test_the_save_on_resume_lands_31_to_40_ticks_later_with_the_position_kept():
    def position():
        return tuple(game.player.state().position.model_dump().values())

    with Game("iron-line") as game:
        game.player.move((-3, 2))
        game.player.wait(120)
        saved, before = game.player.save().completed_at_game_tick, position()
        game.control.restart()
        game.player.resume()
        state = game.player.routine.session()
        assert 31 <= state.last_owned_save_game_tick - saved <= 40
        assert state.revision == 1
        assert dist(position(), before) <= 0.00011
