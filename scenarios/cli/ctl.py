"""`spheresim ctl`"""

from pathlib import Path
from typing import Annotated

import typer

from scenarios.cli import output

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


@app.callback()
def ctl(context: typer.Context, runtime_dir: output.RuntimeDirOption = None) -> None:
    """Control a running fake. Prints its status as JSON."""
    context.obj = runtime_dir


def _send(context: typer.Context, runtime_dir: Path | None, command: str, **arguments: object) -> None:
    from bridge_fake.client import ControlClient

    with output.reaching_the_game():
        print(output.as_json(ControlClient.discover(None, runtime_dir or context.obj).send(command, **arguments)))


@app.command()
def advance(
    context: typer.Context,
    ticks: Annotated[int, typer.Argument(metavar="TICKS", min=0)],
    runtime_dir: output.RuntimeDirOption = None,
) -> None:
    """Jump the game ahead; 60 ticks are a second."""
    _send(context, runtime_dir, "advance", ticks=ticks)


@app.command()
def skip(
    context: typer.Context,
    seconds: Annotated[float, typer.Argument(metavar="SECONDS", min=0)],
    runtime_dir: output.RuntimeDirOption = None,
) -> None:
    """Age wall time alone, so that plans and cursors expire."""
    _send(context, runtime_dir, "skip", seconds=seconds)


@app.command()
def status(context: typer.Context, runtime_dir: output.RuntimeDirOption = None) -> None:
    """Tell whether the game is up, and its tick."""
    _send(context, runtime_dir, "status")
