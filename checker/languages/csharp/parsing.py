"""Parsing a C# file, in spite of what the grammar lacks."""

import re
from contextlib import suppress

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.api import ParsedFile, ParseFault, Span, WrittenImport
from archline.checker.languages.csharp.branches import (
    branches_of,
    can_be_compiled,
    is_compiled,
    symbols_for,
    text_of_branches,
)
from archline.checker.languages.csharp.names import USING_FORMS, Usage, read_names
from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.syntax_trees import SyntaxTree

_Parsed = ParsedFile[Usage, Declaration]
_GRAMMAR = "tree_sitter_c_sharp"
_MOST_TEXTS = 16  # that are parsed of one file

_CONDITIONAL = re.compile(r"#[^\S\n]*+(?:if|el)")
# What the grammar lacks, and as many characters that it can read in its place.
_REPAIRS = (
    # `async` as a variable's name
    (r"\basync(?=\s*+[-+*/%&|^<>=!?:;,.)\]}])", "_sync"),
    # a pointer that is followed and then assigned to, as in `*(p + 1) = 2`
    (r"\*(?=\()", "+"),
)


def parse(text: str, suffix: str) -> _Parsed:
    """Every branch of an `#if` counts, unless no symbols can select it.

    The grammar is not given the directives, since it skips each `#else` and `#elif` in silence.
    """
    if not _CONDITIONAL.search(text):
        return read_names(_tree_of(text))
    try:
        return _read_branches(text)
    except InvalidInput as error:
        parsed = read_names(_tree_of(text))
        return parsed._replace(fault=ParseFault(error.line or 1, error.cause))


def tree_of_all_branches(text: str) -> SyntaxTree:
    """One tree for all that can be compiled, with the offsets of the text. It may have errors."""
    if _CONDITIONAL.search(text):
        with suppress(InvalidInput):
            branches = [branch for branch in branches_of(text) if can_be_compiled(branch)]
            text = text_of_branches(text, branches)
    return _tree_of(text)


def _tree_of(text: str) -> SyntaxTree:
    tree = SyntaxTree(text, _GRAMMAR)
    if not tree.root.has_error:
        return tree
    repaired = text
    for pattern, replacement in _REPAIRS:
        repaired = re.sub(pattern, replacement, repaired)
    if repaired != text:
        repaired_tree = SyntaxTree(repaired, _GRAMMAR)
        if not repaired_tree.root.has_error:
            return repaired_tree
    return tree


def _read_branches(text: str) -> _Parsed:
    """All branches at once if they fit together, and else each under symbols that select it."""
    branches = [branch for branch in branches_of(text) if can_be_compiled(branch)]
    tree = _tree_of(text_of_branches(text, branches))
    if not tree.root.has_error:
        return read_names(tree)
    unread = branches
    readings: list[_Parsed] = []
    while unread:
        if len(readings) == _MOST_TEXTS:
            return read_names(tree)
        defined = symbols_for(unread)
        compiled = [branch for branch in branches if is_compiled(branch, defined)]
        readings.append(read_names(_tree_of(text_of_branches(text, compiled))))
        unread = [branch for branch in unread if not is_compiled(branch, defined)]
    return _merged(readings)


def _merged(readings: list[_Parsed]) -> _Parsed:
    imports: set[WrittenImport[Usage]] = set()
    declarations: list[Declaration] = []
    faults = []
    for parsed in readings:
        imports.update(parsed.imports)
        declarations += parsed.declarations
        if parsed.fault:
            faults.append(parsed.fault)
    in_order = sorted(imports, key=_usings_first)
    return ParsedFile(in_order, list(dict.fromkeys(declarations)), min(faults, default=None))


def _usings_first(written: WrittenImport[Usage]) -> tuple[bool, Span, Usage]:
    return written.detail.form not in USING_FORMS, written.span, written.detail
