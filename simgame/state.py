"""Which of an object's fields are its saved state.

A mechanism is a dataclass. Its constructor's fields are the state, and hold plain data only. Its other fields,
declared with `wiring()`, point at neighbours or cache what follows from the state, and are set again after a load.
"""

from dataclasses import field, fields
from functools import cache
from typing import Any, TypeVar, cast

import msgspec

_State = TypeVar("_State")
Record = dict[str, Any]


def wiring() -> Any:
    return field(init=False, repr=False, compare=False)


@cache
def _record_type(cls: type) -> type[msgspec.Struct]:
    return msgspec.defstruct(
        cls.__name__, [(each.name, each.type) for each in fields(cls) if each.init], forbid_unknown_fields=True
    )


def to_record(state: object) -> Record:
    """A copy of an object's saved state, made of built-in types."""
    cls: type = type(state)
    names = _record_type(cls).__struct_fields__
    record: Record = msgspec.to_builtins({name: getattr(state, name) for name in names}, str_keys=True)
    return record


def from_record(cls: type[_State], record: Record) -> _State:
    """The object that a record was made from, not yet wired. Raises `msgspec.ValidationError` on a wrong record."""
    return cls(*msgspec.structs.astuple(msgspec.convert(record, _record_type(cast(type, cls)), str_keys=True)))
