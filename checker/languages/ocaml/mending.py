"""Masked text with only the code left that the compiler reads as OCaml. Offsets do not change."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import Span
from archline.checker.languages.inspector import blanked

_QUOTATION = r"\[%(?:expr|pat|type|stri?|sigi?)\b"
_SQUARE_BRACKET = re.compile(rf"(?P<quotation>{_QUOTATION})|(?P<code>\[%%?[eptmi]\b)|\[|\]")
_PART_MARK = re.compile(r"%\{|%\}|[{}]|<(?>->|[^<>{}])*+>|%%")


def without_quotations(text: str) -> str:
    """A preprocessor's `[%expr Foo.x]` is code that it writes, and no use of `Foo`."""
    if not re.search(_QUOTATION, text):
        return text
    quoted = []
    levels = [False]  # for each open bracket, whether what it holds is quoted
    start = 0
    for mark in _SQUARE_BRACKET.finditer(text):
        if levels[-1]:
            quoted.append(Span(start, mark.start()))
        start = mark.end()
        if mark[0] != "]":
            levels.append(bool(mark["quotation"]) or (levels[-1] and not mark["code"]))
        elif len(levels) > 1:
            levels.pop()
    return blanked(text, quoted)


def code_of_generator(text: str, suffix: str) -> str:
    """The header of an `.mll` or `.mly` file as it is, and each action as `;; (action)`."""
    pieces = []
    done = 0
    for (start, end), is_expression in _parts(text, suffix):
        code = text[start:end].replace("$", "_")
        gap = start - done
        pieces.append(";;".ljust(gap) if gap > 1 else " " * gap)
        if is_expression:
            pieces.append(f"({code[1:-1]})")
        else:
            pieces.append(code)
        done = end
    pieces.append(" " * (len(text) - done))
    return "".join(pieces)


def _parts(text: str, suffix: str) -> Iterator[tuple[Span, bool]]:
    """Each piece of code, and whether it is an expression, whose span takes in its brackets."""
    depth = 0
    start = 0
    separators = 0
    first = len(text) - len(text.lstrip())
    for mark in _PART_MARK.finditer(text):
        if mark[0].endswith("{"):
            if depth == 0:
                start = mark.end()
            depth += 1
        elif mark[0].endswith("}") and depth:
            depth -= 1
            if depth == 0 and (mark[0] == "%}" or start == first + 1):
                yield Span(start, mark.start()), False
            elif depth == 0:
                yield Span(start - 1, mark.end()), True
        elif depth == 0 and mark[0] == "%%":
            separators += 1
            if separators == 2:
                yield Span(mark.end(), len(text)), False
                return
        elif depth == 0 and suffix == ".mly" and mark[0].startswith("<"):
            yield Span(*mark.span()), True  # the type of a token or a rule
