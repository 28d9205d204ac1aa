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

_WORD = re.compile(rf"(?<![\w'\"])(?<![\w)\]>\"?]\.)(?<![\w)]\?)(?P<path>{PATH})|{OPERATOR}")
_OPEN = re.compile(rf"open\s++(?P<type>type\s++)?(?P<path>{PATH})")
_ABBREVIATION = re.compile(rf"module{MODIFIERS}(?P<short>{NAME})\s*+=\s*+(?P<path>{PATH})")
_DECLARED = re.compile(rf"\w++{MODIFIERS}(?P<path>{PATH})(?P<extension>(?:<[^=>]*+>)?\s++with\b)?")
_BOUND = re.compile(rf"\b(?:as|use!?|for|and!)\s++(?:mutable\s++)?({NAME})")
# All that could be a pattern, for where the grammar cannot say.
_MAY_BIND = re.compile(r"(?:\b(?:let|fun|for|member|override|new|with)\b|\|)[^=\n-]*+")
_LABEL = re.compile(r"\s*+:(?![:>?=])")
_EQUALS = re.compile(r"\s*+=(?![=>])")
_BEFORE_TYPE = (":", ":>", ":?", ":?>", " of", " inherit", " interface")
_CASE_GOES_ON = re.compile(r"\s*+(?:of\b|\|(?!\}))")
_LOOK_BACK = 80


class Usage(NamedTuple):
    form: Form
    # An abbreviation's short name, or all the labels of a record with spaces between them.
    names: str = ""
    until: int = 0  # where an `open` or an abbreviation ends its effect
    arity: int = 0  # the number of type arguments that follow it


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
                key = (self._masked.at(span), usage)
                if key not in seen:
                    seen.add(key)
                    yield self._masked.written(span, usage)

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
        words = list(_WORD.finditer(self._code, item.start, item.end))
        local = self._local_names(item, words)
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
                    yield span, Usage("type", arity=arity_at(self._code, span.end))
            elif not word["path"]:
                yield span, Usage("operator")
            else:
                usage = self._usage(word, only_types)
                is_local = name.partition(".")[0] in local
                if usage and not (is_local and usage.form == "expression"):
                    yield span, usage._replace(arity=arity_at(self._code, span.end))

    def _usage(self, word: re.Match[str], only_types: bool) -> Usage | None:
        start, end = word.span()
        role = self._roles.by_offset.get(start)
        is_bare = "." not in word[0]
        before = self._code[max(start - _LOOK_BACK, 0) : start].rstrip()
        if self._outline.text[start] == ATTRIBUTE and before.endswith(("[<", ";")):
            return Usage("attribute")
        if role == "label" and is_bare:
            labels = self._roles.labels.get(start, ())
            names = [spelled(self._masked.source, label) for label in labels]
            return Usage("record", " ".join(names)) if names else None
        if role == "member" or (is_bare and _LABEL.match(self._code, end)):
            return None
        if role == "case":  # the grammar takes `type A = B` for a union
            is_abbreviation = before.endswith("=") and not _CASE_GOES_ON.match(self._code, end)
            return Usage("type") if is_abbreviation else None
        if only_types and (before.endswith("|") or _CASE_GOES_ON.match(self._code, end)):
            return None
        follows_sign = before.endswith(_BEFORE_TYPE) and not before.endswith("::")
        if only_types or role == "type" or follows_sign:
            return Usage("type")
        if is_bare and before.endswith(("(", ",", "{|", ";")) and _EQUALS.match(self._code, end):
            return None  # a named argument
        return Usage("expression")

    def _local_names(self, item: Item, words: list[re.Match[str]]) -> set[str]:
        """A name that is bound anywhere in an item counts as local in all of it."""
        local = set(_BOUND.findall(self._code, item.start, item.end))
        for word in words:
            role = self._roles.by_offset.get(word.start())
            if role == "member" and "." in word[0]:
                local.add(word[0].partition(".")[0])
            elif role == "bound" or (role == "pattern" and self._is_variable(word)):
                local.add(word[0])
        if bisect_left(self._damage, item.start) != bisect_left(self._damage, item.end + 1):
            for pattern in _MAY_BIND.findall(self._code, item.start, item.end):
                local.update(re.findall(r"(?<![\w'.])[a-z_][\w']*+", pattern))
        return local

    def _is_variable(self, pattern: re.Match[str]) -> bool:
        """A capitalised one is a union's case, unless it has a type or follows `let`."""
        if not pattern[0][0].isupper() or _LABEL.match(self._code, pattern.end()):
            return True
        return self._code.endswith(("let ", "mutable "), 0, pattern.start())
