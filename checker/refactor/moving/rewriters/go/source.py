"""The names that a Go file declares and mentions, as far as a lexer can tell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.go.lexer import MaskedSource

_CLAUSE = re.compile(r"\s*+package\s++(?P<name>\w++)")
_WORD = re.compile(
    r"""(?x) \d [\w.]*+  # a number may end with a dot
    | (?P<dots> \.++ \s*+ )? (?P<word> \w++ ) (?P<selects> (?= \s*+ \. \s*+ [^\W\d] ) )?"""
)
_TOKEN = re.compile(r"\w++|[^ \t\r]")
_BRACKET = re.compile(r"(?P<group>\b(?:const|var|type)\s*+\()|[][(){}]")

# For a file's outline.
_BRACKETED = "~"
_NAMES = r"\w++(?>\s*+,\s*+\w++)*+"
_DECLARATION = re.compile(
    rf"(?m)(?:^|;)[ \t]*+(?:const|var|type|func)\b\s*+(?:(?P<names>{_NAMES})|\((?P<group>[^)]++))"
)
_IN_GROUP = re.compile(rf"(?m)(?:^|;)[ \t]*+({_NAMES})")


class Mention(NamedTuple):
    span: Span
    is_qualifier: bool  # as `a` is in `a.B`


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.masked = MaskedSource(text).text
        clause = _CLAUSE.match(self.masked)
        self.package = clause["name"] if clause else ""
        self.package_span = Span(*clause.span("name")) if clause else Span(0, 0)

    def alias_of(self, written: WrittenImport[None]) -> str:
        """The name before an import's path. It is empty if the package's own name is taken."""
        quote = written.span.start - 1
        line_start = self.text.rfind("\n", 0, quote) + 1
        tokens = _TOKEN.findall(self.masked, line_start, quote)
        if not tokens or tokens[-1] in ("import", "(", ";"):
            return ""
        return str(tokens[-1])

    @cached_property
    def mentions(self) -> dict[str, list[Mention]]:
        """Each word after the package clause, less those that are selected from something."""
        mentions: dict[str, list[Mention]] = {}
        for found in _WORD.finditer(self.masked, self.package_span.end):
            if found["word"] and (found["dots"] or "").strip() != ".":
                mention = Mention(Span(*found.span("word")), found["selects"] is not None)
                mentions.setdefault(found["word"], []).append(mention)
        return mentions

    @cached_property
    def selected(self) -> set[str]:
        """The words that follow a dot."""
        return {found["word"] for found in _WORD.finditer(self.masked) if found["dots"]}

    @cached_property
    def declared(self) -> set[str]:
        """The names that it adds to its package."""
        names = set()
        for found in _DECLARATION.finditer(self._outline):
            lists = [found["names"]]
            if found["group"]:
                lists = _IN_GROUP.findall(found["group"])
            for listed in lists:
                names.update(re.findall(r"\w+", listed))
        return names - {"_"}

    @cached_property
    def _outline(self) -> str:
        """The code without what brackets hold. The round brackets of a `var (…)` stay open."""
        return "".join(_outline_pieces(self.masked))


def _outline_pieces(code: str) -> Iterator[str]:
    depth = 0
    done = 0
    for bracket in _BRACKET.finditer(code):
        if bracket["group"] and depth == 0:
            continue
        if depth == 0:
            yield code[done : bracket.start()]
        if bracket[0] not in ")]}":
            depth += 1
        elif depth == 0:
            yield ")"  # it closes a group
        else:
            depth -= 1
            if depth == 0:
                yield _BRACKETED
        done = bracket.end()
    yield code[done:]
