"""The names that an F# file uses, less those that are local to a function."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.fsharp.arity import arity_at
from archline.checker.languages.fsharp.declarations import OPERATOR
from archline.checker.languages.fsharp.outline import (
    ATTRIBUTE,
    MODIFIERS,
    NAME,
    PATH,
    Item,
    Outline,
    spelled,
)
from archline.checker.languages.fsharp.roles import Roles
from archline.checker.languages.fsharp.standard import KEYWORDS, OPERATORS
from archline.checker.languages.support.masked import MaskedText

Form = Literal[
    "open",
    "open type",
    "abbreviation",  # `module Short = A.Long`
    "type",
    "attribute",
    "expression",  # or a pattern
    "operator",
    "record",  # its first label
    "load",
    "reference",  # `#r`
    "include",  # `#I`
]

_WORD = re.compile(
    rf"""(?x) (?P<member> (?<![.\d]) \. \s*+ {PATH} )  # of a value, as in `f().A`
    | (?<![\w'"]) (?<![\w>?]\.) (?<![\w)]\?) (?<![\s(<,:]\^)  # not `f<a>.B`, `a?B` or `^T`
      (?P<path> {NAME} (?> \s*+ \. {NAME} )*+ )
    | {OPERATOR}
    """
)
_OPEN = re.compile(rf"open\s++(?P<type>type\s++)?(?P<path>{PATH})")
_ABBREVIATION = re.compile(rf"module{MODIFIERS}(?P<short>{NAME})\s*+=\s*+(?P<path>{PATH})")
_DECLARED = re.compile(rf"\w++{MODIFIERS}(?P<path>{PATH})(?P<extension>(?:<[^=>]*+>)?\s++with\b)?")
_BOUND = re.compile(rf"\b(?:as|use!?|for|and!)\s++(?:mutable\s++)?({NAME})")
_BOUND_OPERATOR = re.compile(rf"\b(?:let|inline|member)\s++\(\s*+({OPERATOR})\s*+\)")
# All that could be a pattern, for where the grammar cannot say.
_MAY_BIND = re.compile(r"(?:\b(?:let|fun|for|member|override|new|with)\b|\|)[^=\n-]*+")
_LABEL = re.compile(r"\s*+:(?![:>?=])")
_EQUALS = re.compile(r"\s*+=(?![=>])")
_BEFORE_TYPE = (":", ":>", ":?", ":?>", " of", " inherit", " interface")
_CASE_GOES_ON = re.compile(r"\s*+(?:of\b|\|(?!\}))")
_BEFORE_NAMED_ARGUMENT = ("(", ",", "?", "{|", ";")
_ANNOTATED_RECORD = re.compile(rf":\s*+{PATH}\s*+=\s*+\{{\Z")
_ANGLE_BRACKET = re.compile(r"\s*+<")
_SPACE = re.compile(r"\s")
_LOOK_BACK = 80


class Usage(NamedTuple):
    form: Form
    # An abbreviation's short name, or all the labels of a record with spaces between them.
    names: str = ""
    until: int = 0  # where an `open` or an abbreviation ends its effect
    arity: int | None = None  # the number of its type arguments, if that is known
    may_be_pattern: bool = False


Use = WrittenImport[Usage]


class UseFinder:
    def __init__(self, masked: MaskedText, code: str, outline: Outline, roles: Roles) -> None:
        self._masked = masked
        self._code = code
        self._outline = outline
        self._roles = roles
        self._damage = sorted(offset for span in roles.damaged for offset in span)

    def uses(self, *, only_types: bool) -> Iterator[Use]:
        """The first use of each name in each scope. `only_types` is for a signature file."""
        seen: set[tuple[str, Usage]] = set()
        container = None
        for item in self._outline.items:
            if item.keyword in ("open", "module"):
                seen = set()
                opened = list(self._opened(item))
                yield from opened
                if opened:  # code that starts with a bracket or a string may follow
                    item = replace(item, start=opened[-1].span.end)
            if item.container is not container:
                container = item.container
                seen = set()
            for span, usage in self._names_in(item, only_types):
                name = self._name_at(span)
                if (name, usage) not in seen:
                    seen.add((name, usage))
                    yield self._masked.written(span, usage)._replace(name=name)

    def _name_at(self, span: Span) -> str:
        """A name that goes on in the next line is given without what stands between its parts."""
        if not _SPACE.search(self._code, *span):
            return self._masked.at(span)
        parts = re.compile(NAME).finditer(self._code, *span)
        return ".".join(self._masked.at(Span(*part.span())) for part in parts)

    def _opened(self, item: Item) -> Iterator[Use]:
        until = item.container.span.end
        text = self._outline.text
        for found in _OPEN.finditer(text, item.keyword_at, item.end):
            usage = Usage("open type" if found["type"] else "open", until=until)
            yield self._masked.written(Span(*found.span("path")), usage, statement=found.start())
        abbreviation = _ABBREVIATION.match(text, item.keyword_at, item.end)
        if abbreviation:
            short = spelled(self._masked.source, Span(*abbreviation.span("short")))
            path = Span(*abbreviation.span("path"))
            usage = Usage("abbreviation", short, until)
            yield self._masked.written(path, usage, statement=item.keyword_at)

    def _names_in(self, item: Item, only_types: bool) -> Iterator[tuple[Span, Usage]]:
        found = _WORD.finditer(self._code, item.start, item.end)
        words = [word for word in found if not word["member"]]
        local = self._local_names(item, words)
        is_damaged = self._is_damaged(item)
        declared = None
        if item.keyword in ("header", "type", "and", "exception", "let", "val"):
            declared = _DECLARED.match(self._outline.text, item.keyword_at, item.end)
        for word in words:
            name = word[0]
            if name in KEYWORDS or name in OPERATORS:
                continue
            span = Span(*word.span())
            if declared and span.start == declared.start("path"):
                if declared["extension"]:
                    yield span, Usage("type", arity=self._arity(word))
            elif not word["path"]:
                if name not in local:
                    yield span, Usage("operator")
            else:
                usage = self._usage(word, only_types)
                is_local = self._name_at(span).partition(".")[0] in local
                if usage and not (is_local and usage.form == "expression"):
                    usage = usage._replace(arity=self._arity(word))
                    yield span, usage._replace(may_be_pattern=is_damaged or self._is_pattern(word))

    def _role(self, word: re.Match[str]) -> str | None:
        return self._roles.by_offset.get(word.start())

    def _is_pattern(self, word: re.Match[str]) -> bool:
        """Or an active pattern that is passed on as the function `(|Even|_|)`."""
        return self._role(word) == "pattern" or self._code.endswith("(|", 0, word.start())

    def _arity(self, word: re.Match[str]) -> int | None:
        """Type arguments can be inferred in an expression, and can stand before a type's name."""
        if _ANGLE_BRACKET.match(self._code, word.end()):
            return arity_at(self._code, word.end()) or None
        return 0 if self._role(word) == "type" else None

    def _is_damaged(self, item: Item) -> bool:
        return bisect_left(self._damage, item.start) != bisect_left(self._damage, item.end + 1)

    def _usage(self, word: re.Match[str], only_types: bool) -> Usage | None:
        start, end = word.span()
        role = self._role(word)
        is_bare = "." not in word[0]
        before = self._code[max(start - _LOOK_BACK, 0) : start].rstrip()
        if self._outline.text[start] == ATTRIBUTE and before.endswith(("[<", ";")):
            return Usage("attribute")
        if role == "label" and is_bare:
            labels = self._roles.labels.get(start, ())
            names = [spelled(self._masked.source, label) for label in labels]
            if not names or _ANNOTATED_RECORD.search(before):
                return None
            return Usage("record", " ".join(names))
        if role == "member" or (is_bare and _LABEL.match(self._code, end)):
            return None
        if role == "case":  # the grammar takes `type A = B` for a union
            is_abbreviation = before.endswith("=") and not _CASE_GOES_ON.match(self._code, end)
            return Usage("type") if is_abbreviation else None
        if only_types and (before.endswith("|") or _CASE_GOES_ON.match(self._code, end)):
            return None
        follows_sign = before.endswith(_BEFORE_TYPE) and not before.endswith("::")
        if only_types or role in ("type", "postfix_type") or follows_sign:
            return Usage("type")
        if is_bare and before.endswith(_BEFORE_NAMED_ARGUMENT) and _EQUALS.match(self._code, end):
            return None
        return Usage("expression")

    def _local_names(self, item: Item, words: list[re.Match[str]]) -> set[str]:
        """A name that is bound anywhere in an item counts as local in all of it."""
        local = set(_BOUND.findall(self._code, item.start, item.end))
        local.update(_BOUND_OPERATOR.findall(self._code, item.start, item.end))
        for word in words:
            role = self._role(word)
            if role == "member" and "." in word[0]:
                local.add(word[0].partition(".")[0])
            elif role == "bound" or (role == "pattern" and self._is_variable(word)):
                local.add(self._masked.at(Span(*word.span())))
        if self._is_damaged(item):
            for pattern in _MAY_BIND.findall(self._code, item.start, item.end):
                local.update(re.findall(r"(?<![\w'.])[a-z_][\w']*+", pattern))
        return local

    def _is_variable(self, pattern: re.Match[str]) -> bool:
        """A capitalised one is a union's case, unless it has a type or follows `let`."""
        if not pattern[0][0].isupper() or _LABEL.match(self._code, pattern.end()):
            return True
        return self._code.endswith(("let ", "mutable "), 0, pattern.start())
