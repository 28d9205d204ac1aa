"""Front matter, directives and comment lines, which Mermaid removes before it parses."""

import re
from collections.abc import Iterator

from archline.checker.notations.mermaid.cursor import never_closed
from archline.checker.notations.text.sketch import Line, Sketch

_DIRECTIVE = re.compile(r"%%\{\s*\w+\s*(?::|\}%%|$)|%%\{\s*$")
_HTML_TAG = re.compile(r"<\w[^<>]*>")
_HTML_ATTRIBUTE = re.compile(r'="([^"]*)"')


def statement_lines(lines: list[Line], sketch: Sketch) -> list[Line]:
    """The lines left to parse, of which there is at least one. Comments go to the sketch."""
    first = Line(lines[0].text.removeprefix("\ufeff"), lines[0].place)
    rest = iter([first, *lines[1:]])
    kept: list[Line] = []
    has_begun = False
    for line in rest:
        if not has_begun and line.text.strip() == "---":
            _skip_front_matter(line, rest, sketch)
            continue
        text, place = _without_directives(line, rest) if "%%{" in line.text else line
        if text.lstrip().startswith("%%"):
            sketch.comments.append(Line(text.lstrip().lstrip("%").strip(), place))
        else:
            has_begun = has_begun or bool(text.strip())
            kept.append(Line(_HTML_TAG.sub(_with_single_quotes, text), place))
    return kept or [Line("", first.place)]


def _skip_front_matter(opening: Line, rest: Iterator[Line], sketch: Sketch) -> None:
    for text, place in rest:
        if text.strip() == "---":
            return
        if text.lstrip().startswith("%%"):
            sketch.comments.append(Line(text.lstrip().lstrip("%").strip(), place))
    raise never_closed(opening.place, "the front matter", "---")


def _without_directives(line: Line, rest: Iterator[Line]) -> Line:
    """The line less each `%%{ … }%%`, which may run on over the lines that follow."""
    before_first = line.text[: line.text.index("%%{")]
    if before_first.lstrip().startswith("%%"):  # a directive that is commented out
        return line
    text, place = line
    pieces, at = [], 0
    while opening := _DIRECTIVE.search(text, at):
        pieces.append(text[at : opening.start()])
        at = opening.start()
        while (at := text.find("}%%", at)) < 0:
            following = next(rest, None)
            if following is None:
                raise never_closed(line.place, "the directive", "}%%")
            (text, place), at = following, 0
        at += len("}%%")
    return Line("".join(pieces) + text[at:], place)


def _with_single_quotes(tag: re.Match[str]) -> str:
    """The quotes of an HTML attribute do not end the label that they are in."""
    return _HTML_ATTRIBUTE.sub(r"='\1'", tag[0])
