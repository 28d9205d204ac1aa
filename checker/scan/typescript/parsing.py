"""Parsing, with a second try for valid code that the grammars do not know."""

import re
from collections.abc import Iterator

from archline.checker.scan.syntax_trees import SyntaxTree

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
    # Variance: `<in out T>`.
    (rb"([<,]\s*+)(?:in[ \t]+out|in|out)[ \t]+(?=[\w$]++\s*+(?:[,>=]|extends\b))", rb"\1"),
    # A generic call signature after a member that has no semicolon.
    (rb"""([\w$>\])}"'])([ \t]*+\r?\n(?:\s|/\*(?>.{0,9999}?\*/)|//[^\n]*+)*+<[\w\s$])""", None),
)


def parse(data: bytes, suffix: str) -> tuple[SyntaxTree, bytes]:
    """The first reading without a syntax error, or else the one that gets furthest."""
    failed = []
    for source in _spellings(data, suffix):
        for grammar in _GRAMMARS.get(suffix, _JAVASCRIPT_GRAMMARS):
            tree = SyntaxTree(source, *grammar)
            if not tree.root.has_error:
                return tree, source
            failed.append((tree, source))
    return max(failed, key=lambda reading: reading[0].fault() or (0, ""))


def _spellings(data: bytes, suffix: str) -> Iterator[bytes]:
    yield data
    respelled = data
    for pattern, replacement in _RESPELLINGS:
        if replacement:
            respelled = re.sub(pattern, replacement, respelled)
    if respelled != data:
        yield respelled
