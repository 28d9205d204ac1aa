"""Valid code that the grammars do not know, turned into code that they do."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import Span
from archline.checker.languages.support.edited_text import EditedText, Replacement

# Few files need the patterns below, so they are compiled at their first use, with these flags.
_FLAGS = re.DOTALL | re.MULTILINE | re.VERBOSE

# Each turns syntax that a grammar lacks into syntax with the same imports on the same lines.
_RESPELLINGS = (
    # `export type * as A`
    (
        r"""\b export (\s+) type [ \t]* \*
            (?: [ \t]* as [ \t]*+ (?: [^\s"']++ | "[^"\n]*+" | '[^'\n]*+' ) )?""",
        r"export\1type {}",
    ),
    # `import defer * as a`, `import source a from` and `import.defer(`
    (r"\b import [ \t]+ defer (?= \s*+ \* )", "import"),
    (r"\b import [ \t]+ source (?= [ \t]+ [\w$]+ [ \t]+ from \b )", "import"),
    (r"\b import \. (?: defer | source ) \(", "import("),
    # Flow's `import typeof`
    (r"\b import [ \t]+ typeof \b", "import type"),
    # `import type A = B.C`, and `import type from from "m"`
    (r"\b import [ \t]+ type (?= [ \t]+ [\w$]++ [ \t]* = (?! \s*+ require \b ) )", "import"),
    (r"\b import [ \t]+ type [ \t]+ from (?= [ \t]+ from \b )", "import type _"),
    # `for (await using a of b)`
    (
        r"( \b for \s*+ (?: await \s*+ )? \( ) (?: await [ ] )? using (?= [ ] [\w$]+ [ ] of )",
        r"\1let",
    ),
    # `static accessor a` and `abstract override a`
    (r"\b accessor [ \t]+ (?= [\w$\#\[] )", ""),
    (r"\b abstract [ \t]+ override \b", "abstract"),
    # `export import a = require("m")`
    (r"\b export [ \t]+ (?= import [ \t] )", ""),
    # `f<A>?.()`
    (r"(?<= > ) [ \t]*+ \?\. (?= \s*+ \( )", ""),
    # An escape in a template literal type
    (r"(?<!\\) \\ [`\d]", "_"),
    # A parameter that is named like a type: `(any) => void`
    (r"\( (?:any|string|number|boolean|object|symbol|unknown|never) \) (?= [ \t]* => )", "(_)"),
    # In JSX, an `&` that starts no entity. Wherever else it can stand, so can a `|`.
    ("&", "|"),
    # A member whose name starts like an operator, after a line without a semicolon: `in_reply: A`
    (r"^ ([ \t]*+) in (?: stanceof )? (?= [\d_$] | \?? : )", r"\1_"),
    (r"^ ([ \t]*+) (?: abstract | as | extends | satisfies ) (?= \?? : )", r"\1_"),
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
    \b import \( \s*+ ["'] (?P<module> [^"'\n\\]++ ) ["'] \s*+
    (?: , \s*+ \{ [^{}]*+ \{ [^{}]*+ \} [\s,]*+ \} \s*+ )? \)
    # Without `typeof`, what follows must be of no use on a promise.
    (?(typeof) | (?= [<\[] | \. (?! (?: then | catch | finally ) \b ) ) )
"""
_BEFORE_NAME = r"""import\(\s*["']"""
# `from "m" with { type: "json" }`
_ATTRIBUTES = r"""
    (?P<kept> \b from [ \t]* ["'] [^"'\n]*+ ["'] ) [ \t]* (?: with | assert ) [ \t]* \{ [^{}]*+ \}
"""
_SPACE_WITH_LINE_END = r"""
    (?<![ \t]) (?> [ \t]*+ (?: \n | //[^\n]*+ | /\* .*? (?: \*/ | \Z ) ) )++
    [ \t]*+ (?P<angle> < )?
"""
_END_OF_TYPE = r"""(?<= [\w$\])}"'`>] ) (?<! => ) (?<! \b return ) (?<! \b new )"""


def spellings(text: str) -> Iterator[EditedText]:
    """The text as it is, and then changed more and more."""
    original = EditedText(text)
    yield original
    respelled = _substitute(original, _IMPORT_TYPE, _stand_in)
    respelled = _substitute(respelled, _ATTRIBUTES, _without_attributes)
    for pattern, replacement in _RESPELLINGS:
        respelled = _substitute(respelled, pattern, replacement)
    if respelled.text != original.text:
        yield respelled
    separated = _substitute(respelled, _SPACE_WITH_LINE_END, _with_semicolon)
    if separated.text != respelled.text:
        yield separated


def module_of_stand_in(identifier: str, text: str, start: int) -> tuple[str, Span]:
    """The module that a stand-in names, and its span, given where `import(` stood in a text."""
    name = bytes.fromhex(identifier.removeprefix(STAND_IN)).decode(errors="replace")
    opening = re.compile(_BEFORE_NAME).match(text, start)
    name_start = opening.end() if opening else start
    return name, Span(name_start, name_start + len(name))


def _substitute(source: EditedText, pattern: str, replacement: Replacement) -> EditedText:
    return source.substitute(re.compile(pattern, _FLAGS), replacement)


def _stand_in(found: re.Match[str]) -> str:
    typeof = found["typeof"] or ""
    name = found["module"].encode().hex()
    return typeof + STAND_IN + name + _line_ends_in(found)


def _without_attributes(found: re.Match[str]) -> str:
    return found["kept"] + _line_ends_in(found)


def _line_ends_in(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _with_semicolon(space: re.Match[str]) -> str:
    """The space between two lines, with a semicolon before it if a call signature follows.

    The grammars take the `<T>` that opens one for part of the line before.
    """
    if not space["angle"] or "\n" not in space[0]:
        return space[0]
    if re.compile(_END_OF_TYPE, _FLAGS).match(space.string, space.start()):
        return ";" + space[0]
    return space[0]
