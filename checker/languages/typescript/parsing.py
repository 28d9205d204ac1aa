"""Parsing, with a second try for valid code that the grammars do not know."""

import re
from collections.abc import Iterator

from archline.checker.languages.support.syntax_trees import SyntaxTree

_JAVASCRIPT = ("tree_sitter_javascript", "language")
_TYPESCRIPT = ("tree_sitter_typescript", "language_typescript")
_TSX = ("tree_sitter_typescript", "language_tsx")
_GRAMMARS = {".ts": [_TYPESCRIPT], ".mts": [_TYPESCRIPT], ".cts": [_TYPESCRIPT], ".tsx": [_TSX]}
_JAVASCRIPT_GRAMMARS = [_JAVASCRIPT, _TSX]  # the second reads most of Flow's annotations

# Each turns syntax that a grammar lacks into syntax with the same imports on the same lines.
_RESPELLINGS = (
    (rb"\bexport([ \t]+)type[ \t]*\*(?:[ \t]*as[ \t]+[\w$]+)?", rb"export\1type {}"),
    (rb"\bimport[ \t]+(?:defer(?=[ \t]*\*)|source(?=[ \t]+[\w$]+[ \t]+from\b))", b"import"),
    (rb"\bimport\.(?:defer|source)\(", b"import("),
    (rb"\bimport[ \t]+typeof\b", b"import type"),
    (rb"""(\bfrom[ \t]*["'][^"'\n]*+["'])[ \t]*(?:with|assert)[ \t]*\{[^{}\n]*+\}""", rb"\1"),
    (rb"\bexport[ \t]+(?=import[ \t])", b""),
    (rb"(?<!\\)\\`", b"_"),  # in a template literal type
    # A parameter that is named like a type.
    (rb"\((?:any|string|number|boolean|object|symbol|unknown|never)\)(?=[ \t]*=>)", b"(_)"),
    # Variance: `<in out T>`.
    (
        rb"((?:[<,]|\*/)\s*+)(?:in[ \t]+out|in|out)[ \t]+(?=[\w$]++\s*+(?:[,>=]|extends\b))",
        rb"\1",
    ),
    (rb"(?m)^([ \t]++)global(?=[ \t]*\{)", rb"\1namespace global"),
    # An overload or declaration without a name.
    (rb"\b(export default (?:async )?function)(?=[ \t]*[(<])", rb"\1 f"),
)
# The grammars know `import("x")` in only some of the places where a type can stand. It becomes an
# identifier that spells the module's name in hexadecimal.
_IMPORT_TYPE = re.compile(
    rb"""(\btypeof[ \t]+)?\bimport\((["'][^"'\n\\]++["'])\)"""
    rb"(?(1)|(?=\.(?!(?:then|catch|finally)\b)))"
)
TYPE_STAND_IN = b"import$type$"
_LINE_BREAK = re.compile(
    rb"(?<![ \t])(?:[ \t]*+(?:\n|//[^\n]*+|/\*.*?(?:\*/|\Z)))++[ \t]*+(?P<angle><)?", re.DOTALL
)
_END_OF_TYPE = re.compile(rb"""(?<=[\w$\])}"'`>])(?<!=>)(?<!\breturn)(?<!\bnew)""")


def parse(data: bytes, suffix: str) -> tuple[SyntaxTree, bytes]:
    """The first reading without a syntax error, or else the one that gets furthest."""
    failed = []
    for source in _spellings(data):
        for grammar in _GRAMMARS.get(suffix, _JAVASCRIPT_GRAMMARS):
            tree = SyntaxTree(source, *grammar)
            if not tree.root.has_error:
                return tree, source
            failed.append((tree, source))
    return max(failed, key=lambda reading: reading[0].fault() or (0, ""))


def _spellings(data: bytes) -> Iterator[bytes]:
    yield data
    respelled = _IMPORT_TYPE.sub(_stand_in, data)
    for pattern, replacement in _RESPELLINGS:
        respelled = re.sub(pattern, replacement, respelled)
    if respelled != data:
        yield respelled
    if (separated := _LINE_BREAK.sub(_with_semicolon, respelled)) != respelled:
        yield separated


def _stand_in(found: re.Match[bytes]) -> bytes:
    return (found[1] or b"") + TYPE_STAND_IN + found[2][1:-1].hex().encode()


def _with_semicolon(gap: re.Match[bytes]) -> bytes:
    """The grammars take the `<T>` that opens a call signature for part of the line before."""
    ends_member = gap["angle"] and b"\n" in gap[0] and _END_OF_TYPE.match(gap.string, gap.start())
    return b";" + gap[0] if ends_member else gap[0]
