"""The value that a script exports, as far as it is written down. Nothing is run."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from archline.canonical.base.errors import InvalidInput, LimitExceeded, MissingExtra
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of
from archline.checker.languages.typescript.literals import (
    arguments_of,
    field_text,
    parts_of,
    unescaped,
    unwrapped,
)
from archline.checker.model.place import Place
from archline.checker.peers.dependency_cruiser.changes import (
    EXPORTS,
    Change,
    after_change,
    changes_in,
)
from archline.checker.peers.dependency_cruiser.sizes import Sizes, joined
from archline.checker.peers.dependency_cruiser.values import Computed, Table

if TYPE_CHECKING:
    from tree_sitter import Node

_Load = Callable[[str, str], object | None]

DEFAULT = "default"

_SCRIPT_SUFFIXES = (".js", ".cjs", ".mjs", ".ts", ".cts", ".mts")
_KEYWORDS = {"true": True, "false": False, "null": None, "undefined": None}
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v"}
_HALVES = r"u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"  # of one character
_ESCAPE = rf"(?s)\\(?:(?P<halves>{_HALVES})|x..|u\{{.*?\}}|u....|.)"


def exported_by(path: str, text: str, name: str, load: _Load) -> Any:
    """What a script exports by a name, or a JSON file holds. Raises `InvalidInput` for bad syntax.

    `load` gives what a module exports by a name, or None if that is not known.
    """
    if not path.endswith(_SCRIPT_SUFFIXES) and not re.search(r"(?m)^(module\.|export )", text):
        # dependency-cruiser reads JSON as JSON5, which is JavaScript.
        text = f"{EXPORTS} = ({text}\n)"
    tree = _parse(path, text)
    fault = tree.fault()
    if fault:
        raise InvalidInput(fault.cause, fault.line)
    return _Script(path, tree, load).exported(name)


def _parse(path: str, text: str) -> SyntaxTree:
    try:
        if path.endswith("ts"):
            return SyntaxTree(text, "tree_sitter_typescript", "language_typescript")
        return SyntaxTree(text, "tree_sitter_javascript")
    except ImportError:
        raise MissingExtra.needed_by("reading dependency-cruiser's config", "typescript") from None


class _Script:
    def __init__(self, path: str, tree: SyntaxTree, load: _Load) -> None:
        self._path = path
        self._tree = tree
        self._load = load
        self._changes: dict[str, list[Change]] = {}
        for change in changes_in(tree):
            self._changes.setdefault(change.name, []).append(change)
        self._sizes = Sizes()
        self._variables: dict[str, Any] = {}

    def exported(self, name: str) -> Any:
        for statement in parts_of(self._tree.root):
            self._read_statement(statement)
        whole = self._variables.get(EXPORTS, Computed(Place(self._path, 1)))
        if name == DEFAULT:
            return whole
        if name in self._variables:
            return self._variables[name]
        if isinstance(whole, dict) and name in whole:
            return whole[name]
        return Computed(Place(self._path, 1))

    def _read_statement(self, statement: Node) -> None:
        if statement.type in ("lexical_declaration", "variable_declaration"):
            for declarator in parts_of(statement):
                self._read_declarator(declarator)
        elif statement.type == "import_statement":
            self._read_import(statement)
        elif statement.type == "export_statement":
            self._read_export(statement)
        elif statement.type == "expression_statement":
            expression = parts_of(statement)[0]
            if field_text(expression, "left") == EXPORTS:
                self._bind(EXPORTS, self._value(parts_of(expression)[-1]))
        elif re.search(r"module\.exports\s*=", text_of(statement)):
            self._bind(EXPORTS, self._computed(statement))

    def _read_declarator(self, declarator: Node) -> None:
        name = parts_of(declarator)[0]
        written = declarator.child_by_field_name("value")
        if written is None:
            return
        value = self._value(written)
        if name.type == "identifier":
            self._bind(text_of(name), value)
        elif name.type == "object_pattern" and isinstance(value, dict):
            for key in map(text_of, parts_of(name)):
                if key in value:
                    self._bind(key, value[key])

    def _read_import(self, statement: Node) -> None:
        source = statement.child_by_field_name("source")
        clause = parts_of(statement)[0]
        if not source or clause.type != "import_clause":
            return
        for part in parts_of(clause):
            if part.type == "identifier":
                self._bind(text_of(part), self._loaded(source))
            elif part.type == "named_imports":
                for name, alias in _renamings(part):
                    self._bind(alias, self._loaded(source, name))

    def _read_export(self, statement: Node) -> None:
        declaration = statement.child_by_field_name("declaration")
        is_default = any(child.type in ("default", "=") for child in statement.children)
        if is_default:
            self._bind(EXPORTS, self._value(parts_of(statement)[-1]))
        elif declaration:
            self._read_statement(declaration)
        elif parts_of(statement)[0].type == "export_clause":
            source = statement.child_by_field_name("source")
            for name, alias in _renamings(parts_of(statement)[0]):
                if source:
                    value = self._loaded(source, name)
                else:
                    value = self._variables.get(name, self._computed(statement))
                self._bind(_variable_for(alias), value)

    def _bind(self, name: str, value: Any) -> None:
        for change in self._changes.get(name, ()):
            value = after_change(value, change, self._path)
        self._variables[name] = value

    def _value(self, node: Node) -> Any:
        try:
            value = self._evaluate(unwrapped(node))
            self._sizes.require_small([value])
        except LimitExceeded as error:
            error.line = error.line or line_of(node)
            raise
        return value

    def _evaluate(self, node: Node) -> Any:
        match node.type:
            case "string":
                return _cooked(text_of(node)[1:-1])
            case "template_string":
                return self._template(node, _cooked)
            case "regex" if "i" not in field_text(node, "flags"):
                return field_text(node, "pattern")
            case "number" if text_of(node).isdigit():
                return float(text_of(node))
            case "true" | "false" | "null" | "undefined":
                return _KEYWORDS[node.type]
            case "identifier" | "shorthand_property_identifier":
                return self._variables.get(text_of(node), self._computed(node))
            case "array":
                return self._list(node)
            case "object":
                return self._table(node)
            case "binary_expression" if field_text(node, "operator") == "+":
                return self._sum(node)
            case "member_expression":
                return self._member(node, field_text(node, "property"))
            case "subscript_expression":
                return self._member(node, self._value(parts_of(node)[-1]))
            case "call_expression":
                return self._call(node)
        return self._computed(node)

    def _template(self, node: Node, read_text: Callable[[str], str]) -> str | Computed:
        texts = []
        for part in parts_of(node):
            if part.type != "template_substitution":
                texts.append(read_text(text_of(part)))
                continue
            value = self._value(parts_of(part)[0])
            if not isinstance(value, str):
                return self._computed(part)
            texts.append(value)
        return joined(texts)

    def _list(self, node: Node) -> list[Any]:
        lists = []
        for part in parts_of(node):
            if part.type != "spread_element":
                lists.append([self._value(part)])
                continue
            spread = self._value(parts_of(part)[0])
            if isinstance(spread, list):
                lists.append(spread)
            else:
                lists.append([self._computed(part)])
        return self._sizes.concatenated(lists)

    def _table(self, node: Node) -> Table:
        table = Table(Place(self._path, line_of(node)))
        for part in parts_of(node):
            members = self._members(part)
            if members is None:
                # No config has this key, so whoever reads the object finds it out.
                table["..."] = self._computed(part)
            else:
                table.update(members)
        return table

    def _members(self, part: Node) -> dict[str, Any] | None:
        """What one part of an object gives it, or None if not even the keys are known."""
        if part.type == "shorthand_property_identifier":
            return {text_of(part): self._value(part)}
        if part.type == "spread_element":
            spread = self._value(parts_of(part)[0])
            if isinstance(spread, dict):
                return spread
        if part.type == "pair":
            key = self._key(parts_of(part)[0])
            if isinstance(key, str):
                return {key: self._value(parts_of(part)[-1])}
        return None

    def _key(self, node: Node) -> Any:
        if node.type == "computed_property_name":
            return self._value(parts_of(node)[0])
        if node.type == "string":
            return self._value(node)
        return text_of(node)

    def _sum(self, node: Node) -> str | Computed:
        from_the_last = []
        # In a loop, since a long comment may have hundreds of terms.
        while node.type == "binary_expression" and field_text(node, "operator") == "+":
            last = self._value(parts_of(node)[-1])
            if not isinstance(last, str):
                return self._computed(node)
            from_the_last.append(last)
            node = parts_of(node)[0]
        first = self._value(node)
        if not isinstance(first, str):
            return self._computed(node)
        return joined([first, *reversed(from_the_last)])

    def _member(self, node: Node, key: object) -> Any:
        owner = self._value(parts_of(node)[0])
        if isinstance(owner, str) and key == "source":  # of a regular expression
            return owner
        if isinstance(owner, dict) and isinstance(key, str) and key in owner:
            return owner[key]
        return self._computed(node)

    def _call(self, node: Node) -> Any:
        function, written = parts_of(node)[0], parts_of(node)[-1]
        arguments = arguments_of(node)
        if text_of(function) == "String.raw" and written.type == "template_string":
            return self._template(written, str)
        if text_of(function) == "Object.freeze" and arguments:
            return self._value(arguments[0])
        if text_of(function) == "require" and arguments:
            return self._loaded(arguments[0])
        if text_of(function) == "require.resolve" and arguments:
            return self._value(arguments[0])  # `extends` finds the same file by it
        if function.type == "member_expression":
            owner = self._value(parts_of(function)[0])
            values = [self._value(argument) for argument in arguments]
            result = self._result_of(owner, field_text(function, "property"), values)
            if result is not None:
                return result
        return self._computed(node)

    def _result_of(self, owner: object, method: str, arguments: list[Any]) -> Any:
        """What a method that only puts literals together gives. Any other gives None."""
        if isinstance(owner, str) and method == "trim":
            return owner.strip()
        if not isinstance(owner, list):
            return None
        if method == "join" and all(isinstance(text, str) for text in [*owner, *arguments]):
            return joined(owner, separator=next(iter(arguments), ","))
        if method == "concat":
            lists = [each if isinstance(each, list) else [each] for each in arguments]
            return self._sizes.concatenated([owner, *lists])
        return None

    def _loaded(self, specifier: Node, export: str = DEFAULT) -> Any:
        name = self._value(specifier)
        if isinstance(name, str):
            value = self._load(name, export)
            if value is not None:
                return value
        return self._computed(specifier)

    def _computed(self, node: Node) -> Computed:
        return Computed(Place(self._path, line_of(node)))


def _renamings(clause: Node) -> Iterator[tuple[str, str]]:
    """`a` and `b` for each `a as b` between the braces of an import or an export."""
    for specifier in parts_of(clause):
        name = field_text(specifier, "name")
        yield name, field_text(specifier, "alias") or name


def _variable_for(export: str) -> str:
    if export == DEFAULT:
        return EXPORTS
    return export


def _cooked(text: str) -> str:
    """What the text between a string's quotes stands for."""

    def character(escape: re.Match[str]) -> str:
        if escape["halves"]:
            return str(json.loads(f'"{escape[0]}"'))
        return _CONTROLS.get(escape[0][1]) or unescaped(escape[0])

    return re.sub(_ESCAPE, character, text)
