"""Finding the diagrams in HTML: elements of a class, and the shortcodes of site generators."""

import re
from collections.abc import Iterator

from archline.checker.notations.pages.blocks import Block, Finder, is_diagram_language, opts_in
from archline.checker.notations.pages.scanning import (
    Form,
    Source,
    Stretch,
    hiding_form,
    scan,
    take_until,
)
from archline.checker.notations.text.entities import with_entities_read
from archline.checker.notations.text.sketch import Line

_ATTRIBUTES = r"""(?> [^<>"']++ | "[^"]*+" | '[^']*+' )*+"""
_ELEMENT = re.compile(
    rf"< (?P<name> div|pre|code|figure|section|p|span ) (?P<attributes> \s {_ATTRIBUTES} ) >",
    re.IGNORECASE | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(?P<name>[^\s=]++)(?:\s*+=\s*+(?P<value>"[^"]*"|'[^']*'|\S*))?""")
_DIAGRAM_CLASS = re.compile(r"(?:lang(?:uage)?-)?(?P<language>mermaid|plantuml)")
# What Markdown's renderers and highlighters put around a block's text.
_WRAPPER = re.compile(rf"</? (?: div | pre | code | span | p ) \b {_ATTRIBUTES} >", re.VERBOSE)
# What tells a template engine or a formatter to leave that text alone.
_GUARD = re.compile(r"\{%-?\s*+(?:end)?(?:raw|verbatim)\s*+-?%\}|<!--[^<>]*+(?<=--)>")
_TEMPLATE_LITERAL = re.compile(r"(?P<before>\s*)\{`(?P<text>.*)`\}\s*", re.DOTALL)  # of MDX
# An image that is drawn already, or a template's blank for a diagram that lies elsewhere.
_NO_TEXT_OF_ITS_OWN = re.compile(r"\s*(?:[<{]|\$\{|@(?!start))")

_SHORTCODE = re.compile(
    r"""
    \{ (?: \{[<%] | %-? ) \s*+              # Hugo's, or a tag of Jekyll or Zola
    (?P<name> \w++ ) (?! [-/.]\w )
    (?P<arguments> [^{}]*? )
    (?: [>%]\}\} | %\} )
    """,
    re.VERBOSE,
)
_FILE_ARGUMENT = re.compile(r'\b(?:file|src)\s*=\s*"(?P<name>[^"]+)"')


def _take_element(opening: re.Match[str], source: Source) -> Stretch:
    language = _language_of(opening["attributes"])
    if language is None or opening[0].endswith("/>"):
        return Stretch(*opening.span())
    end = _end_of_content(opening)
    text = _without_wrappers(source.text[opening.end() : end])
    lines = []
    for line in source.lines_at(opening.end(), text):
        rows = with_entities_read(line.text).replace("\N{NO-BREAK SPACE}", " ").split("\n")
        lines += [Line(row, line.place) for row in rows]
    block = Block(language, source.place_at(opening.start()), lines)
    if _NO_TEXT_OF_ITS_OWN.match(text) and not opts_in(block):
        return Stretch(opening.start(), end)
    return Stretch(opening.start(), end, block)


def _language_of(attributes: str) -> str | None:
    """The language that one of an element's classes names."""
    for attribute in _ATTRIBUTE.finditer(attributes.lower()):
        if attribute["name"] not in ("class", "classname"):
            continue
        for name in (attribute["value"] or "").strip("\"'").split():
            found = _DIAGRAM_CLASS.fullmatch(name)
            if found:
                return found["language"]
    return None


def _end_of_content(opening: re.Match[str]) -> int:
    """Where the element is closed. A label may hold another element of its name."""
    tags = re.compile(rf"<(?P<slash>/?){opening['name']}(?=[\s>])", re.IGNORECASE)
    depth = 1
    for tag in tags.finditer(opening.string, opening.end()):
        if tag["slash"]:
            depth -= 1
        else:
            depth += 1
        if depth == 0:
            return tag.start()
    return len(opening.string)


def _without_wrappers(content: str) -> str:
    """The diagram's own text, on the same lines."""

    def line_ends(tag: re.Match[str]) -> str:
        return "\n" * tag[0].count("\n")

    content = _GUARD.sub(line_ends, content)
    if _WRAPPER.match(content.lstrip()):
        content = _WRAPPER.sub(line_ends, content)
    literal = _TEMPLATE_LITERAL.fullmatch(content)
    if literal:
        return literal["before"] + literal["text"]
    return content


def _take_shortcode(opening: re.Match[str], source: Source) -> Stretch:
    name = opening["name"].lower()
    if not is_diagram_language(name):
        return Stretch(*opening.span())
    file = _FILE_ARGUMENT.search(opening["arguments"])
    if file:
        block = Block(name, source.place_at(opening.start()), [], file_name=file["name"])
        return Stretch(opening.start(), opening.end(), block)
    if opening["arguments"].rstrip().endswith("/"):  # it closes itself
        return Stretch(*opening.span())
    closing = rf"\{{\{{[<%]\s*/\s*{name}\b|\{{%-?\s*end(?:{name})?\b"
    return take_until(closing, name, opening, source)


FORMS = (
    hiding_form(r"<!--", r".*? (?: --> | \Z )"),
    hiding_form(
        r"< (?P<name> script | style | textarea | xmp ) [\s>]", r".*? (?: </(?P=name) | \Z )"
    ),
    hiding_form(
        r"\{ (?: \{[<%] | %-? ) \s*+ (?P<name> highlight | comment ) \s",
        r".*? (?: \{ (?: \{[<%] \s*+ / \s*+ | %-? \s*+ end ) (?P=name) | \Z )",
    ),
    Form(_ELEMENT, _take_element),
    Form(_SHORTCODE, _take_shortcode),
)


def html_blocks(lines: list[Line]) -> Iterator[Block]:
    for stretch in scan(Source(lines), FORMS):
        if stretch.block:
            yield stretch.block


FINDER: Finder = html_blocks
