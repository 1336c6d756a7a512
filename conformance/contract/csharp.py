"""Reads a contract from C# classes, as a camelCase JSON serializer would see them, with no .NET.

Two passes: the first gathers declarations from every file, and the second resolves base classes and constants, which
may lie in any of them. Types go by their simple names. An initialiser that is more than a constant is `Unknown`.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import tree_sitter_c_sharp
from tree_sitter import Language, Node, Parser

from bridge_fake.protocol.model import Scalar
from conformance.contract.csharp_syntax import camel_case, children, evaluate, has_modifier, part, simple_name, text
from conformance.contract.model import LIST, MAP, BadContract, Contract, Member, Shape, Signature, Unknown
from conformance.contract.python import built_in

MAX_SOURCE_BYTES = 4 << 20

_METHODS = "BridgeMethods"
_BUILD_OUTPUT = {"bin", "obj"}
_CLASSES = {"class_declaration", "record_declaration", "struct_declaration"}
_SCOPES = {"namespace_declaration", "file_scoped_namespace_declaration", "declaration_list"}
_SCALARS = {
    name: kind
    for kind, names in {
        Scalar.INT32: "int Int32 short Int16 ushort UInt16 byte Byte sbyte SByte",
        Scalar.INT64: "long Int64 uint UInt32 ulong UInt64",
        Scalar.FLOAT32: "float Single",
        Scalar.FLOAT64: "double Double",
        Scalar.DECIMAL: "decimal Decimal",
        Scalar.BOOL: "bool Boolean",
        Scalar.STRING: "string String char Guid TimeSpan Uri",
        Scalar.DATETIME: "DateTime DateTimeOffset",
        Scalar.ANY: "object Object dynamic JToken JObject JsonElement",
    }.items()
    for name in names.split()
}
_LISTS = re.compile(r"I?(ReadOnly|Immutable|Hash|Sorted)?(List|Collection|Enumerable|Set|Array)")
_MAPS = re.compile(r"I?(ReadOnly|Immutable|Sorted)?Dictionary")
_RENAMED = re.compile(r'JsonProperty(?:Name)?\(\s*(?:PropertyName\s*=\s*)?"([^"]+)"')
_IGNORED = re.compile(r"\bJsonIgnore\b(?!\w|\s*\(\s*Condition)")

_Bindings = dict[str, Shape]
"""What the type parameters in scope stand for."""


@dataclass
class _Class:
    """The parts of one class, which are several if it is partial."""

    name: str
    parts: list[Node] = field(default_factory=list)
    constants: dict[str, Node] = field(default_factory=dict)

    @property
    def parameters(self) -> list[str]:
        lists = children(self.parts[0], "type_parameter_list")
        return [text(part(each, "name")) for found in lists for each in children(found, "type_parameter")]


def read_csharp(path: Path) -> Contract:
    """The public classes in a file, or anywhere under a folder."""
    files = sorted(path.rglob("*.[cC][sS]")) if path.is_dir() else [path]
    reader, parser = _Reader(), Parser(Language(tree_sitter_c_sharp.language()))
    for file in files:
        if _BUILD_OUTPUT.isdisjoint(file.relative_to(path).parts):
            name = file.relative_to(path if path.is_dir() else path.parent)
            if file.stat().st_size > MAX_SOURCE_BYTES:
                raise BadContract(f"{name} is larger than the limit of {MAX_SOURCE_BYTES >> 20} MiB")
            try:
                root = parser.parse(file.read_text(encoding="utf-8-sig").encode()).root_node
            except UnicodeError:
                raise BadContract(f"{name} is not UTF-8; save it as that") from None
            if root.has_error:
                raise BadContract(f"{name}:{_first_error(root).start_point.row + 1}: this is not valid C#")
            reader.gather(root, name)
    if not reader.classes:
        raise BadContract("no .cs file here declares a public class")
    try:
        return reader.contract()
    except RecursionError:
        raise BadContract("a class or a constant is defined in terms of itself") from None


def _first_error(node: Node) -> Node:
    faulty = next((child for child in node.children if child.has_error), None)
    return node if faulty is None or node.is_error else _first_error(faulty)


class _Reader:
    def __init__(self) -> None:
        self.classes: dict[str, _Class] = {}
        self._enums: set[str] = set()
        self._types: dict[str, tuple[Member, ...]] = {}

    def gather(self, node: Node, file: Path) -> None:
        for child in node.named_children:
            if child.type == "enum_declaration":
                self._enums.add(text(part(child, "name")))
            elif child.type.startswith("preproc_if"):
                raise BadContract(f"{file}:{child.start_point.row + 1}: #if leaves the contract open; remove it")
            elif child.type in _CLASSES and has_modifier(child, "public"):
                self._declare(child, file)
            elif child.type not in _SCOPES:
                continue
            self.gather(child, file)

    def _declare(self, node: Node, file: Path) -> None:
        name = text(part(node, "name"))
        found = self.classes.setdefault(name, _Class(name))
        if found.parts and not has_modifier(node, "partial"):
            raise BadContract(f"{file}:{node.start_point.row + 1}: a second class {name}; name the contract's folder")
        found.parts.append(node)
        for declaration, variable, value in _fields(node):
            if value and (has_modifier(declaration, "const") or has_modifier(declaration, "static")):
                found.constants[text(variable)] = value

    def contract(self) -> Contract:
        vocabularies = {}
        for found in self.classes.values():
            if not any(has_modifier(node, "static") for node in found.parts):
                self._types[found.name] = self._members(found, dict.fromkeys(found.parameters, Shape(Scalar.ANY, True)))
            elif found.name.endswith("s"):  # Named for its words, unlike a class of the product's name and version.
                values = [self._value(node, found) for node in found.constants.values()]
                if values and all(isinstance(value, str) for value in values):
                    vocabularies[found.name] = tuple(dict.fromkeys(values))
        methods = {name: self._signature(name) for name in vocabularies.pop(_METHODS, ())}
        return Contract(self._types, vocabularies, methods, partial=True)

    def _signature(self, method: str) -> Signature:
        """The classes do not say which method takes which. Known methods keep theirs; new ones go by their names."""
        verb, _, subject = method.title().partition("_")
        subject = subject.replace("_", "")
        known = built_in().methods.get(method, Signature(None, None))
        requests = [known.request, f"{verb}{subject}Request"]
        results = [known.result, f"{verb}{subject}Result", f"{subject}Snapshot"]
        if method not in built_in().methods and verb in ("Prepare", "Commit"):
            usual = built_in().methods[f"{verb.lower()}_move"]
            requests, results = [*requests, usual.request if verb == "Commit" else None], [results[1], usual.result]
        request, result = (next((name for name in names if name in self._types), None) for names in (requests, results))
        return Signature(request, result)

    def _members(self, found: _Class, bindings: _Bindings) -> tuple[Member, ...]:
        """A class's own come before those of its base, as serializers write them."""
        members: dict[str, Member] = {}
        for node in found.parts:
            for declaration, kind, name, value in _serialized(node):
                attributes = " ".join(map(text, children(declaration, "attribute_list")))
                if not _IGNORED.search(attributes):
                    renamed, shape = _RENAMED.search(attributes), self._shape(kind, bindings)
                    default = shape.zero if value is None else self._value(value, found, shape)
                    wire_name = renamed[1] if renamed else camel_case(text(name))
                    members[wire_name] = Member(wire_name, shape, default)
        for base in (base for node in found.parts for bases in children(node, "base_list") for base in children(bases)):
            kind = base.child_by_field_name("type") or base
            if parent := self.classes.get(simple_name(kind)):
                arguments = dict(zip(parent.parameters, self._arguments(kind, bindings), strict=False))
                for member in self._members(parent, arguments):
                    members.setdefault(member.name, member)
        return tuple(members.values())

    def _arguments(self, node: Node, bindings: _Bindings) -> list[Shape]:
        lists = children(node.child_by_field_name("name") or node, "type_argument_list")
        return [self._shape(each, bindings) for found in lists for each in children(found)]

    def _shape(self, node: Node, bindings: _Bindings) -> Shape:
        if node.type == "nullable_type":
            return replace(self._shape(part(node, "type"), bindings), nullable=True)
        if node.type == "array_type":
            is_base64 = text(part(node, "type")) == "byte"
            return Shape(Scalar.STRING) if is_base64 else Shape(LIST, element=self._shape(part(node, "type"), bindings))
        name, arguments = simple_name(node), self._arguments(node, bindings)
        if not arguments:
            return bindings.get(name) or Shape(Scalar.INT32 if name in self._enums else _SCALARS.get(name, name))
        if name == "Nullable":
            return replace(arguments[0], nullable=True)
        if _LISTS.fullmatch(name) or _MAPS.fullmatch(name):
            return Shape(MAP if _MAPS.fullmatch(name) else LIST, element=arguments[-1])
        instance = name + "Of" + "And".join(re.sub(r"\W", "_", str(each)) for each in arguments)
        if name in self.classes and instance not in self._types:
            self._types[instance] = ()  # It may hold itself.
            generic = self.classes[name]
            self._types[instance] = self._members(generic, dict(zip(generic.parameters, arguments, strict=False)))
        return Shape(instance)

    def _value(self, node: Node, within: _Class, shape: Shape | None = None) -> Any:
        def constant(owner: str | None, name: str) -> Any:
            with suppress(KeyError):
                found = self.classes[owner] if owner else within
                return self._value(found.constants[name], found)
            return Unknown.UNKNOWN

        return evaluate(node, shape, constant)


