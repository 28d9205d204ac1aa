"""Statements that say where code lies: those of a gemspec, the load path, Rails and Zeitwerk."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.languages.ruby.folding import BARE_ROOT, Folder
from archline.checker.languages.ruby.forms import Declaration
from archline.checker.languages.ruby.nodes import Call, field_text, items_of, literal_of
from archline.checker.languages.support.loading.path_templates import APPLICATION
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_LOAD_PATHS = ("$LOAD_PATH", "$:", "autoload_paths", "autoload_once_paths", "eager_load_paths")
_ADDING = ("unshift", "push", "prepend", "append", "concat")
_DEPENDING = ("add_dependency", "add_runtime_dependency", "add_development_dependency")
SETTING_METHODS = (*_ADDING, *_DEPENDING, "push_dir", "inflect", "irregular")


def set_by_call(call: Call, folder: Folder) -> Iterator[Declaration]:
    words = list(map(literal_of, call.arguments))
    if call.method in _ADDING and call.receiver:
        yield from added_to(call.receiver, call.arguments, folder)
    elif call.method == "push_dir":
        yield from _load_paths(call.arguments[:1], folder)
    elif call.method in _DEPENDING and words:
        yield Declaration("gem_dependency", words[0])
    elif call.method == "irregular" and len(words) == 2:
        yield Declaration("irregular", words[1], value=words[0])
    elif call.method == "inflect":
        for file_name, constant in call.options().items():
            yield Declaration("inflection", file_name, value=literal_of(constant))


def added_to(target: Node, values: list[Node], folder: Folder) -> Iterator[Declaration]:
    """What it declares to assign the values to the target, or to add them to it."""
    name = text_of(target) if target.type == "global_variable" else _attribute_of(target)
    if name in _LOAD_PATHS:
        yield from _load_paths(values, folder)
    elif name in ("require_paths", "require_path"):
        for path in filter(None, map(literal_of, items_of(values))):
            yield Declaration("require_path", path)


def gem_name_in(target: Node, value: Node) -> Iterator[Declaration]:
    if _attribute_of(target) == "name" and literal_of(value):
        yield Declaration("gem_name", literal_of(value))


def _attribute_of(node: Node) -> str:
    return field_text(node, "method") if node.type == "call" else ""


def _load_paths(values: list[Node], folder: Folder) -> Iterator[Declaration]:
    for value in items_of(values):
        template = folder.fold(value)
        if template:
            yield Declaration("load_path", template.replace(BARE_ROOT, APPLICATION))
