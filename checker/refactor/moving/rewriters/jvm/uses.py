"""The simple names in a file's code that may mean something of its package, or of a wildcard."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.jvm.kinds import FUNCTION
from archline.checker.refactor.moving.rewriters.jvm.plan import Owner, Plan
from archline.checker.refactor.moving.rewriters.shared.dotted import plain

_CALLED = re.compile(r"(?P<dot>\.\s*+|\bfun\s++)?\b(?P<word>\w++)(?=\s*+[({<])")
# What shows that Kotlin may call an operator function without naming it.
_OPERATORS = {
    r"\+": "plus plusAssign unaryPlus inc",
    r"-(?!>)": "minus minusAssign unaryMinus dec",
    r"\*": "times timesAssign",
    r"/": "div divAssign",
    r"%": "rem remAssign",
    r"\.\.": "rangeTo rangeUntil",
    r"!(?![=!])": "not",
    r"\[": "get set",
    r"\(": "invoke",
    r"\s[<>]=?\s": "compareTo",
    r"\bin\b": "contains iterator next hasNext",
    r"\bby\b": "getValue setValue provideDelegate",
    r"(?:\bva[lr]|\bfor\s*+\(|[{,])\s*+\(": " ".join(f"component{n}" for n in range(1, 10)),
}


class Use(NamedTuple):
    word: str
    form: str  # as the readers have it, or else "call", "member call" or "operator"
    offset: int


def uses_in(plan: Plan, path: str) -> Iterator[Use]:
    """The readers leave out what the file itself declares. In Kotlin, a call may pass that by."""
    for written in plan.move.before.parsed(path).imports:
        if written.detail.form in ("type", "expression", "member"):
            word, _, _ = plain(written.name).partition(".")
            yield Use(word, written.detail.form, written.span.start)
    source = plan.source(path)
    if source.is_java:
        return
    start = max([source.header_start, *(each.statement.end for each in source.imports)])
    for call in _CALLED.finditer(source.code, start):
        if not call["dot"]:
            yield Use(call["word"], "call", call.start())
        elif call["dot"].startswith("."):
            yield Use(call["word"], "member call", call.start())
    for sign, words in _OPERATORS.items():
        found = re.compile(sign).search(source.code, start)
        if found:
            yield from (Use(word, "operator", found.start()) for word in words.split())


def may_mean(plan: Plan, use: Use, owner: Owner) -> bool:
    declaration = owner.declaration
    if owner.is_type:
        return use.form in ("type", "expression")
    if use.form == "operator":
        pattern = rf"\boperator\b[^(={{]*\b{use.word}\s*+\(|\boperator\b.*\)\.{use.word}\s*+\("
        return bool(re.search(pattern, plan.source(owner.path).code))
    if use.form.endswith("call") and declaration.kind != FUNCTION:
        return False
    if use.form.startswith("member"):
        return bool(declaration.extends)
    return use.form != "type"
