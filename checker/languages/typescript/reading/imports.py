"""The imports in a TypeScript or JavaScript file.

Compiling a query for these grammars costs more than parsing many files. So, for the row "check with
reconcile, rxjs, cold", the keywords are found in the bytes, and the tree is asked what each is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import ParsedFile, WrittenImport
from archline.checker.languages.support.syntax_trees import line_of, text_of
from archline.checker.languages.typescript.forms import Detail, Form, Written
from archline.checker.languages.typescript.literals import arguments_of, parts_of
from archline.checker.languages.typescript.reading.bundled import meta_imports
from archline.checker.languages.typescript.reading.comments import (
    deno_types,
    references,
    type_imports,
)
from archline.checker.languages.typescript.reading.components import (
    COMPONENT_SUFFIXES,
    read_component,
)
from archline.checker.languages.typescript.reading.parsing import (
    Reading,
    best_reading,
)
from archline.checker.languages.typescript.reading.requires import listed_imports, required
from archline.checker.languages.typescript.reading.respellings import STAND_IN, module_of_stand_in

if TYPE_CHECKING:
    from tree_sitter import Node

_JAVASCRIPT_SUFFIXES = (".js", ".jsx", ".mjs", ".cjs")
_KEYWORD = re.compile(
    rf"""
      {re.escape(STAND_IN)} (?: [0-9a-f]{{2}} )+
    | import\b | export\b | require\b
    | module (?= \s*+ ["']\. )
    """.encode(),
    re.VERBOSE,
)
_DEFINE = re.compile(rb"define(?=\s*+\()")

_TYPE_HOLDERS = frozenset(
    "type_alias_declaration type_annotation type_arguments type_query type_predicate constraint "
    "default_type index_type_query mapped_type_clause opting_type_annotation index_signature "
    "omitting_type_annotation adding_type_annotation".split()
)
_CASTS = ("as_expression", "satisfies_expression")
_MEMBERS_OF_A_PROMISE = ("then", "catch", "finally")


def parse(text: str, suffix: str) -> ParsedFile[Detail, None]:
    text = cr_to_lf(text)
    imports = []
    fault = None
    is_javascript = suffix in _JAVASCRIPT_SUFFIXES
    if suffix in COMPONENT_SUFFIXES:
        component = read_component(text, suffix)
        text = component.code
        suffix = component.read_as
        is_javascript = not component.is_typescript
        imports = component.imports
        fault = component.fault
    reading = best_reading(text, suffix)
    imports += references(reading)
    imports += deno_types(reading)
    imports += _imports_in_code(reading, is_javascript)
    imports += _amd_imports(reading)
    imports.sort(key=lambda written: written.span)

    fault = reading.tree.fault() or fault
    if fault and suffix in _JAVASCRIPT_SUFFIXES:
        from archline.checker.languages.typescript.reading.flow import is_flow, parse_flow

        if is_flow(text):
            return parse_flow(text, imports)
    return ParsedFile(imports, fault=fault)


def _imports_in_code(reading: Reading, is_javascript: bool) -> Iterator[Written]:
    """The compiler reads the types in comments only in JavaScript."""
    tree = reading.tree
    requires = []
    last_comment = None
    for keyword in _KEYWORD.finditer(tree.data):
        node = tree.root.descendant_for_byte_range(keyword.start(), keyword.end())
        if node is None:
            continue
        word = keyword[0].decode()
        # Within a comment, a string or a longer name, the node is wider than the word.
        if node.byte_range != keyword.span():
            if is_javascript and node.type == "comment" and node != last_comment:
                last_comment = node
                yield from type_imports(reading, node)
        elif word.startswith(STAND_IN):
            yield from _import_of_stand_in(reading, node)
        elif word == "require" and node.is_named:
            requires.append(node)
        else:
            yield from _import_at(reading, node)
    yield from required(reading, requires)


def _amd_imports(reading: Reading) -> Iterator[Written]:
    for word in _DEFINE.finditer(reading.tree.data):
        node = reading.tree.root.descendant_for_byte_range(word.start(), word.end())
        if node and node.type == "identifier" and node.byte_range == word.span() and node.parent:
            yield from listed_imports(reading, node.parent)


def _import_of_stand_in(reading: Reading, node: Node) -> Iterator[Written]:
    if node.type.endswith("identifier"):  # and not all the text of a string
        name, span = module_of_stand_in(text_of(node), reading.text, reading.span_of(node).start)
        yield WrittenImport(line_of(node), name, span, "import", type_only=True)


def _import_at(reading: Reading, keyword: Node) -> list[Written]:
    """The imports that a keyword belongs to."""
    holder = keyword.parent
    if holder and holder.type == "import":  # the function in `import("m")`
        keyword = holder
        holder = holder.parent
    if holder is None:
        return []

    start = keyword
    form: Form = "import"
    type_only = False
    match holder.type:
        case "import_statement" | "export_statement" if not keyword.is_named:
            literal = holder.child_by_field_name("source")
            type_only = literal is not None and _takes_only_types(holder)
        case "import_require_clause" if not keyword.is_named and holder.parent:
            literal = holder.child_by_field_name("source")
            start = holder.parent
            form = "require"
            type_only = _says_type(start)
        case "call_expression" if keyword.type == "import":
            literal = next(iter(arguments_of(holder)), None)
            type_only = _stands_as_type(holder)
        case "module" if not keyword.is_named:  # `declare module "./x"` adds to that file's types
            literal = holder.child_by_field_name("name")
            type_only = True
        case "meta_property":
            return list(meta_imports(reading, holder))
        case _:
            return []

    if literal is None:
        return []
    return reading.imports_at(start, literal, form, type_only)


def _says_type(node: Node) -> bool:
    return any(child.type in ("type", "typeof") for child in node.children)


def _takes_only_types(statement: Node) -> bool:
    # The quick answer, for the row "check with reconcile, rxjs, cold".
    if b"type" not in (statement.text or b""):
        return False
    if _says_type(statement):
        return True
    parts = parts_of(statement)
    if parts[0].type == "import_clause":
        parts = parts_of(parts[0])
    if not parts or parts[0].type not in ("named_imports", "export_clause"):
        return False
    names = parts_of(parts[0])
    return bool(names) and all(map(_says_type, names))


def _stands_as_type(call: Node) -> bool:
    """Whether `import(…)` stands where a type does."""
    holder = call.parent
    if holder is None:
        return False
    if holder.type == "member_expression":
        member = holder.child_by_field_name("property")
        return member is not None and text_of(member) not in _MEMBERS_OF_A_PROMISE
    if holder.type == "unary_expression":  # `f<typeof import("x")>(y)` is read as a comparison
        return _says_type(holder)
    if holder.type in _CASTS:
        return holder.start_byte != call.start_byte
    return holder.type in _TYPE_HOLDERS or holder.type.endswith("_type")
