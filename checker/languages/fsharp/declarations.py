"""What an F# file declares."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.fsharp.arity import arity_at
from archline.checker.languages.fsharp.outline import (
    GAP,
    MODIFIERS,
    NAME,
    PATH,
    Container,
    Item,
    Outline,
    spelled,
)

Kind = Literal[
    "namespace",
    "module",
    "auto module",  # it has `[<AutoOpen>]`
    "type",  # a record, a union or an enum, whose bare name is no expression
    "class",  # any other type
    "value",  # or an operator
    "case",  # of a union
    "pattern",  # a case of an active pattern
    "field",
    "extension",  # a static member that is added to another type, named as `Type.Member`
    "opened by assembly",
]

OPERATOR = r"[!%&*+./<=>?@^|~$-][!%&*+./<=>?@^|~$:-]*+"

_VALUE = re.compile(
    rf"""(?x) \w++ {MODIFIERS}
    (?: \( \s*+ \| (?P<cases> [\w'][\w'|\s]*+ ) \)
      | \( \s*+ (?P<operator> {OPERATOR} ) \s*+ \)
      | (?! \( \s*+ [A-Z][\w']*+ \s*+ [\w(.] )  # `let (Case a) = …` declares no `Case`
        \(? \s*+ (?P<names> {NAME} (?> \s*+ , \s*+ {NAME} )*+ )
    )"""
)
_EXTERN = re.compile(rf"(?<![\w']){NAME}(?=\s*+\()")
_TYPE = re.compile(rf"\w++{MODIFIERS}(?:'{NAME}\s++|\('[^()]*+\)\s*+)?(?P<name>{PATH})")
# What follows a type's name, up to its definition.
_AFTER_NAME = re.compile(r"(?>\((?>[^()]|\([^()]*+\))*+\)|[^=w]|(?<=\w)w|w(?!ith\b))*+")
_DEFINITION = re.compile(rf"={MODIFIERS}")
_FIRST_CASE = re.compile(rf"\||{NAME}\s*+(?:of\b|\||=)")
_CASE = re.compile(rf"(?:\A|\|){GAP}*+({NAME})")
_FIELD = re.compile(rf"(?<![\w'])({NAME})\s*+:(?![:>?])")
_ANONYMOUS_RECORD = re.compile(r"\{\|[^{}]*+\|\}")
_FIRST_MEMBER = re.compile(r"\b(?:with|member|static|override|interface|abstract)\b")
_STATIC_MEMBER = re.compile(rf"\bstatic\s++(?:member|val)\b(?:\s++val\b)?{MODIFIERS}({NAME})")
_ASSEMBLY_OPEN = re.compile(r'\[<\s*+assembly\s*+:\s*+AutoOpen\s*+\(?\s*+("x*+")')


class Declaration(NamedTuple):
    kind: Kind
    container: str  # the full name of its namespace or module
    name: str
    start: int  # from where its own file can name it. A container's is where its items start
    is_private: bool = False
    members: str = ""  # those that can follow a type's name, with spaces between them
    labels: str = ""  # of a record, in the same way
    record: str = ""  # the name of a field's type
    arity: int | None = None  # of a type, if it is known
    end: int = 0  # of a container


def declarations_in(outline: Outline, code: str, source: str) -> list[Declaration]:
    reader = _Reader(outline.text, code, source)
    declarations = [reader.container(each) for each in outline.containers]
    first = outline.items[0]  # of those that `and` joins
    for item in outline.items:
        if item.keyword != "and":
            first = item
        declarations += reader.item(item, first)
    for found in _ASSEMBLY_OPEN.finditer(code):
        name = source[found.start(1) + 1 : found.end(1) - 1]
        declarations.append(Declaration("opened by assembly", "", name, 0))
    return declarations


class _Reader:
    def __init__(self, text: str, code: str, source: str) -> None:
        self._text = text  # without attributes
        self._code = code
        self._source = source

    def container(self, container: Container) -> Declaration:
        kind: Kind = "module"
        if container.is_namespace:
            kind = "namespace"
        elif self._has_attribute("AutoOpen", container.header):
            kind = "auto module"
        around, _, name = container.name.rpartition(".")
        start, end = container.span
        return Declaration(kind, around, name, start, container.is_private, end=end)

    def item(self, item: Item, first: Item) -> Iterator[Declaration]:
        """`first` is the item itself, or the one that an `and` goes on from."""
        start = item.container.span.start if item.container.is_recursive else first.start
        declared = Declaration("value", item.container.name, "", start)
        if first.keyword in ("let", "val"):
            yield from self._values(item, declared)
        elif first.keyword in ("type", "exception"):
            yield from self._type(item, declared)
        elif first.keyword == "extern":
            function = _EXTERN.search(self._text, item.keyword_at, item.end)
            if function:
                yield declared._replace(name=function[0])

    def _values(self, item: Item, declared: Declaration) -> Iterator[Declaration]:
        value = _VALUE.match(self._text, item.keyword_at, item.end)
        if value is None:
            return
        declared = declared._replace(is_private="private" in value["modifiers"])
        if value["operator"]:
            yield declared._replace(name=value["operator"])
            return
        if value["cases"]:
            declared = declared._replace(kind="pattern")
        names = Span(*value.span("cases" if value["cases"] else "names"))
        for name in self._names(re.compile(f"({NAME})"), names):
            if name != "_":
                yield declared._replace(name=name)

    def _type(self, item: Item, declared: Declaration) -> Iterator[Declaration]:
        header = _TYPE.match(self._text, item.keyword_at, item.end)
        if header is None:
            return
        name = spelled(self._source, Span(*header.span("name"))).rpartition(".")[2]
        declared = declared._replace(is_private="private" in header["modifiers"])
        members = self._names(_STATIC_MEMBER, Span(header.end(), item.end))
        after_name = _AFTER_NAME.match(self._text, header.end(), item.end)
        assert after_name, "it matches the empty text"
        if item.keyword != "exception" and self._text.startswith("with", after_name.end()):
            for member in members:
                yield declared._replace(kind="extension", name=f"{name}.{member}")
            return

        parts: list[Declaration] = []
        is_enum = False
        definition = _DEFINITION.match(self._text, after_name.end(), item.end)
        if definition and item.keyword != "exception":
            is_private = declared.is_private or "private" in definition["modifiers"]
            first_member = _FIRST_MEMBER.search(self._text, definition.end(), item.end)
            text = self._text[definition.end() : first_member.start() if first_member else item.end]
            part = declared._replace(is_private=is_private, record=name)
            parts += self._parts(text, definition.end(), part)
            is_enum = "=" in text

        yield declared._replace(
            kind="type" if parts else "class",
            name=name,
            arity=self._arity(header),
            members=" ".join(members + [part.name for part in parts]),
            labels=" ".join(part.name for part in parts if part.kind == "field"),
        )
        attributes = Span(item.start, header.start("name"))
        if not (is_enum or self._has_attribute("RequireQualifiedAccess", attributes)):
            yield from parts
        if self._has_attribute("AutoOpen", attributes):
            yield from (declared._replace(name=member) for member in members)

    def _arity(self, header: re.Match[str]) -> int | None:
        """In `type 'a Tree` and `type Tree <'a>` the parameters stand apart, uncounted."""
        is_apart = self._text.startswith(" <", header.end())
        if is_apart or "'" in self._text[header.start() : header.start("name")]:
            return None
        return arity_at(self._text, header.end())

    def _parts(self, text: str, start: int, declared: Declaration) -> Iterator[Declaration]:
        """A record's fields, or the cases of a union or an enum."""
        if text.startswith("{") and not text.startswith("{|"):
            text = _ANONYMOUS_RECORD.sub(lambda found: " " * len(found[0]), text)
            for label in self._names_in(_FIELD, text, start):
                yield declared._replace(kind="field", name=label)
        elif _FIRST_CASE.match(text):
            for case in self._names_in(_CASE, text, start):
                yield declared._replace(kind="case", name=case, record="")

    def _names(self, pattern: re.Pattern[str], span: Span) -> list[str]:
        return self._names_in(pattern, self._text[span.start : span.end], span.start)

    def _names_in(self, pattern: re.Pattern[str], text: str, offset: int) -> list[str]:
        """What the pattern's last group holds, as the source spells it."""
        names = []
        for found in pattern.finditer(text):
            start, end = found.span(pattern.groups)
            names.append(spelled(self._source, Span(offset + start, offset + end)))
        return names

    def _has_attribute(self, name: str, span: Span) -> bool:
        pattern = rf"(?:\[<|[;.])\s*+{name}(?:Attribute)?\s*+(?:\(\))?\s*+[;>]"
        return re.compile(pattern).search(self._code, *span) is not None
