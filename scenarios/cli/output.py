"""What the commands share: exit statuses, options and ways to write."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scenarios.errors import BadInput

if TYPE_CHECKING:
    from rich.console import Console

CHECK_FAILED, BAD_INPUT = 1, 2
STDOUT = "-"

JsonOption = Annotated[
    str | None, typer.Option("--json", metavar="FILE", help="Write the results as JSON; - is stdout.")
]
SeedOption = Annotated[int | None, typer.Option(min=0, max=99_999_999, help="Replace the world file's seed.")]
WithOption = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="MODULE", help="Load a Python file or module that changes the fake's methods."),
]
RuntimeDirOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where the descriptor is. Default: as the environment says.")
]


def console(*destinations: str | None) -> "Console":
    """For people to read. It gives way to results on stdout, and never takes users' text for markup."""
    from rich.console import Console

    return Console(stderr=STDOUT in destinations, markup=False, emoji=False, highlight=False, soft_wrap=True)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def check_destinations(*destinations: str | None, inputs: list[str]) -> None:
    """Refuses, before any work is done, to write results over an input or over each other."""
    named = [name if name == STDOUT else Path(name).resolve() for name in destinations if name]
    taken = [Path(name).resolve() for name in inputs]
    for index, target in enumerate(named):
        if target in taken or target in named[:index]:
            raise BadInput(f"{target}: this is already an input or output of the command; choose another file")


def write(destination: str | None, text: str) -> None:
    if destination == STDOUT:
        print(text)
    elif destination:
        try:
            Path(destination).parent.mkdir(parents=True, exist_ok=True)
            Path(destination).write_text(text + "\n", encoding="utf-8")
        except OSError as error:
            raise BadInput(f"{destination}: cannot be written: {error.strerror}") from None


@contextmanager
def progress(what: str, total: int | None) -> Iterator[Callable[[int], object]]:
    """A bar on a terminal, and nothing elsewhere."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import Progress

    with Progress(console=console(STDOUT), transient=True) as bar:
        task = bar.add_task(what, total=total)
        yield lambda amount: bar.advance(task, amount)


@contextmanager
def reaching_the_game() -> Iterator[None]:
    """A game that cannot be reached or controlled is bad set-up."""
    from bridge_fake.client import BridgeUnavailable, ControlRefused

    try:
        yield
    except (BridgeUnavailable, ControlRefused) as error:
        raise BadInput(str(error)) from None
