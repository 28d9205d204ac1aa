"""The calls that load a file, name a class, or change where names are looked up."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.ruby.associations import ASSOCIATIONS, class_named_by
from archline.checker.languages.ruby.collected import Collected
from archline.checker.languages.ruby.folding import BARE_ROOT, Folder
from archline.checker.languages.ruby.forms import COMPUTED, TOP_LEVEL, Declaration, Usage
from archline.checker.languages.ruby.nodes import Call, constant_path, inner_span, literal_of
from archline.checker.languages.ruby.settings import SETTING_METHODS, set_by_call
from archline.checker.languages.support.loading.path_templates import THIS_FOLDER, is_literal
from archline.checker.languages.support.syntax_trees import SyntaxTree

if TYPE_CHECKING:
    from tree_sitter import Node

_LOADING = ("require", "require_relative", "require_dependency", "load")
_CONSTANTIZING = ("constantize", "safe_constantize")
_CALLED_ON_MODULE = ("attr_accessor", "attr_reader", "mattr_accessor", "mattr_reader")
METHODS = frozenset(
    [
        *_LOADING,
        *_CONSTANTIZING,
        *_CALLED_ON_MODULE,
        *ASSOCIATIONS,
        *SETTING_METHODS,
        *("autoload", "const_set", "create_makefile", "include", "stub_const"),
    ]
)
_CONSTANT = r"(?:::)?[A-Z]\w*+(?>::[A-Z]\w*+)*+"


class Context(NamedTuple):
    """What holds at a place in the file."""

    scope: int = TOP_LEVEL
    depth: int = 0  # of classes and modules
    is_deferred: bool = False
    is_optional: bool = False
    is_singleton: bool = False  # inside `class << self`
    options: dict[str, Node] = {}  # of each `with_options` around it


class Calls:
    def __init__(self, tree: SyntaxTree, collected: Collected, folder: Folder) -> None:
        self._tree = tree
        self._collected = collected
        self._folder = folder

    def read(self, call: Call, context: Context) -> Iterable[Declaration]:
        """Collect the imports of a call to one of `METHODS`, and return what it declares."""
        is_plain = call.receiver is None or call.receiver.type == "self"
        if call.method in _LOADING:
            if call.receiver is None or constant_path(call.receiver).lstrip(":") == "Kernel":
                self._load(call, call.arguments[:1], context)
        elif call.method == "autoload":
            self._autoload(call, context._replace(is_deferred=True))
        elif call.method in _CONSTANTIZING:
            self._constantize(call, context)
        elif call.method == "const_set" and not is_plain:
            return _set_on_another(call, context)
        elif not is_plain:
            return set_by_call(call, self._folder)
        elif call.method in ASSOCIATIONS:
            self._association(call, context)
        else:
            return _declared_in_scope(call, context)
        return ()

    def _load(self, call: Call, paths: list[Node], context: Context) -> None:
        template = self._folder.fold(paths[0]) if paths else None
        if not template or BARE_ROOT in template:
            return
        if call.method == "load" and not template.endswith((".rb", ".rake")):
            return  # many a class has a `load` of its own
        if call.method == "require_relative" and is_literal(template):
            template = f"{THIS_FOLDER}/{template}"
        usage = Usage(
            "load" if call.method == "load" else "require",
            template,
            is_optional=context.is_optional,
            is_deferred=context.is_deferred,
        )
        self._add(call, paths[0], usage)

    def _autoload(self, call: Call, context: Context) -> None:
        if len(call.arguments) == 2:
            self._load(call, call.arguments[1:], context)
        elif call.receiver is None and call.arguments and literal_of(call.arguments[0]):
            # Active Support makes the path from the name.
            usage = Usage("constant", "", context.scope, is_optional=True, is_deferred=True)
            self._add(call, call.arguments[0], usage)

    def _constantize(self, call: Call, context: Context) -> None:
        if call.receiver and re.fullmatch(_CONSTANT, literal_of(call.receiver)):
            usage = Usage("constant", is_optional=True, is_deferred=context.is_deferred)
            self._add(call, call.receiver, usage)

    def _association(self, call: Call, context: Context) -> None:
        found = class_named_by(call, context.options)
        if found and context.scope != TOP_LEVEL:
            name, form = found
            usage = Usage(form, "", context.scope, is_deferred=True)
            self._add(call, name, usage)

    def _add(self, call: Call, name: Node, usage: Usage) -> None:
        span = inner_span(self._tree, name)
        statement = min(span.start, self._tree.span(call.node, name).start)
        self._collected.add(span, usage, statement)


def _set_on_another(call: Call, context: Context) -> Iterable[Declaration]:
    owner = constant_path(call.receiver)
    name = literal_of(call.arguments[0]) if call.arguments else ""
    if not owner or not name:
        return ()
    if owner.lstrip(":") == "Object":
        return [Declaration("value", name)]
    return [Declaration("value", f"{owner}::{name}", context.scope)]


def _declared_in_scope(call: Call, context: Context) -> Iterable[Declaration]:
    scope = context.scope
    name = literal_of(call.arguments[0]) if call.arguments else ""
    if call.method == "create_makefile":
        return [Declaration("extension", name)]
    if call.method == "stub_const" and name:
        return [Declaration("value", name)]
    if call.method == "const_set":
        if name:
            return [Declaration("value", name, scope)]
        return [Declaration("mixin", COMPUTED, scope)]  # it may have any constant
    if call.method in ("include", "prepend"):
        if context.is_deferred or context.is_singleton:
            return ()
        names = [constant_path(argument) or COMPUTED for argument in call.arguments]
        return [Declaration("mixin", name, scope) for name in reversed(names)]
    is_in_singleton = call.method in _CALLED_ON_MODULE and context.is_singleton
    if is_in_singleton or call.method.startswith("mattr_"):
        return [Declaration("method", literal_of(each), scope) for each in call.arguments]
    return ()
