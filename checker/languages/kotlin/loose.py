"""The names in code that the grammar is not given, read with no knowledge of its scopes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.jvm.kinds import ALIAS, FUNCTION, PROPERTY
from archline.checker.languages.jvm.overloads import ANY_PARAMETERS, ANY_RECEIVER
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.kotlin.lexer import NAME, WORD
from archline.checker.languages.support.names.declared_names import TYPE, Declaration

_NAME = re.compile(
    rf"""(?P<dot>\.\s*+)? (?<![\w`]) (?P<name>{NAME})
    (?P<label> \s*+ =(?!=) | :(?!:) | @ )?""",
    re.VERBOSE,
)
_DECLARED = re.compile(
    rf"""\b (?:val|var|fun|class|interface|object) \s++ (?P<name>{WORD}) (?![.<])
    | (?<![\w`]) (?P<parameter>[a-z]\w*+)
        (?= :(?!:) | \s++in\s | (?:,[ ]\w++){{0,4}} (?: \)?[ ]-> | \):(?!:) ) )""",
    re.VERBOSE,
)
_TYPE = re.compile(rf"\b(?P<keyword>class|interface|object|typealias)\s++(?P<name>{WORD})")
_CALLABLE = re.compile(
    rf"""\b (?P<keyword>fun|val|var) \b \s*+ (?:<[^\n(]{{1,200}}?>\s)?
    (?P<receiver> (?: (?![ ]by[ ]) [^\n(=:{{] ){{1,200}} \. )? (?P<name>{WORD})""",
    re.VERBOSE,
)
_KEYWORD = re.compile(r"\b(?:class|interface|object|typealias|fun(?!\s++interface\b)|val|var)\b")


class LooseName(NamedTuple):
    span: Span
    name: str  # with its dots, and no spaces
    is_member: bool = False
    is_top_level: bool = False  # or else it is in an annotation, in the scope of what follows


class LooseDeclaration(NamedTuple):
    declaration: Declaration  # with a name of one word
    modifiers: list[str]


def names_in(code: str, part: Span) -> Iterator[LooseName]:
    """All but those that anything in the part declares, and the names of arguments and labels."""
    declared = {found["name"] or found["parameter"] for found in _DECLARED.finditer(code, *part)}
    callables = {found.end(): found["name"] for found in _CALLABLE.finditer(code, *part)}
    declared.update(callables.values())
    for found in _NAME.finditer(code, *part):
        start, end = found.span("name")
        if end in callables and "." in found["name"]:  # of `fun Kiln.fire()`, only `Kiln` is used
            end = code.rindex(".", start, end)
        name = "".join(code[start:end].split())
        is_label = found["label"] and name[0].islower() and "." not in name
        if not is_label and name.partition(".")[0] not in declared:
            is_member = bool(found["dot"]) and code[found.start() - 1] != "."
            yield LooseName(Span(start, end), name, is_member)


def declaration_in(code: str, part: Span) -> LooseDeclaration | None:
    """What a top-level declaration declares, without its members or its parameters."""
    keyword = _KEYWORD.search(code, *part)
    if not keyword:
        return None
    modifiers = code[part.start : keyword.start()].split()
    found = _TYPE.match(code, keyword.start()) or _CALLABLE.match(code, keyword.start())
    if not found:
        return None
    name = plain_name(found["name"])
    if found["keyword"] == "typealias":
        return LooseDeclaration(Declaration(ALIAS, name), modifiers)
    if found.re is _TYPE:
        return LooseDeclaration(Declaration(TYPE, name), modifiers)
    receiver = ANY_RECEIVER if found["receiver"] else ""
    if found["keyword"] == "fun":
        return LooseDeclaration(Declaration(FUNCTION, name, receiver, ANY_PARAMETERS), modifiers)
    return LooseDeclaration(Declaration(PROPERTY, name, receiver), modifiers)
