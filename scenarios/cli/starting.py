"""Starting a fake for other programs: the options and the steps that `serve` and `mcp` share."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from scenarios.errors import BadInput

if TYPE_CHECKING:
    from scenarios.game import Game

World = Annotated[
    str | None,
    typer.Argument(metavar="[WORLD]", help="A bundled name, a world file or a saved game. Default: the main menu."),
]
RuntimeDir = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where to put the descriptor. Default: a new private folder.")
]
StateDir = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where to keep saves, tickets and the Journal. Default: in memory.")
]
ReadOnly = Annotated[bool, typer.Option("--read-only", help="Switch the Plugin's writes off.")]
Speed = Annotated[float | None, typer.Option(metavar="X", help="Run at X times real time, with no jumps.")]
TicksPerRequest = Annotated[
    int | None, typer.Option(metavar="N", help="Move N ticks before each request, and at no other time.")
]
Faults = Annotated[
    list[str] | None,
    typer.Option("--fault", metavar="FAULT", help="Arm a fault: drop-reply,method=commit_build. Repeatable."),
]


@contextmanager
def started(
    world: str | None,
    *,
    speed: float | None,
    ticks_per_request: int | None,
    state_dir: Path | None,
    faults: list[str] | None,
    **options: Any,
) -> Iterator["Game"]:
    """A `Game` with these options on a socket, which a stop signal takes down."""
    from bridge_fake.client import ControlRefused
    from bridge_fake.server import Pacing, exit_on_signals
    from scenarios.incident import at_trouble

    try:
        pacing = Pacing(speed, ticks_per_request)
    except ValueError as error:
        raise BadInput(str(error)) from None
    with exit_on_signals(), at_trouble(world, socket=True, pacing=pacing, state_dir=state_dir, **options) as game:
        try:
            for each in faults or ():
                game.control.fault(each)
        except ControlRefused as refusal:
            raise BadInput(f"--fault: {refusal}") from None
        if game.set_aside:
            print(
                f"{state_dir} held an earlier game, whose resume ticket {world} replaces. To resume that game:\n"
                f"  spheresim serve --state-dir {shlex.quote(str(game.set_aside))}",
                file=sys.stderr,
            )
        yield game
