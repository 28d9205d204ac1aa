"""Going through an Elixir file for the modules that it names and defines."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from archline.checker.languages.api import ParsedFile
from archline.checker.languages.elixir import definitions, directives, loading
from archline.checker.languages.elixir.found import Found
from archline.checker.languages.elixir.mix_files import read_project
from archline.checker.languages.elixir.references import USE, Kind, Reference
from archline.checker.languages.elixir.routes import ROUTES, Routes
from archline.checker.languages.elixir.scopes import Scoped
from archline.checker.languages.elixir.syntax import GRAMMAR, arguments_of, options_in, target_of
from archline.checker.languages.elixir.templates import TEMPLATE_SUFFIXES, names_in, parse_template
from archline.checker.languages.support.beam import Declaration
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_Reads = Callable[[Found, "Node"], None]

# A generator's template of a module, which has the suffix of one.
_NOT_YET_CODE = re.compile(r"^defmodule [\w.]*+<%=", re.MULTILINE)
_TYPESPECS = ("spec", "type", "typep", "opaque", "callback", "macrocallback")
_TEMPLATE_SIGILS = ("H", "L", "E")
# Of the names that start at one byte, the longest and the most telling is read first.
_ORDER = ("attribute", "call", "struct", "called", "dotted", "name", "sigil")
_NAMES = """
    (dot left: [(alias) (atom) (quoted_atom) (dot right: (alias))] @called right: (identifier))
    (struct [(alias) (dot right: (alias))] @struct)
    (dot right: (alias)) @dotted
    (alias) @name
    (sigil) @sigil
"""


def parse(text: str, suffix: str) -> ParsedFile[Reference, Declaration]:
    if suffix in TEMPLATE_SUFFIXES:
        return parse_template(text, suffix)
    tree = SyntaxTree(text, GRAMMAR)
    fault = tree.fault()
    if fault and _NOT_YET_CODE.search(text):
        return ParsedFile([], [])
    found = Found(text, tree)
    _Code(found).read()
    if any(each.kind == USE and each.values[0] == "Mix.Project" for each in found.declarations):
        read_project(found)
    return ParsedFile(found.imports(), found.declarations, fault)


class _Code:
    def __init__(self, found: Found) -> None:
        self._found = found
        self._kind_of_values: Scoped[Kind] = Scoped("value")
        routes = Routes()
        self._local_calls: dict[str, _Reads] = {
            **dict.fromkeys(("alias", "import", "require", "use"), directives.read_directive),
            **dict.fromkeys(("def", "defp", "defmacro", "defmacrop"), directives.read_function),
            **dict.fromkeys(("defmodule", "defprotocol"), definitions.read_module),
            **dict.fromkeys(("embeds_one", "embeds_many"), definitions.read_embedded_schema),
            **dict.fromkeys(ROUTES, routes.read_route),
            "scope": routes.read_scope,
            "defimpl": definitions.read_implementation,
            "defmock": definitions.read_mock,
            "defdelegate": _read_delegate,
            "using": directives.read_case_template,
            "quote": directives.read_quote,
            "unquote": directives.read_unquote,
            "apply": _read_apply,
            "import_config": loading.read_configuration,
            "embed_templates": loading.read_embedded_templates,
        }
        self._remote_calls: dict[str, _Reads] = {
            **dict.fromkeys(("require_file", "eval_file", "compile_file"), loading.read_code_file),
            **dict.fromkeys(("extract", "extract_all"), loading.read_record),
            **dict.fromkeys(("ensure_loaded?", "ensure_loaded"), self._read_optional),
            "ensure_compiled": self._read_optional,
            "defmock": definitions.read_mock,
        }

    def read(self) -> None:
        found = self._found
        for role, node in self._nodes():
            if role == "call":
                _, dot, function = target_of(node).rpartition(".")
                readers = self._remote_calls if dot else self._local_calls
                if function.strip() in readers:
                    readers[function.strip()](found, node)
            elif role == "attribute":
                self._read_attribute(node)
            elif role == "called" and self._kind_of_values.at(node.start_byte) == "type":
                found.add_node(node, "type")
            elif role in ("called", "struct"):
                found.add_node(node, "module")
            elif role == "sigil":
                self._read_sigil(node)
            else:
                found.add_node(node, self._kind_of_values.at(node.start_byte))

    def _nodes(self) -> list[tuple[str, Node]]:
        """The nodes that matter, each with its role, in the order of the text."""
        query = f"""{_NAMES}
            (call target: (identifier) @word (#any-of? @word {_quoted(self._local_calls)})) @call
            (unary_operator operator: "@" operand: (call target: (identifier) @word
                (#any-of? @word "behaviour" "compile" {_quoted(_TYPESPECS)})) @attribute)
            (call target: (dot left: (alias) right: (identifier) @word)
                (#any-of? @word {_quoted(self._remote_calls)})) @call
        """
        nodes: list[tuple[str, Node]] = []
        for match in self._found.tree.matches(query):
            match.pop("word", None)
            nodes += match.items()
        return sorted(nodes, key=lambda each: (each[1].start_byte, _ORDER.index(each[0])))

    def _read_attribute(self, attribute: Node) -> None:
        name = target_of(attribute)
        if name in _TYPESPECS:
            self._kind_of_values.set("type", until=attribute.end_byte)
        elif name == "behaviour":
            _add_if_named(self._found, arguments_of(attribute)[:1])
        elif "no_warn_undefined" in text_of(attribute):
            self._kind_of_values.set("optional", until=attribute.end_byte)

    def _read_optional(self, found: Found, call: Node) -> None:
        if target_of(call).startswith("Code."):
            self._kind_of_values.set("optional", until=call.end_byte)

    def _read_sigil(self, sigil: Node) -> None:
        parts = sigil.named_children
        if len(parts) > 1 and text_of(parts[0]) in _TEMPLATE_SIGILS:
            found = self._found
            template = found.tree.span(parts[1], parts[-1])
            for span, kind in names_in(found.text, template, is_heex=text_of(parts[0]) == "H"):
                found.add_in_template(span, kind, sigil.start_byte)


def _quoted(names: Iterable[str]) -> str:
    return " ".join(f'"{name}"' for name in names)


def _read_apply(found: Found, call: Node) -> None:
    arguments = arguments_of(call)
    if len(arguments) == 3:
        _add_if_named(found, arguments[:1])


def _read_delegate(found: Found, call: Node) -> None:
    options = options_in(arguments_of(call))
    if "to" in options:
        _add_if_named(found, [options["to"]])


def _add_if_named(found: Found, nodes: list[Node]) -> None:
    """In these places a mere atom is a module too, as in `@behaviour :gen_server`."""
    for node in nodes:
        if found.scopes.name_of(node):
            found.add_node(node, "module")
