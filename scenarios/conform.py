"""Gives the conformance suite, which knows nothing of the fake, fakes to run on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from conformance.tap import Stage
from conformance.target import Fakes
from scenarios.game import Game
from scenarios.source import Source, bundled


def fakes(*, socket: bool = False, adapt: Callable[[Game], object] = lambda game: None) -> Fakes:
    """`adapt` may change each fake as it starts, such as its handlers, its seams or its client's transport."""

    @contextmanager
    def start(world: str | None) -> Iterator[Stage]:
        with Game(world if world is None or world in bundled() else Source.of_text(world), socket=socket) as game:
            adapt(game)
            yield Stage(game.client.transport, game.control)

    return Fakes(start, pipe=socket)
