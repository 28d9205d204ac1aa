"""What an R file loads, and the names that it uses and defines.

The kinds of its imports are:
- "file" and "file with chdir", from `source`; "box", a module; "include", from roxygen.
- "package", which is loaded; "attached", whose names then need no `::`; "own package", the same
  from `load_all()`; "qualified", as in `package::name`.
- "call", "value" and "class": a name that the file uses and does not define.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.r.calls import Calls
from archline.checker.languages.r.strings import RStrings
from archline.checker.languages.r.tokens import LEXER, Tokens
from archline.checker.languages.r.walk import Walk
from archline.checker.languages.support.loading.loads import Load, distinct

_ROXYGEN_TAG = re.compile(r"#+'[ \t]*@(?P<tag>include|import|importFrom)[ \t]")
_WORD = re.compile(r"[\w.][\w./-]*")
_GIVE_DATA = frozenset("c character data.frame list logical matrix new.env numeric".split())


class Declaration(NamedTuple):
    kind: Literal["name", "data", "class"]  # "data" is a name that is surely no function's
    name: str


_DEFINERS: dict[str, tuple[Literal["name", "class"], str]] = {  # with the argument for the name
    "assign": ("name", "x"),
    "delayedAssign": ("name", "x"),
    "setGeneric": ("name", "name"),
    "setClass": ("class", "Class"),
    "setClassUnion": ("class", "name"),
    "setRefClass": ("class", "Class"),
}


def parse(text: str, suffix: str) -> ParsedFile[Load, Declaration]:
    tokens = Tokens(LEXER.mask(text))
    walk = Walk(tokens)
    imports = [*_from_calls(tokens, walk), *_from_roxygen(tokens), *_from_uses(tokens, walk)]
    declarations = list(dict.fromkeys(_declarations(tokens, walk)))
    return ParsedFile(distinct(imports), declarations, tokens.masked.fault() or walk.fault)


def _from_calls(tokens: Tokens, walk: Walk) -> Iterator[WrittenImport[Load]]:
    calls = Calls(tokens, RStrings(tokens, walk.assignments))
    for call in walk.calls:
        for kind, value, span, is_entry in calls.references_in(call):
            is_deferred = call.is_deferred and kind not in ("call", "class")
            is_optional = call.is_guarded or value in calls.paths_tested
            start = span.start if is_entry else tokens.all[call.place].span.start
            load = Load(kind, value, is_deferred, is_optional)
            yield tokens.masked.written(span, load, statement=min(start, span.start))


def _from_roxygen(tokens: Tokens) -> Iterator[WrittenImport[Load]]:
    source = tokens.masked.source
    for comment in tokens.masked.comments:
        tag = _ROXYGEN_TAG.match(source, *comment)
        if tag is None:
            continue
        kind = "include" if tag["tag"] == "include" else "package"
        for word in _WORD.finditer(source, tag.end(), comment.end):
            yield tokens.masked.written(Span(*word.span()), Load(kind, word[0]))
            if tag["tag"] == "importFrom":
                break


def _from_uses(tokens: Tokens, walk: Walk) -> Iterator[WrittenImport[Load]]:
    for use, place in walk.uses.items():
        span = tokens.all[place].span
        load = Load("call" if use.is_called else "value", use.name)
        yield tokens.masked.written(span, load)


def _declarations(tokens: Tokens, walk: Walk) -> Iterator[Declaration]:
    for name, value in walk.definitions:
        if value and _is_data(tokens, value):
            yield Declaration("data", name)
        else:
            yield Declaration("name", name)
    for call in walk.calls:
        function = tokens.all[call.place].text
        if function in _DEFINERS and not call.is_deferred:
            kind, parameter = _DEFINERS[function]
            arguments = tokens.arguments(call.place + 1)
            is_elsewhere = function == "assign" and len(arguments) > 2  # into an environment
            defined = tokens.only(tokens.argument(call.place + 1, parameter), "string")
            if defined and not is_elsewhere:
                yield Declaration(kind, defined.text)


def _is_data(tokens: Tokens, value: int) -> bool:
    """A `NULL` may stand in for a function that is made when the package loads."""
    first = tokens.all[value]
    after = tokens.all[value + 1]
    if first.kind in ("string", "number"):
        return first.text != "NULL" and after.starts_line
    return first.text in _GIVE_DATA and after.kind == "("
