"""The imports of a Haskell file, and the name of its module.

The grammar is given one import at a time. So no macro or new syntax elsewhere can cost a link.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.haskell.lexer import mask
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.ml.plain_text import plain_text
from archline.checker.languages.support.syntax_trees import SyntaxTree

if TYPE_CHECKING:
    from tree_sitter import Node

_HEADER = re.compile(r"\s*+(?:module|signature)\s++([\w.']++)")
_KEYWORD = re.compile(r"(?:foreign\s++import|import(?<![\w'#.]import))(?![\w'#])")
# From the keyword to the module's name.
_START = re.compile(r'import(?>\s*+(?:safe\b|splice\b|quote\b|qualified\b|"++))*+\s*+[\w.\']*+')
_UP_TO_LIST = re.compile(r"(?>\s*+(?:qualified\b|splice\b|quote\b|hiding\b|as\s++[\w.']++))*+")
_LIST = re.compile(r"\s*+\(")
_UNKNOWN_TO_GRAMMAR = re.compile(r"(?<![\w.'])(?:safe|splice|quote)\b")
_SOURCE_PRAGMA = re.compile(r"\{-#\s*+SOURCE\s*+#-\}", re.IGNORECASE)


class Origin(NamedTuple):
    """What an import says of its module besides the name."""

    package: str  # as in `import "text" Data.Text`, or ""
    is_boot: bool  # `{-# SOURCE #-}` asks for the `.hs-boot` file


def parse(text: str, suffix: str) -> ParsedFile[Origin, str]:
    masked = mask(text, suffix)
    fault = masked.fault(brackets_match=False)
    imports = []
    for start in _starts(masked):
        written = _read_import(masked, start)
        if written:
            imports.append(written)
        elif fault is None:
            fault = masked.fault_at(start.start, "this import names no module")
    header = _HEADER.match(masked.text)
    return ParsedFile(imports, [header[1]] if header else [], fault)


def end_of_import(masked: MaskedText, name: Span) -> int:
    """Where the import of the module `name` ends, with its list if it has one."""
    words = _UP_TO_LIST.match(masked.text, name.end)
    assert words, "it matches the empty text"
    opening = _LIST.match(masked.text, words.end())
    if opening is None:
        return words.end()
    return min(masked.closing(opening.end() - 1) + 1, len(masked.text))


def import_node(statement: str) -> Node | None:
    """The grammar's node for the masked text of one import, in which bytes are characters."""
    statement = _UNKNOWN_TO_GRAMMAR.sub(lambda word: " " * len(word[0]), statement)
    statement = re.sub(r"\s", " ", plain_text(statement))  # it fails on a tab after `import`
    tree = SyntaxTree(statement, "tree_sitter_haskell")
    imports = tree.root.child_by_field_name("imports")
    if imports is None:
        return None
    return imports.child_by_field_name("import")


def _starts(masked: MaskedText) -> Iterator[Span]:
    for keyword in _KEYWORD.finditer(masked.text):
        start = _START.match(masked.text, keyword.start())
        if start:
            yield Span(*start.span())


def _read_import(masked: MaskedText, start: Span) -> WrittenImport[Origin] | None:
    node = import_node(masked.text[start.start : start.end])
    module = node and node.child_by_field_name("module")
    if node is None or module is None or node.has_error:
        return None
    package = ""
    quoted = node.child_by_field_name("package")
    if quoted:
        package = masked.at(start)[quoted.start_byte : quoted.end_byte].strip('"')
    origin = Origin(package, is_boot=bool(_SOURCE_PRAGMA.search(masked.at(start))))
    name = Span(start.start + module.start_byte, start.start + module.end_byte)
    return masked.written(name, origin, statement=start.start)
