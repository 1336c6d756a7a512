"""What a user's module needs in order to try a change of the protocol on the fake. See docs/contracts.md."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from types import ModuleType
from typing import Any, TypeVar

from msgspec.json import Decoder

from bridge_fake.core.dispatch import Call, Handler, Handlers, handles
from bridge_fake.core.refusal import Refused
from bridge_fake.protocol.codec import encode
from bridge_fake.protocol.methods import Method, Request, Result
from bridge_fake.protocol.model import WireModel

__all__ = ["Call", "Refused", "WireModel", "amends", "handles", "insert", "install", "new_method"]

Reply = dict[str, Any]
Amend = TypeVar("Amend", bound=Callable[[Call, Reply], None])

_DECODER = Decoder(float_hook=Decimal)  # So that a number keeps its digits on the way through.


def new_method(name: str, request: type[Request], result: type[Result]) -> Method[Request, Result]:
    """A method for `@handles`: one that the Plugin lacks, or one of the 64 with other types."""
    return Method(name, request, result, f"spherewright_{name}", envelope_session=True)


def amends(*methods: Method[Any, Any]) -> Callable[[Amend], Amend]:
    """Declares that a function edits the result of these methods, as plain JSON, before it is sent."""

    def decorate(amend: Amend) -> Amend:
        setattr(amend, "__amends__", methods)  # noqa: B010
        return amend

    return decorate


def insert(target: Reply, name: str, value: object, *, after: str | None) -> None:
    """Adds a member where the contract has it: after another, or with None first."""
    members = list(target.items())
    members.insert(0 if after is None else list(target).index(after) + 1, (name, value))
    target.clear()
    target.update(members)


def install(handlers: Handlers, module: ModuleType) -> bool:
    """Adds a module's handlers, then its amendments on top of those before. Returns whether it had any."""
    before = dict(handlers)
    handlers.add_module(module)
    for value in vars(module).values():
        if getattr(value, "__module__", None) == module.__name__:
            for method in getattr(value, "__amends__", ()):
                handlers[method.name] = _amended(handlers[method.name], method, value)
    return handlers != before


def _amended(handler: Handler, method: Method[Any, Any], amend: Callable[[Call, Reply], None]) -> Handler:
    def amended(call: Call, result: object) -> Reply:
        reply: Reply = handler.amend(call, result) if handler.amend else _DECODER.decode(encode(result))
        amend(call, reply)
        return reply

    reads_more = issubclass(method.request, handler.method.request)
    return replace(handler, method=method if reads_more else handler.method, amend=amended)
