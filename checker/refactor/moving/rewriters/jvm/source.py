"""The package line, the imports and the other names of a Java or Kotlin file."""

import re
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Span
from archline.checker.languages.inspector import blanked
from archline.checker.languages.kotlin import lexer as kotlin
from archline.checker.languages.support.lexing import Atom, BlockComment, Lexer, LineComment, Quoted
from archline.checker.languages.support.names.dotted_names import last_word
from archline.checker.refactor.moving.rewriters.shared.dotted import Dotted, dotted_names_in, plain

JAVA_KEYWORDS = frozenset(
    """_ abstract assert boolean break byte case catch char class const continue default do double
    else enum extends false final finally float for goto if implements import instanceof int
    interface long native new null package private protected public return short static strictfp
    super switch synchronized this throw throws transient true try void volatile while""".split()
)
_KOTLIN_KEYWORDS = frozenset(
    """as break class continue do else false for fun if in interface is null object package return
    super this throw true try typealias typeof val var when while""".split()
)
_JAVA = Lexer(
    [
        LineComment("//"),
        BlockComment(r"/\*", r"\*/"),
        Quoted('"""', '"""', spans_lines=True),
        Quoted('"', '"'),
        Atom(r"'(?>\\.|[^'\\\n])++'"),
    ]
)
_WORD = r"`?[\w$]++`?"
_NAME = rf"{_WORD}(?>\s*+\.\s*+{_WORD})*+"
_END = r"(?:[ \t]*+;)?"
_PACKAGE = re.compile(rf"(?<![\w$.`])package\s++(?P<name>{_NAME}){_END}")
_IMPORT = re.compile(
    rf"""(?x) [\s;]*+ (?P<statement> import \s++ (?P<kind> (?: static | module ) \s++ (?!\.) )?
    (?P<name> {_NAME} ) (?P<star> \s*+ \. \s*+ \* )? (?: \s++ as \s++ (?P<alias> {_WORD} ) )?
    {_END} )"""
)
_FILE_ANNOTATIONS = re.compile(
    r"(?:\s*+@file\s*+:\s*+(?:\[[^]]*+\]|[\w.]++(?:\([^@]*?\)$)?))*", re.M
)


class Import(NamedTuple):
    name: Dotted  # without any `.*`
    statement: Span
    is_wildcard: bool
    is_static: bool
    alias: str

    @property
    def full_name(self) -> str:
        return ".".join(self.name.words)

    @property
    def word(self) -> str:
        """What it lets the file write."""
        return self.alias or last_word(self.full_name)


class Source:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.is_java = path.endswith(".java")
        if self.is_java:
            self.code = _JAVA.mask(text).text
        else:
            self.code = kotlin.plain_code(kotlin.LEXER.mask(text))
        self.package_line = _PACKAGE.search(self.code)

    @cached_property
    def header_start(self) -> int:
        """The end of the package line, or else of what must come before one."""
        found = self.package_line or _FILE_ANNOTATIONS.match(self.code)
        assert found, "a file may have no annotation"
        return found.end()

    @cached_property
    def imports(self) -> list[Import]:
        imports = []
        found = _IMPORT.match(self.code, self.header_start)
        while found:
            kind = (found["kind"] or "").strip()
            if kind != "module":
                [name] = dotted_names_in(self.code, *found.span("name"))
                statement = Span(*found.span("statement"))
                alias = plain(found["alias"] or "")
                imports.append(Import(name, statement, bool(found["star"]), bool(kind), alias))
            found = _IMPORT.match(self.code, found.end())
        return imports

    @cached_property
    def names(self) -> list[Dotted]:
        """Those outside the package line and the imports."""
        statements = [each.statement for each in self.imports]
        if self.package_line:
            statements.insert(0, Span(*self.package_line.span()))
        return dotted_names_in(blanked(self.code, statements), 0, len(self.code))

    @cached_property
    def words(self) -> dict[str, int]:
        """Where each word of those names first stands."""
        offsets: dict[str, int] = {}
        for name in self.names:
            for word, span in zip(name.words, name.spans, strict=True):
                offsets.setdefault(word, span.start)
        return offsets

    def spelled(self, name: str) -> str:
        """Kotlin wants backticks around a keyword."""
        if self.is_java:
            return name
        words = name.split(".")
        return ".".join(f"`{word}`" if word in _KOTLIN_KEYWORDS else word for word in words)

    def statement(self, keyword: str, name: str) -> str:
        end = ";" if self.is_java else ""
        return f"{keyword} {self.spelled(name)}{end}"
