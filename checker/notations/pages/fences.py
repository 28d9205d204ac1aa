"""Markdown's fenced blocks, with the directives of MyST that are written as one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.model.place import Place
from archline.checker.notations.pages.blocks import Block, directive_block
from archline.checker.notations.text.sketch import Line

_OPENING = re.compile(
    r"""
    (?P<margin>
        [\s>]*+                             # a fence may stand in a quotation,
        (?: (?: [-+*] | \d+[.)] ) \s+ )*    # or in a list item
    )
    (?P<fence> `{3,}+ (?= [^`]*$ ) | ~{3,} )
    (?P<info> .* )
    """,
    re.VERBOSE,
)
_LANGUAGE = re.compile(r"[\s{.]*(?:kroki-)?(?P<language>\w*)", re.IGNORECASE)
_DIRECTIVE = re.compile(r"\s*\{(?P<name>[\w-]+)\}(?P<argument>.*)")  # of MyST


class Fence(NamedTuple):
    info: str  # what follows the marks
    place: Place
    body: list[Line]

    @property
    def directive(self) -> str:
        """The name of the directive that it is, or else ""."""
        found = _DIRECTIVE.match(self.info)
        if found is None:
            return ""
        return found["name"]

    @property
    def language(self) -> str:
        found = _LANGUAGE.match(self.info)
        assert found  # each part of it may be empty
        return found["language"].lower()

    @property
    def is_for_kroki(self) -> bool:
        return self.info.lower().lstrip(" \t{.").startswith("kroki")

    def as_block(self) -> Block:
        directive = _DIRECTIVE.match(self.info)
        if directive is None:
            return Block(self.language, self.place, self.body)
        body = _without_options_in_yaml(self.body)
        return directive_block(self.language, directive["argument"], self.place, body)


def fences_and_prose(lines: list[Line]) -> tuple[list[Fence], list[Line]]:
    """The fences, and the page with one empty line for each."""
    fences = []
    prose = []
    remaining = iter(lines)
    for line in remaining:
        opening = _OPENING.match(line.text)
        if opening:
            fences.append(Fence(opening["info"], line.place, _take_body(opening, remaining)))
            prose.append(Line("", line.place))
        else:
            prose.append(line)
    return fences, prose


def _take_body(opening: re.Match[str], remaining: Iterator[Line]) -> list[Line]:
    """The lines before the closing fence, without the `>` of any quotation around the block."""
    quotation_depth = opening["margin"].count(">")
    quotation_marks = re.compile(rf"(?:\s*>){{0,{quotation_depth}}}")
    body = []
    for line in remaining:
        text = quotation_marks.sub("", line.text, count=1)
        if _closes(text.strip(), opening["fence"]):
            break
        body.append(Line(text, line.place))
    return body


def _closes(text: str, fence: str) -> bool:
    """Whether the text is the same fence, or a longer one."""
    return text.startswith(fence) and set(text) == set(fence)


def _without_options_in_yaml(body: list[Line]) -> list[Line]:
    """What follows the `---` … `---` at the start of a directive. Comments in there are kept."""
    rulers = [index for index, line in enumerate(body) if line.text.strip() == "---"]
    if len(rulers) < 2 or rulers[0] != 0:
        return body
    end = rulers[1]
    comments = [line for line in body[:end] if line.text.lstrip().startswith("%%")]
    return comments + body[end + 1 :]
