"""Writes JSON as the Plugin does: compact, in declared order, with every member and Mono's number text."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from msgspec import Raw, defstruct, field
from msgspec.json import Encoder

from bridge_fake.protocol.model import Scalar, WireModel, members
from bridge_fake.protocol.text import date_text, decimal_text, float32_text, float64_text

_Writer = Callable[[Any], object]
_LINE_BREAKS = {char.encode(): b"\\u%04x" % ord(char) for char in "\u0085\u2028\u2029"}


def _number(text_of: Callable[[Any], str]) -> _Writer:
    def write(value: object) -> Raw | str:
        text = text_of(value)
        if not text[-1].isdigit():
            return text  # NaN and the infinities travel as strings.
        return Raw(text if "." in text or "E" in text else text + ".0")

    return write


# Buildings stand still, so the same floats are written again and again. Equal decimals can differ in scale.
_WRITERS: dict[object, _Writer] = {
    Scalar.FLOAT32: lru_cache(maxsize=1 << 16)(_number(float32_text)),
    Scalar.FLOAT64: lru_cache(maxsize=1 << 10)(_number(float64_text)),
    Scalar.DECIMAL: _number(decimal_text),
    Scalar.DATETIME: date_text,
}


@cache
def _layout(model: type[WireModel]) -> tuple[list[str], list[tuple[str, _Writer]]]:
    """A type's member names, and the members whose text is not what a JSON library would write."""
    if not issubclass(model, WireModel):
        raise TypeError(f"a {model.__name__} cannot be written as JSON")
    special = [(member.wire_name, _WRITERS[member.kind]) for member in members(model) if member.kind in _WRITERS]
    return [member.wire_name for member in members(model)], special


def _as_object(model: WireModel) -> dict[str, object]:
    names, special = _layout(type(model))
    values = dict(zip(names, model.__dict__.values()))  # noqa: B905 - the keyword would slow the hottest line
    for name, write in special:
        if (value := values[name]) is not None:
            values[name] = write(value)
    return values


@cache
def twin(model: type[WireModel]) -> Callable[..., Any]:
    """Makes objects that are written as this type is, for a tenth of the cost, where there are thousands to write.

    Members go by position or by name, and are not checked. Floats become text at once, so they cannot be read back.
    """
    defaults = vars(model())
    special = [(member.attribute, _WRITERS[member.kind]) for member in members(model) if member.kind in _WRITERS]

    def write_special(made: object) -> None:
        for attribute, write in special:
            if (value := getattr(made, attribute)) is not None:
                setattr(made, attribute, write(value))

    fields = [
        (each.attribute, Any, field(name=each.wire_name, default=defaults[each.attribute])) for each in members(model)
    ]
    return defstruct(model.__name__, fields, namespace={"__post_init__": write_special} if special else {}, gc=False)


_ENCODER = Encoder(enc_hook=_as_object, decimal_format="number")


def encode(value: object) -> bytes:
    """The JSON of a wire model, or of plain data that may hold some."""
    body = _ENCODER.encode(value)
    if not body.isascii():
        for raw, escaped in _LINE_BREAKS.items():
            body = body.replace(raw, escaped)
    return body
