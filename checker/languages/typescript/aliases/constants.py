"""The values in a config file that can be known without running it.

A value is a string, `False`, a list, a table, a `Pattern`, or None if it is not known.
"""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.support.syntax_trees import text_of
from archline.checker.languages.typescript.literals import (
    arguments_of,
    field_text,
    key_of,
    parts_of,
    string_of,
    unescaped,
    unwrapped,
)
from archline.checker.languages.typescript.reading.scopes import FUNCTIONS

if TYPE_CHECKING:
    from tree_sitter import Node

# Where the repository is taken to be, so that its paths differ from other strings.
ROOT = "/<repository>"
UNKNOWN_KEY = ""  # in a table, for the entries whose names are not known

_MOST_STEPS = 20_000  # for one file
_MOST_DEPTH = 40
_LONGEST_STRING = 4096
_LONGEST_LIST = 4096
_SAME_PATH = ("fileURLToPath", "normalizePath", "normalize", "realpathSync", "slash", "String")
_DECLARATIONS = ("lexical_declaration", "variable_declaration")

_Arguments = Mapping[str, object]


class Pattern(NamedTuple):
    """A regular expression."""

    source: str


class Constants:
    """`path` is the config's, and `folder` is where its tool is run."""

    def __init__(self, path: str, folder: str) -> None:
        self._file = posixpath.join(ROOT, path)
        self._folder = posixpath.join(ROOT, folder)
        self._steps = 0
        self._depth = 0
        self._declared: dict[int, dict[str, Node]] = {}  # by the id of their block

    def value(self, node: Node | None, arguments: _Arguments | None = None) -> object:
        """That of an expression, given the `arguments` of the function that it is in."""
        self._steps += 1
        if node is None or self._steps > _MOST_STEPS or self._depth > _MOST_DEPTH:
            return None
        self._depth += 1
        value = self._value(unwrapped(node), arguments or {})
        self._depth -= 1
        if isinstance(value, str) and len(value) > _LONGEST_STRING:
            return None
        return value

    def _value(self, node: Node, arguments: _Arguments) -> object:
        match node.type:
            case "string":
                return string_of(node)
            case "false":
                return False
            case "regex":
                return Pattern(field_text(node, "pattern"))
            case "template_string":
                return _concatenated([self._piece(part, arguments) for part in parts_of(node)])
            case "binary_expression" if field_text(node, "operator") == "+":
                return _concatenated([self.value(part, arguments) for part in parts_of(node)])
            case "array":
                return self._list(parts_of(node), arguments)
            case "object":
                return self._table(node, arguments)
            case "identifier" | "shorthand_property_identifier":
                return self._variable(node, arguments)
            case "member_expression":
                return self._member(node, arguments)
            case "call_expression" | "new_expression":
                return self._call(node, arguments)
        return None

    def _piece(self, part: Node, arguments: _Arguments) -> object:
        if part.type == "template_substitution":
            return self.value(next(iter(parts_of(part)), None), arguments)
        return unescaped(text_of(part))

    def _list(self, items: list[Node], arguments: _Arguments) -> list[object]:
        values = []
        for item in items:
            if item.type != "spread_element":
                values.append(self.value(item, arguments))
                continue
            spread = self.value(next(iter(parts_of(item)), None), arguments)
            if isinstance(spread, list) and len(values) + len(spread) <= _LONGEST_LIST:
                values += spread
            else:
                values.append(None)
        return values

    def _table(self, node: Node, arguments: _Arguments) -> dict[str, object]:
        table: dict[str, object] = {}
        for part in parts_of(node):
            if part.type == "pair":
                table[key_of(part)] = self.value(part.child_by_field_name("value"), arguments)
            elif part.type == "shorthand_property_identifier":
                table[text_of(part)] = self.value(part, arguments)
            elif part.type == "spread_element":
                spread = self.value(next(iter(parts_of(part)), None), arguments)
                if isinstance(spread, dict):
                    table.update(spread)
                elif ".resolve.alias" not in text_of(part).replace("?", ""):  # the tool's own
                    table[UNKNOWN_KEY] = None
        return table

    def _variable(self, name: Node, arguments: _Arguments) -> object:
        word = text_of(name)
        if word in arguments:
            return arguments[word]
        if word == "__dirname":
            return posixpath.dirname(self._file)
        if word == "__filename":
            return self._file
        return self.value(self._definition(name))

    def _definition(self, name: Node) -> Node | None:
        """The expression or function that a name was declared with."""
        block = name.parent
        while block:
            if block.type in ("program", "statement_block"):
                if block.id not in self._declared:
                    self._declared[block.id] = _declared_in(block)
                definition = self._declared[block.id].get(text_of(name))
                if definition:
                    return unwrapped(definition)
            block = block.parent
        return None

    def _member(self, node: Node, arguments: _Arguments) -> object:
        name = field_text(node, "property")
        if field_text(node, "object") == "import.meta":
            if name in ("dirname", "dir"):
                return posixpath.dirname(self._file)
            return self._file if name in ("url", "filename") else None
        holder = self.value(node.child_by_field_name("object"), arguments)
        if isinstance(holder, dict):
            return holder.get(name)
        return holder if name in ("pathname", "href") else None

    def _call(self, call: Node, arguments: _Arguments) -> object:
        function = call.child_by_field_name("function") or call.child_by_field_name("constructor")
        if function is None:
            return None
        values = self._list(arguments_of(call), arguments)
        if function.type == "identifier":
            definition = self._definition(function)
            if definition and definition.type in FUNCTIONS:
                return self._result(definition, values)
        strings = [value for value in values if isinstance(value, str)]
        if len(strings) < len(values):
            return None
        return self._of_library(text_of(function), strings)

    def _result(self, function: Node, values: list[object]) -> object:
        """That of a function of the config's own, if it only returns an expression."""
        arguments: dict[str, object] = {}
        listed = function.child_by_field_name("parameters")
        parameters = [field_text(function, "parameter")]
        if listed:
            parameters = [field_text(part, "pattern") or text_of(part) for part in parts_of(listed)]
        for position, parameter in enumerate(parameters):
            if parameter.startswith("..."):
                arguments[parameter.removeprefix("...")] = values[position:]
            else:
                arguments[parameter] = next(iter(values[position:]), None)

        body = function.child_by_field_name("body")
        if body and body.type == "statement_block":
            statements = parts_of(body)
            if len(statements) != 1 or statements[0].type != "return_statement":
                return None
            body = next(iter(parts_of(statements[0])), None)
        return self.value(body, arguments)

    def _of_library(self, function: str, strings: list[str]) -> str | None:
        """The result of one of Node's functions for paths."""
        _, _, name = function.rpartition(".")
        if function in ("require.resolve", "import.meta.resolve") and strings:
            if not strings[0].startswith("."):
                return strings[0]
            return self._of_library("URL", [strings[0], self._file])
        if name in ("resolve", "cwd"):
            return posixpath.normpath(posixpath.join(self._folder, *strings))
        if name == "join":
            return posixpath.normpath("/".join(strings))
        if name == "URL" and len(strings) == 2:
            return posixpath.normpath(posixpath.join(posixpath.dirname(strings[1]), strings[0]))
        if name == "dirname" and strings:
            return posixpath.dirname(strings[0])
        if name in _SAME_PATH and strings:
            return strings[0]
        return None


def _concatenated(values: list[object]) -> str | None:
    strings = [value for value in values if isinstance(value, str)]
    if len(strings) < len(values):
        return None
    return "".join(strings)


def _declared_in(block: Node) -> dict[str, Node]:
    declared = {}
    for statement in parts_of(block):
        declaration = statement.child_by_field_name("declaration") or statement  # if exported
        if declaration.type == "function_declaration":
            declared[field_text(declaration, "name")] = declaration
        elif declaration.type in _DECLARATIONS:
            for declarator in parts_of(declaration):
                value = declarator.child_by_field_name("value")
                if value:
                    declared[field_text(declarator, "name")] = value
    return declared
