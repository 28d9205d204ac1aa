"""The settings in a tool's config that bear on imports. The file is read, and never run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.registry import suffix_of
from archline.checker.languages.support.syntax_trees import text_of
from archline.checker.languages.typescript.aliases.constants import UNKNOWN_KEY, Constants
from archline.checker.languages.typescript.literals import arguments_of, field_text, key_of
from archline.checker.languages.typescript.reading.parsing import best_reading

if TYPE_CHECKING:
    from tree_sitter import Node

# Each setting, by its key and that of the object around it. None is for any object.
_NAMES = {
    (None, "alias"): "alias",
    (None, "resolveAlias"): "alias",
    (None, "srcDir"): "srcDir",
    ("resolve", "modules"): "roots",
    ("module-resolver", "root"): "roots",
    ("files", "lib"): "lib",
}
_NOT_FOR_IMPORTS = ("resolveLoader", "resolveLoaderAlias")


class Setting(NamedTuple):
    name: str  # "alias", "roots", "srcDir" or "lib"
    value: object  # see `constants`
    is_for_tests: bool


def settings_in(text: str, path: str, folder: str) -> Iterator[Setting]:
    """Those in the config at `path`, whose tool is run in `folder`."""
    constants = Constants(path, folder)
    # A stack of nodes, each with the key that it stands under, and whether that is under `test`.
    pending = [(best_reading(text, suffix_of(path)).tree.root, "", False)]
    while pending:
        node, outer_key, is_for_tests = pending.pop()
        key = outer_key
        value = None
        if node.type == "pair":
            key = key_of(node)
            value = node.child_by_field_name("value")
        elif node.type == "shorthand_property_identifier":
            key = text_of(node)
            value = node
        elif node.type == "array" and _starts_with_plugin(node):
            key = "module-resolver"
        if key in _NOT_FOR_IMPORTS:
            continue

        name = _NAMES.get((None, key)) or _NAMES.get((outer_key, key))
        if name and value:
            yield Setting(name, constants.value(value), is_for_tests)
            continue
        for table in _tables_set_by(node, constants):
            yield Setting("alias", table, is_for_tests)
        for child in reversed(node.named_children):
            pending.append((child, key, is_for_tests or key == "test"))


def _starts_with_plugin(array: Node) -> bool:
    first = array.named_child(0) if array.named_child_count else None
    return first is not None and first.type != "array" and "module-resolver" in text_of(first)


def _tables_set_by(node: Node, constants: Constants) -> list[object]:
    """The aliases that an assignment or a call adds."""
    if node.type == "assignment_expression":
        return _assigned(node, constants)
    function = node.child_by_field_name("function")
    if node.type != "call_expression" or function is None:
        return []
    arguments = arguments_of(node)
    if text_of(function) == "Object.assign" and arguments and _is_table(arguments[0]):
        return [constants.value(argument) for argument in arguments[1:]]
    if re.fullmatch(r"\w*[aA]lias(?:Plugin)?|addWebpackAlias", text_of(function)) and arguments:
        options = constants.value(arguments[0])  # of Rollup's plugin
        if isinstance(options, dict):
            return [options.get("entries", options)]
    if not _is_table(function.child_by_field_name("object")):
        return []
    values = [constants.value(argument) for argument in arguments]
    match field_text(function, "property"):
        case "set" if len(values) == 2:
            return [_entry(values[0], values[1])]
        case "push" | "unshift":
            return [values]
        case "merge":
            return values
    return []


def _assigned(assignment: Node, constants: Constants) -> list[object]:
    left = assignment.child_by_field_name("left")
    right = assignment.child_by_field_name("right")
    if _is_table(left):
        return [constants.value(right)]
    if left is None or not _is_table(left.child_by_field_name("object")):
        return []
    key = field_text(left, "property") or constants.value(left.child_by_field_name("index"))
    return [_entry(key, constants.value(right))]


def _is_table(node: Node | None) -> bool:
    """Whether an expression is `x.alias`, or a chain of `set` on that."""
    while node and node.type == "call_expression":
        function = node.child_by_field_name("function")
        if function is None or field_text(function, "property") != "set":
            return False
        node = function.child_by_field_name("object")
    if node is None or field_text(node, "property") != "alias":
        return False
    return not field_text(node, "object").endswith(_NOT_FOR_IMPORTS)


def _entry(key: object, value: object) -> dict[str, object]:
    if isinstance(key, str):
        return {key: value}
    return {UNKNOWN_KEY: None}
