"""The imports of a Go file."""

from typing import Literal

from archline.checker.languages.api import ParsedFile, WrittenImport
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

Flag = Literal["never built"]

_NEVER_BUILT = (["//go:build", "ignore"], ["//", "+build", "ignore"])
_CGO = "C"  # cgo's name for the comment above the import, and no package


def parse(text: str, suffix: str) -> ParsedFile[None, Flag]:
    if not text.endswith("\n"):
        text += "\n"  # Go needs no final line end, but the grammar does after a type
    tree = SyntaxTree(text, "tree_sitter_go")
    imports = []
    for match in tree.matches("(import_spec path: (_) @path) @import"):
        literal = match["path"]
        name = text_of(literal)[1:-1]
        if name != _CGO:
            span = tree.span_inside_quotes(literal)
            imports.append(WrittenImport(line_of(match["import"]), name, span, detail=None))
    return ParsedFile(imports, _flags(tree), tree.fault())


def _flags(tree: SyntaxTree) -> list[Flag]:
    for node in tree.root.children:
        if node.type != "comment":
            break
        if text_of(node).split() in _NEVER_BUILT:
            return ["never built"]
    return []
