"""Making Kotlin fit for its grammar, which fails on some valid code and misreads some more.

What cannot be mended is blanked, and `loose` reads the names in it.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.inspector import blanked
from archline.checker.languages.kotlin.lexer import WORD, disguised
from archline.checker.languages.support.edited_text import EditedText, Replacement
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.syntax_trees import SyntaxTree

_GRAMMAR = "tree_sitter_kotlin"
MODIFIERS = """public private protected internal expect actual abstract open final sealed data enum
    annotation inner value inline noinline crossinline override lateinit const suspend tailrec
    operator infix external vararg companion out""".split()
_MODIFIER = f"(?:{'|'.join(MODIFIERS)})"

# After a word, `@` belongs to a label, as in `return@forEach`. Each branch starts with a literal
# and looks behind afterwards, which makes the search several times faster.
_ANNOTATION = re.compile(
    rf"""@ (?<![\w`]@) (?:[a-z]++[ ]*+:[ ]*+)?
        (?P<name> {WORD} (?>\.{WORD})*+ (?:<[\w\s.,?*]*+>)? | (?=\[) )
    | context (?<![\w.]context) (?= \( \s*+ [\w.]++ \s*+ [:<,)] )""",
    re.VERBOSE,
)
_AFTER_CONTEXT = re.compile(rf"\s*+(?:@|(?:fun|val|var|class|{_MODIFIER})\s)|[ ]*+[(A-Z]")
_ARROW = re.compile(r"\s*+->")

_CONSTRAINT = rf"\s++{WORD}\s*+:(?!:)"  # what follows the keyword `where`
# A soft keyword that is used as a name, or a name that starts as `in` or `as` does.
_LIKE_A_KEYWORD = re.compile(
    rf"""(?<![\w`]) (?: (?!suspend[ ]*+\() {_MODIFIER}
        (?= [ ]*+ (?:[-(\[.,)=:?!}}+*/]|\n\s*+[)}}]) )
    | [gs]et (?= [ ]*+ [-\[.,)=:?!+] )
    | (?: (?<=\.) | (?<=val[ ]) | (?<=var[ ]) | (?<=fun[ ]) ) (?:{_MODIFIER}|[gs]et) \b
    | where \b (?! {_CONSTRAINT} )
    | (?:in|as|is) (?=[\d_]) )""",
    re.VERBOSE,
)
_MENDS: list[tuple[re.Pattern[str], Replacement]] = [
    # A class's last member needs a line end.
    (re.compile(r"(?<=[^\s{])[ \t]*+\}"), "\n}"),
    # A primary constructor, bases and `where` on a line of their own.
    (
        re.compile(
            rf"(\bclass\s++{WORD}(?:<[^\n{{}}()]{{1,200}})?)\s++(?>{_MODIFIER}\s++)*+constructor\b"
        ),
        lambda found: found[1].ljust(len(found[0])),
    ),
    (re.compile(rf"\n(?=[ \t]*+(?::(?!:)|where{_CONSTRAINT}|by\s))"), " "),
    # A guard in `when` becomes a second condition.
    (re.compile(r"(?<=[\w>?)])[ ]if(?=[ ](?>[^\n{}-]|-(?!>)){1,200}+->)"), " , "),
    (re.compile(r"\belse(?= , )"), "0   "),
    # A branch of `when` that starts with a sign is taken for the end of the line before.
    (re.compile(r"^([ \t]*+)[-+](?=[\w(])", re.MULTILINE), r"\1 "),
    (re.compile(r"(?<=[=(,])\s*+\[\s*+\]"), " 0"),
    (_LIKE_A_KEYWORD, lambda found: disguised(found[0])),
]
_TOP_LEVEL = re.compile(
    rf"""[][(){{}}]
    | ^ [ \t]*+ (?P<start> (?>{_MODIFIER}[ \t]++)*+
        (?:class|interface|object|typealias|fun|val|var)\b )""",
    re.VERBOSE | re.MULTILINE,
)


class Mended(NamedTuple):
    tree: SyntaxTree
    edited: EditedText  # the text of the tree
    unparsed: list[Span]  # the top-level declarations that are not in it
    is_mended: bool = True  # few files need it


def annotations_in(masked: MaskedText, code: str) -> list[Span]:
    """Each annotation and `context(…)`, with its arguments.

    The grammar may take an annotated class for an expression, and has no context parameters.
    """
    spans = []
    found = _ANNOTATION.search(code)
    while found:
        end = found.end()
        if code.startswith(("(", "["), end):
            after = min(masked.closing(end) + 1, len(code))
            if not _ARROW.match(code, after) or not found["name"]:  # `@Composable() -> Unit`
                end = after
        if found["name"] is not None or _AFTER_CONTEXT.match(code, end):
            spans.append(Span(found.start(), end))
        else:
            end = found.end()  # a call of a function of that name
        found = _ANNOTATION.search(code, end)
    return spans


def parsed(code: str) -> Mended:
    """The grammar is always given a last line end. Without one, it never returns from an `@`."""
    tree = SyntaxTree(f"{code}\n", _GRAMMAR)
    if not tree.root.has_error:
        return Mended(tree, EditedText(code), [], is_mended=False)
    edited = _mended(code)
    tree = SyntaxTree(edited.text, _GRAMMAR)
    if not tree.root.has_error:
        return Mended(tree, edited, [])
    unparsed = []
    for start, end in _declarations_in(code):
        if SyntaxTree(_mended(code[start:end]).text, _GRAMMAR).root.has_error:
            unparsed.append(Span(start, end))
    edited = _mended(blanked(code, unparsed))
    return Mended(SyntaxTree(edited.text, _GRAMMAR), edited, unparsed)


def _mended(code: str) -> EditedText:
    edited = EditedText(f"{code}\n")
    for pattern, replacement in _MENDS:
        edited = edited.substitute(pattern, replacement)
    return edited


def _declarations_in(code: str) -> list[tuple[int, int]]:
    """The text, cut before each line that starts a top-level declaration."""
    cuts = [0]
    depth = 0
    for found in _TOP_LEVEL.finditer(code):
        if found["start"]:
            if depth <= 0:
                cuts.append(found.start())
        elif found[0] in "([{":
            depth += 1
        else:
            depth -= 1
    return list(pairwise([*cuts, len(code)]))
