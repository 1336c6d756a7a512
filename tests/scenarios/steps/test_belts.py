"""The `belt` step's stops, levels and joins, and builds that are left to the drones."""

import pytest

from scenarios.errors import Unmet
from scenarios.game import Game
from simgame.planet import grid
from tests.scenarios.support import complaint, holds, play, source

WORLD = """\
world:
  techs: all
  terrain: flat
  player: {inventory: {conveyor-belt-mk-i: 60, depot-mk-i: 2}}
  buildings: [{name: a, item: storage-tank, at: [0, 20]}, {name: b, item: storage-tank, at: [10, 20]}]
  belts: [{name: old, from: [5, 2], to: [5, 8]}]
"""


@pytest.fixture
def game():
    with Game(source(WORLD)) as game:
        yield game


def path(game, belt):
    """The cells of the whole path that a belt is part of, as the game has joined it."""
    factory = game.world.factory
    return [grid.cell(factory.get(each).placement.position) for each in factory.part(belt.id).lane.belt_ids]


def test_a_belt_with_stops_is_one_path(game):
    belt = game.player.belt((-2, 2), (-2, 4), via=[(0, 2), (0, 4)])
    assert path(game, belt) == [(-2, 2), (-1, 2), (0, 2), (0, 3), (0, 4), (-1, 4), (-2, 4)]
    assert list(map(grid.cell, belt.positions)) == path(game, belt)


def test_a_belt_with_stops_can_end_at_a_building(game):
    belt = game.player.belt("old", "a", via=[(5, 11), (-4, 11), (-4, 26)])
    assert path(game, belt)[7:] == list(map(grid.cell, belt.positions))
    assert [link.other_object_id for link in game.player.inspect("a").connections] == [belt.id]


def test_levels_make_a_bridge_and_the_belt_goes_on_beyond_it(game):
    belt = game.player.belt((0, 5), (12, 5), via=[(5, 5), (10, 5)], levels=[0, 1, 0, 0])
    assert path(game, belt) == [(east, 5) for east in range(13)]
    assert grid.level(belt.positions[5]) == 1


def test_a_geodesic_joins_two_belts():
    holds(f"""{WORLD}steps:
  - belt: {{name: new, from: [8, 12], to: [8, 14]}}
  - belt: {{from: old, to: new, mode: geodesic}}
    expect: {{requestedCount: 4}}
""")


@pytest.mark.parametrize(
    ("belt", "saying"),
    [
        ("from: [0, 2], via: [[3, 2]], to: [3, 5], mode: geodesic", "one straight leg"),
        ("from: [0, 2], to: [0, 9], levels: [1]", "give 2 levels"),
        ("from: [0, 2], via: [[0, 5]], to: [0, 12], levels: [0, 0, 1]", "only the first leg"),
        ("from: a, via: [[5, 15]], to: b", "in one leg"),
    ],
)
def test_what_the_plugin_cannot_lay_is_refused_before_anything_is_built(belt, saying):
    assert saying in complaint(play, f"{WORLD}steps:\n  - belt: {{{belt}}}\n")


def test_the_first_use_of_a_name_waits_for_the_drones():
    holds(f"""{WORLD}steps:
  - build: {{name: box, item: depot-mk-i, at: [-5, 0], wait: false}}
    expect: {{state: waiting_for_game, targetObjectId: -1}}
  - inspect: box
    expect: {{objectKind: entity, itemId: depot-mk-i}}
""")


def test_a_prebuild_is_not_mistaken_for_a_later_one_with_its_id(game):
    player = game.player
    first = player.build("depot-mk-i", (-5, 0), wait=False)
    player.wait(600)
    second = player.build("depot-mk-i", (-50, 0), wait=False)
    assert (second.id, player.cell(first)) == (first.id, (-5, 0))
    game.world.factory.remove(second.id)
    with pytest.raises(Unmet, match="what the drones built"):
        player.find(second)
