"""`spheresim serve`"""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from scenarios.cli import output
from scenarios.errors import BadInput

_GRACE_SECONDS = 3
_POLL_SECONDS = 0.2
_KILLED_BY_SIGNAL = 128


class ServeCommand(TyperCommand):
    """Sets aside all that follows `--`, so that the command's first word is never taken for WORLD."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        ctx.meta["command"] = args[end + 1 :]
        return super().parse_args(ctx, args[:end])

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- COMMAND...]"]


def serve(
    context: typer.Context,
    world: Annotated[
        str | None,
        typer.Argument(metavar="[WORLD]", help="A bundled name, a world file or a saved game. Default: the main menu."),
    ] = None,
    seed: output.SeedOption = None,
    runtime_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to put the descriptor. Default: a new private folder.")
    ] = None,
    state_dir: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to keep saves, tickets and the Journal. Default: in memory."),
    ] = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="Switch the Plugin's writes off.")] = False,
    speed: Annotated[float | None, typer.Option(metavar="X", help="Run at X times real time, with no jumps.")] = None,
    ticks_per_request: Annotated[
        int | None, typer.Option(metavar="N", help="Move N ticks before each request, and at no other time.")
    ] = None,
    fault: Annotated[
        list[str] | None,
        typer.Option("--fault", metavar="FAULT", help="Arm a fault: drop-reply,method=commit_build. Repeatable."),
    ] = None,
    modules: output.WithOption = None,
) -> None:
    """Start the fake, until Ctrl-C or for as long as COMMAND runs.

    COMMAND gets SPHEREWRIGHT_BRIDGE_DESCRIPTOR and LOCALAPPDATA, and its exit status becomes ours. By default the game
    runs in real time, and a poll of an unfinished action jumps to that action's end. An incident is played up to
    the moment of trouble, and stands still there until a client connects.
    """
    from bridge_fake.client import ControlRefused
    from bridge_fake.server import Pacing, SocketFake, exit_on_signals
    from scenarios.incident import at_trouble

    try:
        pacing = Pacing(speed, ticks_per_request)
    except ValueError as error:
        raise BadInput(str(error)) from None
    with (
        exit_on_signals(),
        at_trouble(
            world,
            socket=True,
            seed=seed,
            read_only=read_only,
            pacing=pacing,
            runtime_dir=runtime_dir,
            state_dir=state_dir,
            modules=modules or (),
        ) as game,
    ):
        try:
            for each in fault or ():
                game.control.fault(each)
        except ControlRefused as refusal:
            raise BadInput(f"--fault: {refusal}") from None
        if game.set_aside:
            print(
                f"{state_dir} held an earlier game, whose resume ticket {world} replaces. To resume that game:\n"
                f"  spheresim serve --state-dir {shlex.quote(str(game.set_aside))}",
                file=sys.stderr,
            )
        if command := context.meta["command"]:
            status = run_beside(command, game.environment)
            for report in game.control.faults():
                if not report.fired:
                    print(f"The fault {report.kind} never fired.", file=sys.stderr)
            raise typer.Exit(status)
        announce("Serving until Ctrl-C. Clients find the fake with:", game.environment)
        assert isinstance(game.fake, SocketFake)
        game.fake.wait()


def announce(heading: str, environment: dict[str, str]) -> None:
    """Prints what a shell can evaluate."""
    print(f"# {heading}", *(_assignment(name, value) for name, value in environment.items()), sep="\n", flush=True)


def _assignment(name: str, value: str) -> str:
    """As this system's shell has it."""
    if sys.platform == "win32":
        quoted = value.replace("'", "''")
        return f"$env:{name} = '{quoted}'"
    return f"export {name}={shlex.quote(value)}"


def run_beside(command: list[str], environment: dict[str, str]) -> int:
    # A group of its own lets us stop all that the command started. On a terminal it stays in ours, to keep the
    # keyboard, and there Ctrl-C reaches the whole group anyway.
    own_group = not os.isatty(0)
    if sys.platform == "win32":  # By itself, Windows finds no script, such as npm.cmd.
        command = [shutil.which(command[0]) or command[0], *command[1:]]
    try:
        child = subprocess.Popen(command, env=os.environ | environment, start_new_session=own_group)
    except OSError as error:
        raise BadInput(f"cannot run {command[0]!r}: {error.strerror}") from None
    try:
        if sys.platform == "win32":  # There no signal ends a wait.
            while child.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_POLL_SECONDS)
        status = child.wait()
    except BaseException:
        _stop(child, own_group)
        raise
    return status if status >= 0 else _KILLED_BY_SIGNAL - status


def _stop(child: subprocess.Popen[bytes], own_group: bool) -> None:
    if sys.platform == "win32":
        import psutil

        with suppress(subprocess.TimeoutExpired):
            child.wait(_GRACE_SECONDS)  # Ctrl-C has reached it too.
        if child.poll() is None:
            root = psutil.Process(child.pid)
            for process in (*root.children(recursive=True), root):
                with suppress(psutil.Error):
                    process.kill()
    else:
        for number in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                if own_group:
                    os.killpg(child.pid, number)
                else:
                    child.send_signal(number)
                child.wait(_GRACE_SECONDS)
