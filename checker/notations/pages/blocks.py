"""A block of a page that may be a diagram, and what finding one takes in any notation."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from archline.checker.model.place import Place
from archline.checker.notations.registry import NOTATIONS
from archline.checker.notations.text.sketch import Line
from archline.checker.notations.unread import UNREAD_BLOCKS

# A directive's option, as in `:caption: Parts`, and not PlantUML's `:user: --> [Web]`.
_OPTION = re.compile(r"\s*:(?P<name>[\w-]+):(?:\s+(?P<value>[^-.<\s].*)|\s*)$")
_OPT_IN = re.compile(r"(?:^|%%|')\s*archline\s*(?::|$)|archline\s+\w+=", re.IGNORECASE)
_COMMENT_LINE = re.compile(r"\s*+(?P<mark>%%|')\s*+archline\s*+:", re.IGNORECASE)


class Block(NamedTuple):
    language: str  # as the page names it, in lower case
    place: Place  # of the line that opens it
    lines: list[Line]
    file_name: str = ""  # as written, if it shows a file and has no text of its own
    is_plain_fence: bool = False  # a Markdown fence that is inside no other. These count first

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


Finder = Callable[[list[Line]], Iterable[Block]]  # gives the blocks among a page's lines, in order


def notation_of_language(language: str) -> str | None:
    """The notation of a block with that name, if archline reads it."""
    for name, notation in NOTATIONS.items():
        if language in notation.fences:
            return name
    return None


def is_diagram_language(language: str) -> bool:
    return language in UNREAD_BLOCKS or notation_of_language(language) is not None


def opts_in(block: Block) -> bool:
    """Whether it is in a notation that archline reads, and has an `archline:` comment."""
    if notation_of_language(block.language) is None:
        return False
    return any(_OPT_IN.search(line.text) for line in block.lines)


def stray_comments(lines: list[Line], opted_in: list[Block]) -> list[Block]:
    """An empty block for each run of `archline:` comments that is in none of those that opt in.

    Their author wants a diagram judged, so it is listed though its form is not known.
    """
    in_blocks = {line.place for block in opted_in for line in block.lines}
    blocks = []
    is_in_run = False
    for line in lines:
        comment = _COMMENT_LINE.match(line.text)
        if comment and not is_in_run and line.place not in in_blocks:
            language = "mermaid" if comment["mark"] == "%%" else "plantuml"
            blocks.append(Block(language, line.place, []))
        is_in_run = comment is not None
    return blocks


def indentation(text: str) -> int:
    expanded = text.expandtabs(4)
    return len(expanded) - len(expanded.lstrip())


def directive_block(name: str, argument: str, place: Place, body: list[Line]) -> Block:
    """What a directive of Sphinx shows, be it written in reStructuredText or in MyST."""
    options: dict[str, str] = {}
    content = deque(body)
    option_indentation = None
    while content and content[0].text.strip():
        text = content[0].text
        option = _OPTION.match(text)
        if option:
            options[option["name"]] = (option["value"] or "").strip()
            option_indentation = indentation(text)
        elif option_indentation is None or indentation(text) <= option_indentation:
            break  # a line that is indented further goes on with the option above
        content.popleft()

    words = argument.split()
    if name == "kroki":  # its arguments are the language, the image's format and a file
        languages = [word for word in words if is_diagram_language(word)]
        name = options.get("type") or "".join(languages[:1])
        argument = options.get("filename") or " ".join(word for word in words if "." in word)
    if any(line.text.strip() for line in content):
        return Block(name, place, list(content))
    return Block(name, place, [], file_name=argument.strip())
