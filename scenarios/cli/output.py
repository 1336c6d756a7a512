"""What the commands share: exit statuses, options and ways to write."""

import errno
import io
import json
import os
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
_SUFFIXES_OF_INPUTS = {".yaml", ".yml", ".py", ".cs", ".save", ".jsonl"}


def _spare_inputs(name: str | None) -> str | None:
    """In `run --json *.yaml`, the option has taken the first scenario for its file."""
    if name and Path(name).suffix.lower() in _SUFFIXES_OF_INPUTS and os.path.isfile(name):  # noqa: PTH113
        raise BadInput(f"{name}: by its ending this is an input, which results must not replace; choose another file")
    return name


JsonOption = Annotated[
    str | None,
    typer.Option("--json", metavar="FILE", callback=_spare_inputs, help="Write the results as JSON; - is stdout."),
]
JunitOption = Annotated[
    str | None, typer.Option("--junit", metavar="FILE", callback=_spare_inputs, help="Write the results as JUnit XML.")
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

    if isinstance(sys.stdout, io.TextIOWrapper):  # A name that the terminal cannot show must not end the run.
        sys.stdout.reconfigure(errors="backslashreplace")
    return Console(stderr=STDOUT in destinations, markup=False, emoji=False, highlight=False, soft_wrap=True)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def check_destinations(*destinations: str | None, inputs: list[str]) -> None:
    """Refuses, before any work is done, results that cannot be written, or would replace an input or each other."""
    taken = [_identity(name) for name in inputs if name != STDOUT]
    for name in (each for each in destinations if each is not None):
        if not name:
            raise BadInput("the name of an output file is empty")
        if _identity(name) in taken:
            raise BadInput(f"{name}: this is already an input or output of the command; choose another file")
        taken.append(_identity(name))
        if name != STDOUT and (cause := _why_unwritable(name)):
            raise BadInput(f"{name}: cannot be written: {cause}")


def _identity(name: str) -> object:
    """The same for every name of a file, be it a link or in another letter case."""
    if name == STDOUT:
        return name
    try:
        found = Path(name).stat()
    except OSError:
        return os.path.normcase(os.path.realpath(name))
    return found.st_dev, found.st_ino


def _why_unwritable(name: str) -> str | None:
    """Creates nothing. Missing folders are no obstacle, since `write` makes them."""
    if name.endswith(("/", os.sep)) or os.path.isdir(name):  # noqa: PTH112 (pathlib raises on an overlong name)
        return "it is a folder; name a file in it"
    for place in (Path(name), *Path(name).parents):
        try:
            place.stat()
        except FileNotFoundError:
            continue
        except OSError as error:
            return error.strerror
        return None if os.access(place, os.W_OK) else os.strerror(errno.EACCES)
    return os.strerror(errno.ENOENT)


def write(destination: str | None, text: str) -> None:
    """Bytes of a file's name that are not UTF-8 are written as escapes."""
    text = text.encode(errors="backslashreplace").decode()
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
