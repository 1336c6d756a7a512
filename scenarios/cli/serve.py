"""`spheresim serve`"""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from typing import Any

import typer
from typer.core import TyperCommand

from scenarios.cli import output, starting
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
    world: starting.World = None,
    seed: output.SeedOption = None,
    runtime_dir: starting.RuntimeDir = None,
    state_dir: starting.StateDir = None,
    read_only: starting.ReadOnly = False,
    speed: starting.Speed = None,
    ticks_per_request: starting.TicksPerRequest = None,
    fault: starting.Faults = None,
    modules: output.WithOption = None,
) -> None:
    """Start the fake, until Ctrl-C or for as long as COMMAND runs.

    COMMAND gets SPHEREWRIGHT_BRIDGE_DESCRIPTOR and LOCALAPPDATA, and its exit status becomes ours. By default the game
    runs in real time, and a poll of an unfinished action jumps to that action's end. An incident is played up to
    the moment of trouble, and stands still there until a client connects.
    """
    from bridge_fake.server import SocketFake

    with starting.started(
        world,
        seed=seed,
        read_only=read_only,
        speed=speed,
        ticks_per_request=ticks_per_request,
        runtime_dir=runtime_dir,
        state_dir=state_dir,
        faults=fault,
        modules=modules or (),
    ) as game:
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
    from bridge_fake.server.signals import signals_deferred

    # A group of its own lets us stop all that the command started. On a terminal it stays in ours, to keep the
    # keyboard, and there Ctrl-C reaches the whole group anyway.
    own_group = not os.isatty(0)
    if sys.platform == "win32":  # By itself, Windows finds no script, such as npm.cmd.
        command = [shutil.which(command[0]) or command[0], *command[1:]]
    with ExitStack() as if_interrupted:
        try:
            with signals_deferred():
                child = subprocess.Popen(command, env=os.environ | environment, start_new_session=own_group)
                if_interrupted.callback(_stop, child, own_group)
        except OSError as error:
            raise BadInput(f"cannot run {command[0]!r}: {error.strerror}") from None
        if sys.platform == "win32":  # There no signal ends a wait.
            while child.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_POLL_SECONDS)
        status = child.wait()
        if_interrupted.pop_all()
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
