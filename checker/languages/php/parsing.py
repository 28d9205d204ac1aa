"""What a PHP file holds."""

import re

from archline.checker.languages.php.forms import Parsed, Written
from archline.checker.languages.php.mending import mended
from archline.checker.languages.support.syntax_damage import damage_in
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

GRAMMAR = "tree_sitter_php"
WITH_MARKUP = "language_php"
ONLY_CODE = "language_php_only"

# An error with one of these may put names in the wrong namespace, or take code for a string.
_STRUCTURAL = frozenset(
    """{ } ' " ` <<< / namespace use class interface trait enum require require_once include
    include_once heredoc_end""".split()
)
_HALT = r"(?i)\b__halt_compiler[ \t]*\("


def parse(text: str, suffix: str) -> Parsed:
    from archline.checker.languages.php.reader import Reader  # the cache needs none

    tree = tree_of(text)
    reader = Reader(tree)
    imports = reader.read()
    if has_blade_marks(tree):
        imports += _only_in_blade(text, imports)
    return Parsed(imports, reader.declarations, damage_in(tree, _STRUCTURAL))


def tree_of(text: str) -> SyntaxTree:
    # The grammar takes `<?xml` for a short opening tag.
    text = text.replace("<?xml", "< xml")
    tree = SyntaxTree(text, GRAMMAR, WITH_MARKUP)
    if not tree.root.has_error:
        return tree
    halt = re.search(_HALT, text)
    if halt:  # what follows is data, unless these words stand in a string
        before = SyntaxTree(text[: halt.start()], GRAMMAR, WITH_MARKUP)
        if not before.root.has_error:
            return before
    mended_text = mended(text)
    if mended_text == text:
        return tree
    return SyntaxTree(mended_text, GRAMMAR, WITH_MARKUP)


def has_blade_marks(tree: SyntaxTree) -> bool:
    """Whether the text outside `<?php ?>` may be a template. Only the file's name can decide."""
    for node in tree.root.named_children:
        if node.type in ("text", "text_interpolation") and re.search(r"\{[{!]|@|::", text_of(node)):
            return True
    return False


def _only_in_blade(text: str, plain: list[Written]) -> list[Written]:
    from archline.checker.languages.php.blade import as_php
    from archline.checker.languages.php.reader import Reader

    known = {(written.span, *written.detail.names) for written in plain}
    imports = []
    for written in Reader(SyntaxTree(as_php(text) + "\n;", GRAMMAR, ONLY_CODE)).read():
        is_as_written = text[written.span.start : written.span.end] == written.name
        if is_as_written and (written.span, *written.detail.names) not in known:
            imports.append(written._replace(detail=written.detail._replace(is_blade=True)))
    return imports
