"""What the two ends of the pipe agree on, whichever language it was written down in."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from bridge_fake.protocol.model import NEVER, Scalar
from bridge_fake.protocol.text import date_text

LIST, MAP = "list", "map"
REQUEST_ENVELOPE, RESPONSE_ENVELOPE = "BridgeRequestEnvelope", "BridgeResponseEnvelope"
ERROR_CODES = "BridgeErrorCodes"
SCALARS = frozenset(Scalar)

_ZEROS: dict[str, object] = {Scalar.STRING: "", Scalar.BOOL: False, Scalar.DATETIME: date_text(NEVER), Scalar.ANY: None}


class BadContract(ValueError):
    """A file or folder that cannot be read as a contract. The message says where and why."""


class Unknown(Enum):
    """A default that only running the Plugin's code would reveal. It is never reported as changed."""

    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Shape:
    """What a member may hold: a `Scalar`, a type by its name, or a list or map of `element`."""

    kind: str
    nullable: bool = False
    element: "Shape | None" = None

    def __str__(self) -> str:
        return (f"{self.kind}<{self.element}>" if self.element else self.kind) + "?" * self.nullable

    @property
    def zero(self) -> Any:
        """The default of a member that is given none. An empty object stands for one with all its own defaults."""
        if self.nullable:
            return None
        if self.kind in SCALARS:
            return _ZEROS.get(self.kind, 0)
        return [] if self.kind == LIST else {}


@dataclass(frozen=True, slots=True)
class Member:
    """A member by its name on the wire. `default` is plain JSON, or `Unknown`."""

    name: str
    shape: Shape
    default: Any


@dataclass(frozen=True, slots=True)
class Signature:
    """The names of a method's types. None is one that the source does not say."""

    request: str | None
    result: str | None


@dataclass(frozen=True, slots=True)
class Contract:
    """Types with their members in wire order, the words that text members take, and the methods."""

    types: Mapping[str, tuple[Member, ...]]
    vocabularies: Mapping[str, tuple[str, ...]]
    methods: Mapping[str, Signature]
    partial: bool = False
    """Whether the source can leave things out without meaning that they are gone, as a folder of C# does."""

    def completed_from(self, other: "Contract") -> "Contract":
        """A partial contract, with whatever it is silent on taken from `other`."""
        if not self.partial:
            return self
        methods = dict(self.methods or other.methods)
        for name in methods.keys() & other.methods.keys():
            ours, theirs = methods[name], other.methods[name]
            methods[name] = Signature(ours.request or theirs.request, ours.result or theirs.result)
        return Contract({**other.types, **self.types}, {**other.vocabularies, **self.vocabularies}, methods)
