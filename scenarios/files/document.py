"""A YAML 1.2 file as plain data that remembers the line of every value."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML, MappingNode, Node, SequenceNode
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from scenarios.errors import BadInput, Where

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_VALUES = 200_000
"""An alias counts as everything that it stands for."""
MAX_PROBLEMS_SHOWN = 10

_TAG = "tag:yaml.org,2002:"
_TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep"
_LOOKALIKES = {
    "\t": "indent with spaces, not tabs",
    "\u00a0": "replace the no-break space near here with a plain one",
    "\u3000": "replace the full-width space near here with a plain one",
    "\uff1a": "replace the full-width colon near here with ': '",
    "\uff0c": "replace the full-width comma near here with ','",
}
_Model = TypeVar("_Model", bound=BaseModel)


@dataclass(slots=True)
class Document:
    origin: str
    """The file's name, as messages give it."""
    data: object = None
    lines: dict[Where, int] = field(default_factory=dict)

    def line(self, where: Where) -> int:
        """The line of a value, or of the nearest one around it when the file leaves it out."""
        return next((self.lines[where[:n]] for n in range(len(where), -1, -1) if where[:n] in self.lines), 1)

    def at(self, where: Where) -> object:
        value: Any = self.data
        for key in where:
            value = value[key]
        return value

    def describe(self, where: Where, cause: str) -> str:
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in where).lstrip(".")
        place = f"{self.origin}:{self.line(where)}" if self.lines else self.origin
        return ": ".join(filter(None, [place, path, cause]))

    @contextmanager
    def blamed(self, *where: str | int) -> Iterator[None]:
        """Give this file's name and line to any `BadInput` raised inside."""
        try:
            yield
        except BadInput as error:
            raise BadInput(self.describe(where + error.where, str(error))) from None

    def checked(self, model: type[_Model]) -> _Model:
        """Validators get the file's folder as their context."""
        try:
            return model.model_validate(self.data, context=Path(self.origin).parent)
        except ValidationError as invalid:
            problems = []
            for error in invalid.errors()[:MAX_PROBLEMS_SHOWN]:
                where = tuple(key for key in error["loc"] if key != "[key]")
                if isinstance(cause := error.get("ctx", {}).get("error"), BadInput):
                    problems.append(self.describe(where + cause.where, str(cause)))
                elif error["type"] == "missing":
                    problems.append(self.describe(where, "this is required"))
                else:
                    problems.append(self.describe(where, f"{error['msg']}, not {error['input']!r:.60}"))
            raise BadInput("\n".join(problems)) from None


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """Up to one byte more than `limit`, so that an endless file is refused as quickly as a long one."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None


def parse(content: bytes, origin: str) -> Document:
    if len(content) > MAX_BYTES:
        raise BadInput(f"{origin}: the file is larger than the limit of {MAX_BYTES:,} bytes")
    document = Document(origin)
    yaml = YAML(typ="safe", pure=True)
    try:
        root = yaml.compose(content)
        if root is None:
            raise BadInput(f"{origin}:1: the file is empty; begin with 'world:' or 'steps:'")
        document.data = _Builder(yaml, document).value(root, (), root)
    except MarkedYAMLError as error:
        raise BadInput(_syntax_message(origin, error, content)) from None
    except ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise BadInput(f"{origin}:{line}: this is not UTF-8 text ({error.reason}); save the file as UTF-8") from None
    except RecursionError:
        raise BadInput(f"{origin}: {_TOO_DEEP}") from None
    except AssertionError as error:  # How the library refuses a %YAML version.
        raise BadInput(f"{origin}:1: not valid YAML: {error}") from None
    return document


def _syntax_message(origin: str, error: MarkedYAMLError, content: bytes) -> str:
    context = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
    line = error.problem_mark.line + 1
    near = b"".join(content.splitlines()[max(0, line - 2) : line])
    hints = "".join(f"; {hint}" for character, hint in _LOOKALIKES.items() if character.encode() in near)
    return f"{origin}:{line}: not valid YAML: {error.problem}{context}{hints}"


@dataclass(slots=True)
class _Builder:
    """Turns nodes into dicts, lists and scalars, and into nothing else: no tag can make it run code."""

    yaml: YAML
    document: Document
    count: int = 0

    def refusal(self, node: Node, cause: str) -> BadInput:
        return BadInput(f"{self.document.origin}:{node.start_mark.line + 1}: {cause}")

    def text(self, node: Node) -> str:
        """JSON writes a character beyond U+FFFF as two escapes. Half of such a pair could be neither sent nor shown."""
        try:
            return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            raise self.refusal(node, "this text has an escape that is only half of a character") from None

    def value(self, node: Node, where: Where, start: Node, depth: int = 0) -> object:
        self.count += 1
        if self.count > MAX_VALUES:
            raise self.refusal(start, f"the file has more than {MAX_VALUES:,} values, with its aliases written out")
        if depth > MAX_DEPTH:
            raise self.refusal(start, _TOO_DEEP)
        self.document.lines[where] = start.start_mark.line + 1
        kind = str(node.tag).removeprefix(_TAG)
        if isinstance(node, MappingNode) and kind == "map":
            return self.mapping(node, where, depth + 1)
        if isinstance(node, SequenceNode) and kind == "seq":
            return [self.value(child, (*where, index), child, depth + 1) for index, child in enumerate(node.value)]
        if isinstance(node.value, str) and kind in ("str", "timestamp"):
            return self.text(node)
        if isinstance(node.value, str) and kind in ("int", "float", "bool", "null"):
            try:
                return self.yaml.constructor.construct_object(node)
            except (ValueError, LookupError):
                raise self.refusal(node, f"{node.value!r:.60} is not a usable {kind}") from None
        raise self.refusal(node, f"the tag '{kind}' is not allowed: this file holds plain data only")

    def mapping(self, node: MappingNode, where: Where, depth: int) -> dict[str, object]:
        merged: dict[str, object] = {}
        own: dict[str, object] = {}
        for key, child in node.value:
            if not isinstance(key.value, str):
                raise self.refusal(key, "a key must be a word or a number")
            if (name := self.text(key)) in own:
                first = self.document.lines[*where, name]
                raise self.refusal(key, f"{name!r} is given twice; the first is on line {first}")
            if key.tag != _TAG + "merge":
                own[name] = self.value(child, (*where, name), key, depth)
                continue
            bases = self.value(child, (*where, "<<"), key, depth)
            for base in bases if isinstance(bases, list) else [bases]:
                if not isinstance(base, dict):
                    raise self.refusal(key, "'<<' merges mappings only")
                merged = base | merged
        return merged | own
