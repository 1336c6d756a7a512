"""Reads JSON as the Plugin does.

The Plugin makes an object with every default, then assigns the members one by one as they come. That is why names
match in any case, a repeated scalar replaces, a repeated list appends, a repeated object merges, and null is stored
even where the contract has no null. Parsing therefore keeps an object as its list of members, repeats included.
"""

import json
from functools import cache
from typing import Any, NoReturn, TypeVar

from bridge_fake.protocol.coercion import COERCIONS, Real
from bridge_fake.protocol.framing import MalformedFrame
from bridge_fake.protocol.limits import MAX_JSON_DEPTH
from bridge_fake.protocol.model import Member, Scalar, WireModel, members

Model = TypeVar("Model", bound=WireModel)
JsonObject = tuple[tuple[str, object], ...]


def _not_standard(word: str) -> NoReturn:
    raise ValueError(f"{word} must be quoted")


_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_float=Real, parse_constant=_not_standard)


def parse(body: bytes) -> JsonObject | None:
    """The members of a frame's root object, or None if the frame holds nothing."""
    try:
        root = _DECODER.decode(body.decode().strip() or "null")
    except (ValueError, RecursionError) as error:
        raise MalformedFrame(f"not standard JSON in UTF-8: {error}") from None
    if root is None or root == "":
        return None
    if not isinstance(root, tuple):
        raise MalformedFrame("the root is not an object")
    if body.count(b"{") + body.count(b"[") > MAX_JSON_DEPTH and _deeper_than(root, MAX_JSON_DEPTH):
        raise MalformedFrame(f"nested more than {MAX_JSON_DEPTH} deep")
    return root


def _deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, tuple | list):
        return False
    children = value if isinstance(value, list) else [child for _, child in value]
    return levels == 0 or any(_deeper_than(child, levels - 1) for child in children)


def read_member(source: JsonObject, name: str, model: type[Model]) -> Model | None:
    """The member of `source` with this lower-case name, as a `model`. None if it is absent or null."""
    found = None
    for key, value in source:
        if key.lower() == name:
            found = read_object(value, model, found)
    return found


def read_object(value: object, model: type[Model], existing: Model | None = None) -> Model | None:
    """A parsed value as a `model`, merged into `existing` if there is one."""
    if value is None or value == "":
        return None
    if not isinstance(value, tuple):
        raise MalformedFrame(f"a {model.__name__} must be an object")
    target = model() if existing is None else existing
    known, values = _by_lower_name(model), target.__dict__
    for key, item in value:
        if member := known.get(key.lower()):
            read = _list if member.is_list else _single
            values[member.attribute] = read(item, member, values[member.attribute])
    return target


@cache
def _by_lower_name(model: type[WireModel]) -> dict[str, Member]:
    return {member.wire_name.lower(): member for member in members(model) if member.kind is not Scalar.ANY}


def _list(value: object, member: Member, existing: list[object] | None) -> list[object] | None:
    if value is None:
        return None
    if not isinstance(value, list):
        raise MalformedFrame(f"{member.wire_name} must be an array")
    return (existing or []) + [_single(item, member, None) for item in value]


def _single(value: object, member: Member, existing: Any) -> object:
    kind = member.kind
    if not isinstance(kind, Scalar):
        return read_object(value, kind, existing)
    if value is None if kind is Scalar.STRING else member.nullable and value in (None, ""):
        return None
    try:
        return COERCIONS[kind](value)
    except (ValueError, ArithmeticError):
        raise MalformedFrame(f"{member.wire_name} is not a valid {kind}") from None
