"""Which function answers which method.

A handler is declared where it is written, with `@handles(methods.X)`, and found by looking through its module. A user's
module is added in the same way as ours, and replaces ours where both answer a method.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from bridge_fake.protocol.methods import Method
from bridge_fake.protocol.model import WireModel

if TYPE_CHECKING:
    from bridge_fake.core.plugin import Plugin

_PACKAGES = ("reads", "actions", "lifecycle", "overseer", "foundry", "governor", "blueprints")

Request = TypeVar("Request", bound=WireModel)
Result = TypeVar("Result", bound=WireModel)


@dataclass(frozen=True, slots=True)
class Call:
    """A request that has passed the envelope's checks."""

    plugin: "Plugin"
    method: str
    session_id: str | None
    """The envelope's."""
    request: WireModel


@dataclass(frozen=True, slots=True)
class Handler:
    method: Method[Any, Any]
    answer: Callable[[Call, Any], WireModel]
    echoes_session: bool = True
    on_main_thread: bool = True
    amend: Callable[[Call, Any], Any] | None = None
    """A user's edit of the result. It comes after the dispatch seam, whose hooks expect the typed result."""


def declare(owner: object, *handlers: Handler) -> None:
    """Attach handlers to a function or class, for `Handlers.add_module` to find."""
    setattr(owner, "__handlers__", handlers)  # noqa: B010


def handles(
    method: Method[Request, Result], *, echoes_session: bool = True, on_main_thread: bool = True
) -> Callable[[Callable[[Call, Request], Result]], Callable[[Call, Request], Result]]:
    """Declare that a function answers a method. It returns the result, or raises `Refused`."""

    def decorate(answer: Callable[[Call, Request], Result]) -> Callable[[Call, Request], Result]:
        declare(answer, Handler(method, answer, echoes_session, on_main_thread))
        return answer

    return decorate


class Handlers(dict[str, Handler]):
    """By method name."""

    @classmethod
    def built_in(cls) -> "Handlers":
        return cls(_built_in())

    def add_module(self, module: ModuleType) -> None:
        """Add what a module declares itself; what it only imports is left out."""
        for value in vars(module).values():
            if getattr(value, "__module__", None) == module.__name__:
                self.update({handler.method.name: handler for handler in getattr(value, "__handlers__", ())})


@cache
def _built_in() -> Handlers:
    handlers = Handlers()
    for package in _PACKAGES:
        for found in walk_packages([str(Path(__file__).parents[1] / package)], f"bridge_fake.{package}."):
            handlers.add_module(import_module(found.name))
    return handlers
