"""Front matter, directives and comment lines, which Mermaid removes before it parses."""

import re
from collections.abc import Iterator

from archline.checker.notations.mermaid.cursor import never_closed
from archline.checker.notations.text.sketch import Line, Sketch

_FRONT_MATTER_FENCE = "---"
_DIRECTIVE_OPENER = "%%{"
_DIRECTIVE_CLOSER = "}%%"
_DIRECTIVE_START = re.compile(
    r"""
    %%\{ \s* \w+ \s* (?: : | \}%% | $ )     # `%%{init: …` or `%%{wrap}%%`
    | %%\{ \s* $                            # its name is on a later line
    """,
    re.VERBOSE,
)
_HTML_TAG = re.compile(r"<\w[^<>]*>")
_HTML_ATTRIBUTE = re.compile(r'="([^"]*)"')


def statement_lines(lines: list[Line], sketch: Sketch) -> list[Line]:
    """The lines left to parse, of which there is at least one. Comments go to the sketch."""
    first = Line(lines[0].text.removeprefix("\N{BYTE ORDER MARK}"), lines[0].place)
    remaining = iter([first, *lines[1:]])
    kept: list[Line] = []
    has_begun = False
    for line in remaining:
        if not has_begun and line.text.strip() == _FRONT_MATTER_FENCE:
            _skip_front_matter(line, remaining, sketch)
            continue
        line = _without_directives(line, remaining)
        if _is_comment(line.text):
            sketch.comments.append(_without_comment_mark(line))
            continue
        if line.text.strip():
            has_begun = True
        kept.append(Line(_HTML_TAG.sub(_with_single_quotes, line.text), line.place))
    return kept or [Line("", first.place)]


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith("%%")


def _without_comment_mark(line: Line) -> Line:
    return Line(line.text.lstrip().lstrip("%").strip(), line.place)


def _skip_front_matter(opening: Line, remaining: Iterator[Line], sketch: Sketch) -> None:
    for line in remaining:
        if line.text.strip() == _FRONT_MATTER_FENCE:
            return
        if _is_comment(line.text):
            sketch.comments.append(_without_comment_mark(line))
    raise never_closed(opening.place, "the front matter", _FRONT_MATTER_FENCE)


def _without_directives(first: Line, remaining: Iterator[Line]) -> Line:
    """The line without each `%%{ … }%%`, which may run on over the lines that follow."""
    before, opener, _ = first.text.partition(_DIRECTIVE_OPENER)
    if not opener or _is_comment(before):  # there is no directive, or it is commented out
        return first

    pieces = []
    line = first
    offset = 0
    while True:
        directive = _DIRECTIVE_START.search(line.text, offset)
        if directive is None:
            break
        pieces.append(line.text[offset : directive.start()])
        end = line.text.find(_DIRECTIVE_CLOSER, directive.start())
        if end < 0:
            line = _line_that_closes_directive(first, remaining)
            end = line.text.find(_DIRECTIVE_CLOSER)
        offset = end + len(_DIRECTIVE_CLOSER)
    pieces.append(line.text[offset:])
    return Line("".join(pieces), line.place)


def _line_that_closes_directive(opening: Line, remaining: Iterator[Line]) -> Line:
    for line in remaining:
        if _DIRECTIVE_CLOSER in line.text:
            return line
    raise never_closed(opening.place, "the directive", _DIRECTIVE_CLOSER)


def _with_single_quotes(tag: re.Match[str]) -> str:
    """The tag with `'` around its attributes, since a `"` would end the label that it is in."""
    return _HTML_ATTRIBUTE.sub(r"='\1'", tag[0])
