"""Expectations: a path into a reply, and what must be found there."""

import json
import re
from collections.abc import Callable
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    JsonValue,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from bridge_fake.client import redact
from scenarios.errors import BadInput, Unmet, unknown
from scenarios.files.names import items, recipes, techs
from scenarios.files.spec import Number, Spec, Whole

MAX_PATH_CHARACTERS = 1000
_PART = re.compile(r"(?:^|\.)(?P<member>\w+)|\[(?P<index>-?\d{1,9})\]|\[(?P<key>\w+)=(?P<wanted>[^]]+)\]")
_VOCABULARIES = {"itemid": items, "recipeid": recipes, "techid": techs}
_FILLED = "the references have been filled in"


def _show(value: JsonValue) -> str:
    text = redact(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= 300 else text[:300] + "..."


def _as_id(member: str, value: JsonValue) -> JsonValue:
    """A name stands for its id wherever a member holds one, as `itemId` and `currentTechId` do."""
    for suffix, vocabulary in _VOCABULARIES.items():
        if isinstance(value, str) and member.lower().endswith(suffix) and not value.isdigit():
            return vocabulary.id(value)
    return value


def _same(left: JsonValue, right: JsonValue) -> bool:
    return left == right and isinstance(left, bool) == isinstance(right, bool)


def check_path(path: str) -> str:
    if len(path) > MAX_PATH_CHARACTERS:
        raise BadInput(f"a path has at most {MAX_PATH_CHARACTERS:,} characters")
    if not path or _PART.sub("", path):
        raise BadInput(f"{path!r} is not a path; write it like networks[0].consumerRatio or inventory[itemId=coal]")
    for part in _PART.finditer(path):
        if part["key"]:
            _as_id(part["key"], part["wanted"])
    return path


ReplyPath = Annotated[str, AfterValidator(check_path)]


def _member(value: JsonValue, name: str) -> JsonValue:
    if not isinstance(value, dict):
        raise BadInput(f"{_show(value)} has no member {name!r}")
    if name not in value:
        raise unknown("member", name, value)
    return value[name]


def find(reply: JsonValue, path: str) -> JsonValue:
    """The value at a path. A row that is absent is null, and so is all below it; a misspelt member is an error."""
    value = reply
    for part in _PART.finditer(path):
        if value is None:
            break
        if part["member"]:
            value = _member(value, part["member"])
        elif not isinstance(value, list):
            raise BadInput(f"{path[: part.start()] or 'the reply'} is not a list")
        elif part["index"]:
            index = int(part["index"])
            value = value[index] if -len(value) <= index < len(value) else None
        else:
            wanted = str(_as_id(part["key"], part["wanted"])).lower()
            value = next((row for row in value if str(_member(row, part["key"])).lower() == wanted), None)
    return value


def _tolerance(value: object) -> object:
    if isinstance(value, bool) or not re.fullmatch(r"\d+(\.\d+)?(e-?\d+)? ?%?", str(value)):
        raise BadInput(f"expected a tolerance such as 0.5 or 2%, not {value!r:.60}")
    return str(value)


def _unless_a_reference(value: object, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
    return value if isinstance(value, str) and value.startswith("$") and info.context != _FILLED else check(value)


_Limit = Annotated[Number, WrapValidator(_unless_a_reference, json_schema_input_type=float | str)]
"""A number or, until it is filled in, a reference to one."""


class Expected(Spec):
    """Comparisons that must all hold. A bare value is short for `is`."""

    is_: JsonValue = Field(None, alias="is")
    is_not: JsonValue = None
    absent: bool | None = None
    at_least: _Limit | None = None
    at_most: _Limit | None = None
    about: _Limit | None = None
    within: Annotated[str, BeforeValidator(_tolerance, json_schema_input_type=float | str)] = "1%"
    contains: JsonValue = None
    length: Whole | None = None

    short_form = ("string", "number", "boolean", "null", "array")

    @classmethod
    def expand(cls, data: object) -> object:
        if data in (None, {"is": None}, {"is_not": None}):
            return {"absent": data != {"is_not": None}}
        if isinstance(data, dict) and None in data.values():
            raise BadInput("a comparison has no value; for null, write 'absent: true' or 'absent: false'")
        return data if isinstance(data, dict) else {"is": data}

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set:
            raise BadInput("give a value or a comparison, such as {at_least: 1}")
        if "within" in self.model_fields_set and self.about is None:
            raise BadInput("'within' goes with 'about'")
        return self

    def filled(self, fill: Callable[[JsonValue], JsonValue]) -> Self:
        """With each reference replaced by what it stands for."""
        written: JsonValue = {
            type(self).model_fields[name].alias or name: value for name, value in self if name in self.model_fields_set
        }
        if (meant := fill(written)) == written:
            return self
        try:
            return self.model_validate(meant, context=_FILLED)
        except ValidationError:
            raise BadInput(f"{_show(written)} comes to {_show(meant)}, which is no comparison") from None

    def __str__(self) -> str:
        given = self.model_dump(by_alias=True, exclude_unset=True, exclude={"within"})
        words = {"is": "", "is_not": "not ", "contains": "to contain "}
        text = " and ".join(words.get(key, key.replace("_", " ") + " ") + _show(given[key]) for key in given)
        return text if self.about is None else f"{text} (within {self.within})"

    def holds(self, actual: JsonValue, member: str = "") -> bool:
        is_number = isinstance(actual, int | float) and not isinstance(actual, bool)
        number = actual if isinstance(actual, int | float) and is_number else float("nan")
        margin = float(self.within.rstrip("% ")) * (abs(self.about or 0) / 100 if "%" in self.within else 1)
        if isinstance(actual, str):
            contained = str(self.contains) in actual
        else:
            contained = isinstance(actual, list) and self.contains in actual
        return all(
            [
                self.is_ is None or _same(actual, _as_id(member, self.is_)),
                self.is_not is None or not _same(actual, _as_id(member, self.is_not)),
                self.absent is None or self.absent == (actual is None),
                self.at_least is None or number >= self.at_least,
                self.at_most is None or number <= self.at_most,
                self.about is None or abs(number - self.about) <= margin,
                self.contains is None or contained,
                self.length is None or (isinstance(actual, list) and len(actual) == self.length),
            ]
        )


def check(
    reply: JsonValue,
    expectations: dict[str, Expected],
    key: str = "expect",
    fill: Callable[[JsonValue], JsonValue] = lambda value: value,
) -> None:
    for path, written in expectations.items():
        try:
            expected = written.filled(fill)
            actual = find(reply, path)
            held = expected.holds(actual, member=path)
        except BadInput as error:
            raise BadInput(str(error), (key, path)) from None
        if not held:
            secrets = [actual] if path.lower().endswith("token") and isinstance(actual, str) else []
            raise Unmet(path, str(expected), redact(_show(actual), secrets), (key, path))
