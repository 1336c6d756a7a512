"""`spheresim mcp`"""

import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from scenarios.cli import output, starting
from scenarios.errors import BadInput


def mcp(
    world: starting.World = None,
    descriptor: Annotated[
        Path | None,
        typer.Option("--descriptor", "--bridge-descriptor", metavar="FILE", help="Attach to the game of this file."),
    ] = None,
    attach: Annotated[
        bool, typer.Option("--attach", help="Attach to the running game that `spheresim call` would find.")
    ] = False,
    allow_writes: Annotated[
        bool, typer.Option("--allow-writes", help="Let commits reach the game that is attached to.")
    ] = False,
    json_text: Annotated[
        bool, typer.Option("--json-text", help="Repeat each result as its text, for hosts that show only the text.")
    ] = False,
    seed: output.SeedOption = None,
    runtime_dir: starting.RuntimeDir = None,
    state_dir: starting.StateDir = None,
    read_only: starting.ReadOnly = False,
    speed: starting.Speed = None,
    ticks_per_request: starting.TicksPerRequest = None,
    fault: starting.Faults = None,
    modules: output.WithOption = None,
) -> None:
    """Serve the 64 tools to an MCP host on stdio, until stdin closes.

    It starts a fake of its own, with time as under `serve`. Or it attaches to a running game, which may be a real
    one, and so refuses every commit unless given --allow-writes.
    """
    attached = attach or descriptor is not None
    for_a_fake = {
        "WORLD": world,
        "--seed": seed,
        "--state-dir": state_dir,
        "--speed": speed,
        "--ticks-per-request": ticks_per_request,
        "--fault": fault or None,
        "--with": modules or None,
    }
    if attached and (given := [name for name, value in for_a_fake.items() if value is not None]):
        raise BadInput(f"{given[0]} is for starting a fake, and cannot be combined with attaching to a running game")
    if allow_writes and read_only:
        raise BadInput("give --allow-writes or --read-only, not both")
    if not find_spec("mcp"):
        raise BadInput("`spheresim mcp` needs the MCP SDK: pip install '.[mcp]'")

    from bridge_fake.client import BridgeUnavailable, Client, find_descriptor
    from bridge_fake.mcp.gateway import TIMEOUT_SECONDS, Gateway
    from bridge_fake.mcp.server import build, serve_stdio

    with ExitStack() as stack:
        if attached:
            client = Client.discover(descriptor, runtime_dir, timeout=TIMEOUT_SECONDS)
            try:
                find_descriptor(descriptor, runtime_dir)
            except BridgeUnavailable as error:  # A host often starts before the game does.
                print(f"Calls will fail until the game is up: {error}", file=sys.stderr)
        else:
            fake = starting.started(
                world,
                seed=seed,
                read_only=read_only,
                speed=speed,
                ticks_per_request=ticks_per_request,
                runtime_dir=runtime_dir,
                state_dir=state_dir,
                faults=fault,
                modules=modules or (),
            )
            client = stack.enter_context(fake).client
        serve_stdio(build(Gateway(client.transport, allow_writes or not attached), json_text=json_text))
