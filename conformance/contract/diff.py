"""What changed between two contracts, and whom each change breaks.

An *old client* talks to the new Plugin; an *old Plugin* is talked to by a new client. Whom a change breaks depends on
which way its type travels. A change that lets a writer say more breaks the old reader: the client for a reply, the
Plugin for a request. One that lets a reader take less breaks the old writer. An addition breaks nothing that worked,
but a client that relies on it needs the new Plugin.

Names of types are not on the wire. So types are compared in pairs, as they are reached from the methods, and a renamed
type is held to the members of the one that it replaces.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from bridge_fake.protocol.model import Scalar
from conformance.contract.model import REQUEST_ENVELOPE, RESPONSE_ENVELOPE, SCALARS, Contract, Member, Shape, Unknown
from conformance.contract.python import built_in
from conformance.contract.validator import out_of_order


class Side(StrEnum):
    CLIENT = "old client"
    PLUGIN = "old Plugin"


_Sides = frozenset[Side]
_CLIENT, _PLUGIN, _BOTH = frozenset({Side.CLIENT}), frozenset({Side.PLUGIN}), frozenset(Side)
_FIXED_READERS = {
    REQUEST_ENVELOPE: Side.PLUGIN,
    "BridgeEnvelopeHeader": Side.PLUGIN,
    "HandshakeRequest": Side.PLUGIN,
    RESPONSE_ENVELOPE: Side.CLIENT,
    "HandshakeResponse": Side.CLIENT,
    "BridgeRuntimeDescriptor": Side.CLIENT,
}
_WIDER: dict[str, set[str]] = {
    Scalar.INT32: {Scalar.INT64, Scalar.FLOAT64, Scalar.DECIMAL},
    Scalar.INT64: {Scalar.DECIMAL},
    Scalar.FLOAT32: {Scalar.FLOAT64},
    Scalar.DATETIME: {Scalar.STRING},
}


@dataclass(frozen=True, slots=True)
class Change:
    """`kind` is a stable name, such as member-removed; `where` is a method, a type, a member or a vocabulary."""

    kind: str
    where: str
    detail: str
    breaks: _Sides = frozenset()
    needs_new_plugin: bool = False


@dataclass(frozen=True, slots=True)
class Difference:
    changes: list[Change]
    not_compared: list[str]
    """What a folder of C# is silent on, in words."""


def compare(old: Contract, new: Contract) -> Difference:
    """The changes, those that break first."""
    notes = [note for name, side in (("OLD", old), ("NEW", new)) for note in _silences(name, side, old, new)]
    if old.partial != new.partial:
        old, new = old.completed_from(new), new.completed_from(old)
    changes = [*_methods(old, new), *_types(old, new), *_vocabularies(old, new)]
    return Difference(sorted(dict.fromkeys(changes), key=lambda change: not change.breaks), notes)


def _silences(name: str, side: Contract, old: Contract, new: Contract) -> Iterator[str]:
    if not side.partial:
        return
    other = new if side is old else old
    unpaired = [method for method, signature in side.methods.items() if not (signature.request and signature.result)]
    lacking = {"the request or result of": unpaired}
    if not other.partial:
        lacking["the types"] = [each for each in other.types if each not in side.types]
        lacking["the vocabularies"] = [each for each in other.vocabularies if each not in side.vocabularies]
    if not side.methods:
        yield f"{name} does not list the methods"
    for what, names in lacking.items():
        if names:
            more = f" and {len(names) - 3} more" if len(names) > 3 else ""
            yield f"{name} does not declare {what} {', '.join(names[:3])}{more}"


def _methods(old: Contract, new: Contract) -> Iterator[Change]:
    if old.methods and new.methods:
        for name in old.methods:
            if name not in new.methods:
                yield Change("method-removed", name, "the Plugin refuses it", _CLIENT)
        for name in new.methods:
            if name not in old.methods:
                yield Change("method-added", name, "an old Plugin refuses it", needs_new_plugin=True)


def _vocabularies(old: Contract, new: Contract) -> Iterator[Change]:
    for name in {**old.vocabularies, **new.vocabularies}:
        before, after = old.vocabularies.get(name), new.vocabularies.get(name)
        if before is None or after is None:
            yield Change("vocabulary-removed" if before else "vocabulary-added", name, ", ".join(before or after or ()))
            continue
        for word in (word for word in before if word not in after):
            yield Change("word-removed", name, f"{word}, which a client may send or wait for", _CLIENT)
        for word in (word for word in after if word not in before):
            yield Change("word-added", name, f"{word}, which old code does not know", needs_new_plugin=True)