def _body(node: Node, kind: str) -> list[Node]:
    return [each for body in children(node, "declaration_list") for each in children(body, kind)]


def _fields(node: Node) -> Iterator[tuple[Node, Node, Node | None]]:
    for declaration in _body(node, "field_declaration"):
        for variable in children(children(declaration, "variable_declaration")[0], "variable_declarator"):
            name, *value = children(variable)
            yield declaration, name, next(iter(value), None)


def _serialized(node: Node) -> Iterator[tuple[Node, Node, Node, Node | None]]:
    """The declaration, type, name and initialiser of each member that is written: fields first, then properties."""

    def is_written(declaration: Node) -> bool:
        is_shared = has_modifier(declaration, "static") or has_modifier(declaration, "const")
        return has_modifier(declaration, "public") and not is_shared

    for declaration, name, value in _fields(node):
        if is_written(declaration):
            yield declaration, part(children(declaration, "variable_declaration")[0], "type"), name, value
    for parameters in children(node, "parameter_list") if node.type == "record_declaration" else ():
        for each in children(parameters, "parameter"):
            last, name = children(each)[-1], part(each, "name")
            yield each, part(each, "type"), name, None if last == name else last
    for each in filter(is_written, _body(node, "property_declaration")):
        accessors = [one for found in children(each, "accessor_list") for one in children(found)]
        computed = next((body for one in accessors if (body := one.child_by_field_name("body"))), None)
        yield each, part(each, "type"), part(each, "name"), each.child_by_field_name("value") or computed
