"""The namespace lines, the `using`s and the other names of a C# file."""

import re
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Span
from archline.checker.languages.inspector import blanked
from archline.checker.languages.support.lexing import (
    Atom,
    BlockComment,
    Interpolation,
    Lexer,
    LineComment,
    Quoted,
)
from archline.checker.languages.support.names.dotted_names import qualified
from archline.checker.refactor.moving.rewriters.shared.dotted import Dotted, dotted_names_in, plain


def _quotes_of(opening: str) -> str:
    return opening.lstrip("$")


def _braces_of(opening: str) -> str:
    return rf"\{{{{{opening.count('$')}}}(?!\{{)"


_CODE = Interpolation(r"\{(?!\{)", "{}")
_LEXER = Lexer(
    [
        LineComment(r"//|^[ \t]*+#"),
        BlockComment(r"/\*", r"\*/"),
        Quoted(r'\${1,9}"{3,}+', _quotes_of, None, True, Interpolation(_braces_of, "{}")),
        Quoted(r'"{3,}+', _quotes_of, escape=None, spans_lines=True),
        Quoted(r'\$@"|@\$"', '"', escape=r'""|\{\{', spans_lines=True, code=_CODE),
        Quoted('@"', '"', escape='""', spans_lines=True),
        Quoted(r'\$"', '"', escape=r"\\.|\{\{", code=_CODE),
        Quoted('"', '"'),
        Atom(r"'(?>\\.|[^'\\\n])++'"),
    ]
)
_NAME = r"\w++(?>\s*+\.\s*+\w++)*+"
_NAMESPACE = re.compile(rf"(?<![\w@])namespace\s++(?P<name>{_NAME})\s*+(?P<end>[{{;])")
_USING = re.compile(
    rf"""(?x) (?<![\w@]) (?P<global> global \s++ )? using \s++ (?P<static> static \s++ )?
    (?: (?P<alias> \w++ ) \s*+ = \s*+ )? (?P<root> global \s*+ :: \s*+ )? (?P<name> {_NAME} )
    (?P<arguments> \s*+ < [^;=]*+ )? \s*+ ;"""
)
_CREF = re.compile(r'\bcref\s*+=\s*+"(?:[A-Z]:)?(?P<name>[^"\n]*+)"')
_TYPE_ARGUMENTS = re.compile(r"\s*+<[\w\s,.?:<>\[\]()]{0,999}")


class Namespace(NamedTuple):
    name: str  # in full
    span: Span  # of the name as it is written
    extent: range


class Using(NamedTuple):
    name: str  # as it is written
    span: Span
    statement: Span
    alias: str
    is_global: bool
    is_static: bool
    is_rooted: bool  # by `global::`


class Source:
    """The compiler checks the `cref`s of documentation, so `code` has those too."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.masked = _LEXER.mask(text)
        self.crefs = []
        characters = list(self.masked.text)
        for comment in self.masked.comments:
            if text.startswith(("///", "/**"), comment.start):
                for cref in _CREF.finditer(text, *comment):
                    start, end = cref.span("name")
                    self.crefs.append(Span(start, end))
                    name = cref["name"].replace("{", "<").replace("}", ">")
                    characters[start - 1 : end + 1] = f'"{name}"'
        self.code = "".join(characters)

    @cached_property
    def namespaces(self) -> list[Namespace]:
        namespaces: list[Namespace] = []
        for found in _NAMESPACE.finditer(self.masked.text):
            end = len(self.text)
            if found["end"] == "{":
                end = self.masked.closing(found.start("end"))
            name = qualified(_innermost(namespaces, found.start()), plain(found["name"]))
            namespaces.append(Namespace(name, Span(*found.span("name")), range(found.end(), end)))
        return namespaces

    def namespace_at(self, offset: int) -> str:
        return _innermost(self.namespaces, offset)

    @cached_property
    def usings(self) -> list[Using]:
        usings = []
        for found in _USING.finditer(self.masked.text):
            using = Using(
                name=plain(found["name"]),
                span=Span(*found.span("name")),
                statement=Span(*found.span()),
                alias=found["alias"] or "",
                is_global=bool(found["global"]),
                is_static=bool(found["static"]),
                is_rooted=bool(found["root"]),
            )
            usings.append(using)
        return usings

    @cached_property
    def names(self) -> list[Dotted]:
        """All but those of its namespace lines."""
        code = blanked(self.code, [each.span for each in self.namespaces])
        return dotted_names_in(code, 0, len(code))

    @cached_property
    def words(self) -> dict[str, int]:
        """Where each word first stands."""
        return {each[0]: each.start() for each in reversed(list(re.finditer(r"\w+", self.code)))}

    def symbols_of(self, name: Dotted) -> list[str]:
        """Its words as the reader spells them: the last has the number of its type arguments."""
        arguments = _TYPE_ARGUMENTS.match(self.code, name.spans[-1].end)
        depth = 0
        count = 1
        for character in arguments[0] if arguments else "":
            depth += (character in "<([") - (character in ">)]")
            if character == "," and depth == 1:
                count += 1
            if character == ">" and depth == 0:
                return [*name.words[:-1], f"{name.words[-1]}`{count}"]
        return name.words

    def is_rooted(self, name: Dotted) -> bool:
        return self.code.endswith("global::", 0, name.spans[0].start)


def _innermost(namespaces: list[Namespace], offset: int) -> str:
    around = [each.name for each in namespaces if offset in each.extent]
    return max(around, key=len, default="")
