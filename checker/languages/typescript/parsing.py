"""Parsing, with a second try for valid code that the grammars do not know."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.api import KEEP_BAD_BYTES, Span
from archline.checker.languages.support.edited_text import EditedText, Replacement
from archline.checker.languages.support.syntax_trees import SyntaxTree

# A grammar's module, and its function for the language.
_JAVASCRIPT = ("tree_sitter_javascript", "language")
_TYPESCRIPT = ("tree_sitter_typescript", "language_typescript")
_TSX = ("tree_sitter_typescript", "language_tsx")
_GRAMMARS = {".ts": [_TYPESCRIPT], ".mts": [_TYPESCRIPT], ".cts": [_TYPESCRIPT], ".tsx": [_TSX]}
_JAVASCRIPT_GRAMMARS = [_JAVASCRIPT, _TSX]  # the second reads most of Flow's annotations

# Few files need the patterns below, so they are compiled at their first use, with these flags.
_FLAGS = re.ASCII | re.DOTALL | re.MULTILINE | re.VERBOSE

# Each turns syntax that a grammar lacks into syntax with the same imports on the same lines.
_RESPELLINGS = (
    # `export type * as A`
    (r"\b export ([ \t]+) type [ \t]* \* (?: [ \t]* as [ \t]+ [\w$]+ )?", r"export\1type {}"),
    # `import defer * as a`, `import source a from` and `import.defer(`
    (r"\b import [ \t]+ defer (?= [ \t]* \* )", "import"),
    (r"\b import [ \t]+ source (?= [ \t]+ [\w$]+ [ \t]+ from \b )", "import"),
    (r"\b import \. (?: defer | source ) \(", "import("),
    # Flow's `import typeof`
    (r"\b import [ \t]+ typeof \b", "import type"),
    # `from "m" with { type: "json" }`
    (
        r"""( \b from [ \t]* ["'] [^"'\n]*+ ["'] )
            [ \t]* (?: with | assert ) [ \t]* \{ [^{}\n]*+ \}""",
        r"\1",
    ),
    # `export import a = require("m")`
    (r"\b export [ \t]+ (?= import [ \t] )", ""),
    # An escaped backtick in a template literal type
    (r"(?<!\\) \\ `", "_"),
    # A parameter that is named like a type: `(any) => void`
    (r"\( (?:any|string|number|boolean|object|symbol|unknown|never) \) (?= [ \t]* => )", "(_)"),
    # Variance: `<in out T>`
    (
        r"""( (?: [<,] | \*/ ) \s*+ ) (?: in [ \t]+ out | in | out ) [ \t]+
            (?= [\w$]++ \s*+ (?: [,>=] | extends \b ) )""",
        r"\1",
    ),
    # `global {` inside a declared module
    (r"^ ([ \t]++) global (?= [ \t]* \{ )", r"\1namespace global"),
    # An overload or a declaration without a name
    (r"\b ( export [ ] default [ ] (?: async [ ] )? function ) (?= [ \t]* [(<] )", r"\1 f"),
)

# The grammars know `import("x")` in only some of the places where a type can stand. It becomes an
# identifier that spells the module's name in hexadecimal.
STAND_IN = "import$type$"
_IMPORT_TYPE = r"""
    (?P<typeof> \b typeof [ \t]+ )?
    \b import \( ["'] (?P<module> [^"'\n\\]++ ) ["'] \)
    (?(typeof) | (?= \. (?! (?: then | catch | finally ) \b ) ) )  # or a member that no promise has
"""
_SPACE_WITH_LINE_END = r"""
    (?<![ \t]) (?: [ \t]*+ (?: \n | //[^\n]*+ | /\* .*? (?: \*/ | \Z ) ) )++
    [ \t]*+ (?P<angle> < )?
"""
_END_OF_TYPE = r"""(?<= [\w$\])}"'`>] ) (?<! => ) (?<! \b return ) (?<! \b new )"""


class Reading(NamedTuple):
    """A syntax tree, with the text that it was made from."""

    tree: SyntaxTree
    source: EditedText


def best_reading(text: str, suffix: str) -> Reading:
    """The first reading without a syntax error, or else the one that gets furthest."""
    failed = []
    for source in _spellings(text):
        for module, entry in _GRAMMARS.get(suffix, _JAVASCRIPT_GRAMMARS):
            reading = Reading(SyntaxTree(source.text, module, entry), source)
            if not reading.tree.root.has_error:
                return reading
            failed.append(reading)
    return max(failed, key=_line_of_fault)


def module_of_stand_in(identifier: str, start: int) -> tuple[str, Span]:
    """The module that a stand-in names, and its span, given where `import(` stood."""
    name = bytes.fromhex(identifier.removeprefix(STAND_IN))
    name_start = start + len('import("')
    name_end = name_start + len(name.decode(errors=KEEP_BAD_BYTES))
    return name.decode(errors="replace"), Span(name_start, name_end)


def _line_of_fault(reading: Reading) -> int:
    fault = reading.tree.fault()
    return fault.line if fault else 0


def _spellings(text: str) -> Iterator[EditedText]:
    """The text as it is, and then changed more and more."""
    original = EditedText(text)
    yield original
    respelled = _substitute(original, _IMPORT_TYPE, _stand_in)
    for pattern, replacement in _RESPELLINGS:
        respelled = _substitute(respelled, pattern, replacement)
    if respelled.text != original.text:
        yield respelled
    separated = _substitute(respelled, _SPACE_WITH_LINE_END, _with_semicolon)
    if separated.text != respelled.text:
        yield separated


def _substitute(source: EditedText, pattern: str, replacement: Replacement) -> EditedText:
    return source.substitute(re.compile(pattern, _FLAGS), replacement)


def _stand_in(found: re.Match[str]) -> str:
    typeof = found["typeof"] or ""
    return typeof + STAND_IN + found["module"].encode(errors=KEEP_BAD_BYTES).hex()


def _with_semicolon(space: re.Match[str]) -> str:
    """The space between two lines, with a semicolon before it if a call signature follows.

    The grammars take the `<T>` that opens one for part of the line before.
    """
    if not space["angle"] or "\n" not in space[0]:
        return space[0]
    if re.compile(_END_OF_TYPE, _FLAGS).match(space.string, space.start()):
        return ";" + space[0]
    return space[0]
