"""`spheresim console`"""

from contextlib import ExitStack
from pathlib import Path
from time import sleep
from typing import Annotated

import typer

from scenarios.cli import output, serve, starting
from scenarios.errors import BadInput

_WAKE_SECONDS = 0.2


def console(
    world: Annotated[
        str | None, typer.Argument(metavar="[WORLD]", help="Start a fake in this world. Default: watch a running one.")
    ] = None,
    runtime_dir: output.RuntimeDirOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="Default: any free one.")] = 0,
    seed: output.SeedOption = None,
    speed: starting.Speed = None,
) -> None:
    """Watch a fake in a browser, until Ctrl-C. The page is read-only, and only this machine can reach it."""
    from bridge_fake.client import ControlClient
    from bridge_fake.server import exit_on_signals
    from scenarios.console.server import serving

    if world is None and (seed is not None or speed is not None):
        raise BadInput("--seed and --speed are for a fake that the console starts; name a WORLD, or leave them out")
    with ExitStack() as stack, output.reaching_the_game():
        if world is None:
            stack.enter_context(exit_on_signals())
            control, title = ControlClient.discover(None, runtime_dir), "Running fake"
        else:
            game = stack.enter_context(
                starting.started(
                    world,
                    seed=seed,
                    speed=speed,
                    runtime_dir=runtime_dir,
                    ticks_per_request=None,
                    state_dir=None,
                    faults=None,
                )
            )
            serve.announce("Clients find the fake with:", game.environment)
            control, title = game.control, Path(world).stem
        print(f"# Watch, until Ctrl-C, at {stack.enter_context(serving(control, title, port))}", flush=True)
        while True:
            sleep(_WAKE_SECONDS)  # A signal that lands on another thread does not wake this one.
