"""The imports in a TypeScript or JavaScript file.

Compiling a query for these grammars costs more than parsing many files. So, for the row "check with
reconcile, rxjs, cold", the keywords are found in the bytes, and the tree is asked what each is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import ParsedFile, Span, WrittenImport, without_bad_bytes
from archline.checker.languages.support.syntax_trees import line_of, text_of
from archline.checker.languages.typescript.components import COMPONENT_SUFFIXES, scripts_in
from archline.checker.languages.typescript.parsing import (
    STAND_IN,
    Reading,
    best_reading,
    module_of_stand_in,
)

if TYPE_CHECKING:
    from tree_sitter import Node

Form = Literal["import", "require", "reference"]
_Import = WrittenImport[Form]

_KEYWORD = re.compile(
    rf"""
      {re.escape(STAND_IN)} (?: [0-9a-f]{{2}} )+
    | import\b | export\b | require\b
    | module (?= \s*+ ["']\. )
    """.encode(),
    re.VERBOSE,
)
_REFERENCE = re.compile(
    r"""/// \s* <reference \s [^>]*? \b path \s* = \s* (?P<quote>["']) (?P<path>.+?) (?P=quote)""",
    re.VERBOSE,
)
_ESCAPE = r"""(?x) \\ (?:
      x (?P<byte> [\da-fA-F]{2} )
    | u (?P<unit> [\da-fA-F]{4} )
    | u \{ (?P<point> [\da-fA-F]{1,6} ) \}
    | \n
    | (?P<itself> . )
)"""
_SURROGATES = range(0xD800, 0xE000)
_LAST_CODE_POINT = 0x10FFFF

_TYPE_HOLDERS = frozenset(
    "type_alias_declaration type_annotation type_arguments type_query type_predicate constraint "
    "default_type index_type_query mapped_type_clause opting_type_annotation index_signature "
    "omitting_type_annotation adding_type_annotation".split()
)
_CASTS = ("as_expression", "satisfies_expression")
_MEMBERS_OF_A_PROMISE = ("then", "catch", "finally")


def parse(text: str, suffix: str) -> ParsedFile[Form, None]:
    if suffix in COMPONENT_SUFFIXES:
        text, suffix = scripts_in(text, suffix)
    reading = best_reading(cr_to_lf(text), suffix)
    tree = reading.tree
    imports = list(_references(reading))
    for keyword in _KEYWORD.finditer(tree.data):
        node = tree.root.descendant_for_byte_range(keyword.start(), keyword.end())
        # Within a comment, a string or a longer name, the node is wider than the word.
        if node is None or node.byte_range != keyword.span():
            continue
        word = keyword[0].decode()
        if word.startswith(STAND_IN):
            written = _import_of_stand_in(reading, node)
        else:
            written = _import_at(reading, node, word)
        if written:
            imports.append(written)
    return ParsedFile(imports, fault=tree.fault())


def _references(reading: Reading) -> Iterator[_Import]:
    """The triple-slash directives. They count only above the first statement."""
    for node in reading.tree.root.children:
        if node.type not in ("comment", "hash_bang_line"):
            return
        whole = reading.tree.span(node, node)
        found = _REFERENCE.match(reading.source.text, whole.start, whole.end)
        if found:
            name = without_bad_bytes(found["path"])
            span = reading.source.original_span(Span(*found.span("path")))
            yield WrittenImport(line_of(node), name, span, "reference", type_only=True)


def _import_of_stand_in(reading: Reading, node: Node) -> _Import | None:
    if not node.type.endswith("identifier"):
        return None  # it is all the text of a string
    start = reading.source.original_offset(reading.tree.span(node, node).start)
    name, span = module_of_stand_in(text_of(node), start)
    return WrittenImport(line_of(node), name, span, "import", type_only=True)


def _import_at(reading: Reading, keyword: Node, word: str) -> _Import | None:
    """The import that a keyword belongs to, if any."""
    holder = keyword.parent
    if holder and holder.type == "import":  # the function in `import("m")`
        keyword = holder
        holder = holder.parent
    if holder is None:
        return None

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
            literal = _first_argument(holder)
            type_only = _stands_as_type(holder)
        case "call_expression" if word == "require":
            literal = _first_argument(holder)
            form = "require"
        case "module" if not keyword.is_named:  # `declare module "./x"` adds to that file's types
            literal = holder.child_by_field_name("name")
            type_only = True
        case _:
            return None

    if literal is None:
        return None
    name = _value_of(literal)
    if not name:
        return None
    span = reading.source.original_span(reading.tree.span_inside_quotes(literal))
    return WrittenImport(line_of(start), name, span, form, type_only)


def _says_type(node: Node) -> bool:
    return any(child.type in ("type", "typeof") for child in node.children)


def _takes_only_types(statement: Node) -> bool:
    # The quick answer, for the row "check with reconcile, rxjs, cold".
    if b"type" not in (statement.text or b""):
        return False
    if _says_type(statement):
        return True
    parts = _parts(statement)
    if parts[0].type == "import_clause":
        parts = _parts(parts[0])
    if not parts or parts[0].type not in ("named_imports", "export_clause"):
        return False
    names = _parts(parts[0])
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


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _first_argument(call: Node) -> Node | None:
    arguments = call.child_by_field_name("arguments")
    if arguments is None or arguments.type != "arguments":
        return None
    parts = _parts(arguments)
    return parts[0] if parts else None


def _value_of(node: Node) -> str | None:
    """The value of a string, or of a template without substitutions. Anything else has none."""
    if node.type == "template_string":
        if any(child.type == "template_substitution" for child in node.children):
            return None
    elif node.type != "string":
        return None
    content = text_of(node)[1:-1]
    if "\\" in content:
        return re.sub(_ESCAPE, _unescaped, content)
    return content


def _unescaped(escape: re.Match[str]) -> str:
    digits = escape["byte"] or escape["unit"] or escape["point"]
    if not digits:
        return escape["itself"] or ""
    code = int(digits, 16)
    if code in _SURROGATES or code > _LAST_CODE_POINT:
        return escape[0]
    return chr(code)
