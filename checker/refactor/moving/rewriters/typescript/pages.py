"""The imports of MDX and HTML, which the scan does not read."""

import re
from collections.abc import Iterator, Sequence

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.support.lines import Lines
from archline.checker.languages.typescript.forms import Written
from archline.checker.languages.typescript.reading.imports import parse

HTML_SUFFIXES = (".html", ".htm")
PAGE_SUFFIXES = (".mdx", *HTML_SUFFIXES)

_IN_MDX = re.compile(
    r"""(?mx)
      ^ [ \t]*+ (?P<fence> `{3,}+ (?! .*` ) | ~{3,}+ ) (?s: .*? ) (?: ^ [ \t]*+ (?P=fence) | \Z )
    | ^ (?P<code> (?: import | export ) \b .*+ (?> \n [ \t]*+ \S .*+ )*+ )  # up to an empty line
    """
)
_IN_HTML = re.compile(
    r"""(?isx)
      <!-- .*? (?: --> | \Z )
    | <script \b (?P<attributes> [^<>]*+ ) > (?P<code> .*? ) (?: </script | \Z )
    """
)
_SOURCE = re.compile(r"""(?i)\ssrc\s*+=\s*+["']?(?P<name>[^\s"']++)""")


def imports_of_page(path: str, text: str) -> Iterator[Written]:
    lines = Lines(text)
    is_html = path.endswith(HTML_SUFFIXES)
    pattern = _IN_HTML if is_html else _IN_MDX
    for found in pattern.finditer(text):
        if found["code"] is None:
            continue
        source = is_html and _SOURCE.search(text, *found.span("attributes"))
        if source:
            span = Span(*source.span("name"))
            yield WrittenImport(lines.line_at(span.start), source["name"], span, "url")
        elif "import" in found["code"] or "from" in found["code"]:
            start = found.start("code")
            for written in _imports_in(found["code"]):
                span = Span(start + written.span.start, start + written.span.end)
                yield written._replace(line=lines.line_at(span.start), span=span)


def _imports_in(code: str) -> Sequence[Written]:
    """A script too long to read is a bundle. Any old name in it is listed among the mentions."""
    try:
        return parse(code, ".jsx").imports
    except LimitExceeded:
        return ()