def _types(old: Contract, new: Contract) -> Iterator[Change]:
    pairs = _pairs(old, new)
    for (before, after), readers in pairs.items():
        if before != after:
            yield Change("type-replaced", before, f"by {after}; names of types are not on the wire")
        yield from _members(after, old.types[before], new.types[after], frozenset(readers))
    paired = {name for pair in pairs for name in pair}
    yield from (Change("type-removed", name, "") for name in old.types if name not in paired)
    yield from (Change("type-added", name, "") for name in new.types if name not in paired)


def _pairs(old: Contract, new: Contract) -> dict[tuple[str, str], set[Side]]:
    """The old and new types that stand in the same place, and who reads them."""
    pairs: dict[tuple[str, str], set[Side]] = {}

    def visit(before: str | None, after: str | None, reader: Side) -> None:
        if before is None or after is None or before not in old.types or after not in new.types:
            return
        if reader not in pairs.setdefault((before, after), set()):
            pairs[before, after].add(reader)
            later = {member.name: member for member in new.types[after]}
            for member in old.types[before]:
                if member.name in later:
                    visit(_innermost(member.shape), _innermost(later[member.name].shape), reader)

    for name, reader in _FIXED_READERS.items():
        visit(name, name, reader)
    for name, usual in {**built_in().methods, **old.methods}.items():
        before, after = old.methods.get(name, usual), new.methods.get(name, usual)
        visit(before.request, after.request, Side.PLUGIN)
        visit(before.result, after.result, Side.CLIENT)
    # Where no method is known to use a type, its name tells. What it holds travels the same way.
    held = {_innermost(member.shape) for members in old.types.values() for member in members}
    for name in sorted(old.types, key=held.__contains__):
        if (name, name) not in pairs:
            visit(name, name, Side.PLUGIN if name.endswith("Request") else Side.CLIENT)
    return pairs


def _innermost(shape: Shape) -> str:
    return _innermost(shape.element) if shape.element else shape.kind


def _members(owner: str, old: tuple[Member, ...], new: tuple[Member, ...], readers: _Sides) -> Iterator[Change]:
    before, after = ({member.name: member for member in members} for members in (old, new))
    in_request = Side.PLUGIN in readers
    for name, member in {**before, **after}.items():
        where = f"{owner}.{name}"
        if name not in before:
            effect = "ignores it without a word" if in_request else "does not send it"
            yield Change("member-added", where, f"{member.shape}; an old Plugin {effect}", needs_new_plugin=True)
        elif name not in after:
            # An old Plugin may insist on a value that new clients no longer send, unless null was always allowed.
            breaks = _BOTH if in_request and not member.shape.nullable else _CLIENT
            yield Change("member-removed", where, str(member.shape), breaks)
        else:
            yield from _member(where, before[name], member, readers)
    for name in out_of_order([name for name in after if name in before], [name for name in before if name in after]):
        yield Change("member-moved", f"{owner}.{name}", "readers go by name")


def _member(where: str, old: Member, new: Member, readers: _Sides) -> Iterator[Change]:
    writers = frozenset(Side.CLIENT if reader is Side.PLUGIN else Side.PLUGIN for reader in readers)
    victims = {"type-widened": readers, "made-nullable": readers, "type-narrowed": writers, "made-non-null": writers}
    reshaped = list(_reshaped(old.shape, new.shape))
    for kind in reshaped:
        yield Change(kind, where, f"{old.shape} to {new.shape}", victims.get(kind, _BOTH))
    follows_the_shape = reshaped and (old.default, new.default) == (old.shape.zero, new.shape.zero)
    if old.default != new.default and Unknown.UNKNOWN not in (old.default, new.default) and not follows_the_shape:
        # The Plugin writes every member, so only a request's default decides anything.
        detail = " to ".join(json.dumps(each.default, ensure_ascii=False) for each in (old, new))
        yield Change("default-changed", where, detail, _BOTH if Side.PLUGIN in readers else frozenset())


def _reshaped(old: Shape, new: Shape) -> Iterator[str]:
    if old.nullable != new.nullable:
        yield "made-nullable" if new.nullable else "made-non-null"
    if old.element and new.element and old.kind == new.kind:
        yield from _reshaped(old.element, new.element)
    elif old.kind != new.kind and any(shape.element or shape.kind in SCALARS for shape in (old, new)):
        if new.kind == Scalar.ANY or new.kind in _WIDER.get(old.kind, ()):
            yield "type-widened"
        elif old.kind == Scalar.ANY or old.kind in _WIDER.get(new.kind, ()):
            yield "type-narrowed"
        else:
            yield "type-changed"
