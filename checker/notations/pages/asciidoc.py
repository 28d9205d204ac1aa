"""Finding the diagrams in AsciiDoc, as asciidoctor-diagram and Kroki do."""

import re
from collections.abc import Iterator
from itertools import takewhile

from archline.checker.model.place import Place
from archline.checker.notations.pages.blocks import (
    Block,
    Finder,
    is_diagram_language,
    notation_of_language,
)
from archline.checker.notations.pages.html import html_blocks
from archline.checker.notations.text.sketch import Line

_ATTRIBUTE_LIST = re.compile(
    r"""
    (?= .*+ (?<= \] ) )                         # or each cell of a long row would be tried
    (?: (?: .*\s )? [\d.+*<^>]* a\| \s*+ )?     # it may start a cell of a table
    \[ (?P<attributes> [\w"'.\#%,{] .* | ) \]
    """,
    re.VERBOSE,
)
_NAME = re.compile(r"""\s*["']?(?P<name>[\w-]++)(?!\s*=)""")  # without `#id`, `.role` or `%option`
# What may stand between a block and its attributes: nothing, a title, an anchor, a comment, a
# document's attribute or a condition.
_BEFORE_A_BLOCK = re.compile(
    r"|\.\.?[^\s.].*|\[\[.*\]\]|//(?!/).*|:!?[\w-]+!?:(?:\s.*)?|(?:ifn?def|ifeval|endif)::.*\]"
)
_DELIMITER = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|--|```(?P<language>[^`]*)")
_COMPOUND_DELIMITER = re.compile(r"={4,}|\*{4,}|_{4,}|[|!,:]={3,}")
_MACRO = re.compile(r"(?P<name>\w+)::(?P<target>\S[^\[]*)\[.*\]")
_INCLUDE = re.compile(r"include::(?P<target>[^\[]+)\[(?P<attributes>.*)\]\s*")

# The styles under which an open block or a paragraph is not read as AsciiDoc.
_VERBATIM_STYLES = ("comment", "listing", "literal", "pass", "source", "verse")


class _Walk:
    """One pass over a page. It keeps the style that the next block has been given."""

    def __init__(self, lines: list[Line]) -> None:
        self._remaining = iter(lines)
        self._style = ""
        self._style_place: Place | None = None
        self._paragraph: list[str] = []  # the lines so far, if it is inside one

    def blocks(self) -> Iterator[Block]:
        for line in self._remaining:
            text = line.text.rstrip()
            attribute_list = _ATTRIBUTE_LIST.fullmatch(text)
            if attribute_list:
                self._take_style(attribute_list["attributes"], line.place)
                self._paragraph = []
            elif _BEFORE_A_BLOCK.fullmatch(text) or self._underlines_title(text):
                self._paragraph = []
            elif text.startswith("////") and _DELIMITER.fullmatch(text):
                self._lines_until(text)  # a comment, past which the style still waits
            else:
                yield from self._content(line, text)
                self._style = ""
                self._style_place = None

    def _take_style(self, attributes: str, place: Place) -> None:
        first, _, others = attributes.partition(",")
        style = _name_in(first)
        if style in ("source", "") and _name_in(others) == "mermaid":
            style = "mermaid"  # GitHub and GitLab draw it. Any other source is only shown
        if style:
            self._style = style
            self._style_place = place

    def _underlines_title(self, text: str) -> bool:
        """Whether it is the second line of a section's title, and so opens no block."""
        if len(self._paragraph) != 1 or set(text) not in ({"-"}, {"+"}):
            return False
        [title] = self._paragraph
        return title[0].isalnum() and abs(len(title) - len(text)) < 2

    def _content(self, line: Line, text: str) -> Iterator[Block]:
        """The blocks in what starts at this line."""
        style = self._style
        place = self._style_place or line.place
        is_verbatim = style in _VERBATIM_STYLES or is_diagram_language(style)
        paragraph = self._paragraph
        self._paragraph = []
        if _COMPOUND_DELIMITER.fullmatch(text) or (text == "--" and not is_verbatim):
            return  # what it holds is AsciiDoc too

        delimiter = _DELIMITER.fullmatch(text)
        macro = _MACRO.fullmatch(text)
        if delimiter and text.startswith("```"):
            body = self._lines_until("```")
            if _name_in(delimiter["language"]) == "mermaid":
                style = "mermaid"
        elif delimiter:
            body = self._lines_until(text)
        elif macro and is_diagram_language(macro["name"]):
            yield Block(macro["name"], line.place, [], file_name=macro["target"])
            return
        elif is_verbatim:
            body = [line, *takewhile(_is_in_paragraph, self._remaining)]
        else:
            self._paragraph = [*paragraph[:1], text]  # two lines tell that it is no title
            return

        if is_diagram_language(style):
            yield _diagram_block(style, place, body)
        elif style == "pass" or text.startswith("++++"):
            yield from html_blocks(body)

    def _lines_until(self, closing: str) -> list[Line]:
        return list(takewhile(lambda line: line.text.rstrip() != closing, self._remaining))


def _name_in(attribute: str) -> str:
    """A positional attribute's value, in lower case. It is "" for one with a name."""
    found = _NAME.match(attribute)
    if found is None:
        return ""
    return found["name"].lower()


def _is_in_paragraph(line: Line) -> bool:
    text = line.text.rstrip()
    return text.lstrip() not in ("", "+") and not _COMPOUND_DELIMITER.fullmatch(text)


def _diagram_block(language: str, place: Place, body: list[Line]) -> Block:
    written = [line.text for line in body if line.text.strip()]
    if len(written) == 1:
        include = _INCLUDE.fullmatch(written[0])
        if include:
            return Block(language, place, [], file_name=include["target"])
    if notation_of_language(language) == "plantuml":
        body = list(map(_with_plantuml_include, body))
    return Block(language, place, body)


def _with_plantuml_include(line: Line) -> Line:
    """`!include a.puml` for `include::a.puml[]`. One that needs more of AsciiDoc stays unread."""
    include = _INCLUDE.fullmatch(line.text)
    if include is None or include["attributes"] or re.search(r"[{$]", include["target"]):
        return line
    return Line(f"!include {include['target']}", line.place)


def asciidoc_blocks(lines: list[Line]) -> Iterator[Block]:
    return _Walk(lines).blocks()


FINDER: Finder = asciidoc_blocks
