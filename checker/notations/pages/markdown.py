"""Finding the diagrams in Markdown: fences first, and then other forms in the text between them."""

import re

from archline.checker.model.place import Place
from archline.checker.notations.pages import html
from archline.checker.notations.pages.blocks import (
    Block,
    Finder,
    indentation,
    is_diagram_language,
    opts_in,
)
from archline.checker.notations.pages.fences import Fence, fences_and_prose
from archline.checker.notations.pages.rst import LITERAL_DIRECTIVES, rst_blocks
from archline.checker.notations.pages.scanning import (
    Form,
    Source,
    Stretch,
    hiding_form,
    scan,
    take_until,
)
from archline.checker.notations.text.sketch import Line

# The directives whose content is Markdown too.
_CONTAINER = re.compile(
    r"""
    admonition | attention | caution | danger | error | hint | important | note | seealso | tip
    | warning | card | container | div | dropdown | figure | grid .* | margin | only | sidebar
    | tab .* | toggle | topic
    """,
    re.VERBOSE,
)
_DEEPEST_CONTAINER = 16

_QUOTATION_MARKS = re.compile(r"(?>\s*+>)++")
# A line below which indented text is nested, and not code: a list's item, an admonition, a tag.
_HOLDS_INDENTED_TEXT = re.compile(r"\s*(?:[-+*]\s|\d+[.)]\s|!!!|\?\?\?|===\s|[:<>{]|\[\^)")
_CODE_INDENTATION = 4

_COLON_FENCE = re.compile(r"^[ \t]*+(?P<fence>:{3,}+)(?P<info>.*)", re.MULTILINE)
_PYTHON_NAME = re.compile(r"\s*\w+\.")  # as in mkdocstrings' `::: dot.parser`
_UML_MARK = re.compile(r"^[ \t]*+::uml::.*", re.MULTILINE)  # of plantuml-markdown
_BARE_PLANTUML = re.compile(r"^[ \t]*+@startuml\b.*", re.MULTILINE)
_COMPONENT = re.compile(r"<Mermaid\s[^<>`]*+(?<=\{)`")  # MDX's <Mermaid chart={`…`} />


def markdown_blocks(lines: list[Line], depth: int = 0) -> list[Block]:
    """`depth` is the number of MyST directives that the lines lie in."""
    fences, prose = fences_and_prose(lines)
    blocks: list[Block] = []
    for fence in fences:
        blocks += _blocks_of_fence(fence, depth)

    source = Source(_without_quotation_marks(prose))
    hidden_lines = _indented_code(lines)
    for stretch in scan(source, _FORMS):
        if stretch.block:
            blocks.append(stretch.block)
        else:
            first = _line_number(source.place_at(stretch.start))
            last = _line_number(source.place_at(stretch.end))
            hidden_lines.update(range(first + 1, last))

    def is_shown(block: Block) -> bool:
        # A fence that opts in counts wherever it stands, since the numbers of others rest on it.
        return block.place.line not in hidden_lines or (block.is_plain_fence and opts_in(block))

    return sorted(filter(is_shown, blocks), key=lambda block: _line_number(block.place))


def _line_number(place: Place) -> int:
    return place.line or 0


def _blocks_of_fence(fence: Fence, depth: int) -> list[Block]:
    if fence.directive == "eval-rst":
        return list(rst_blocks(fence.body))
    if fence.directive == "raw":
        return list(html.html_blocks(fence.body))
    if _CONTAINER.fullmatch(fence.directive) and depth < _DEEPEST_CONTAINER:
        return markdown_blocks(fence.body, depth + 1)
    is_plain = depth == 0 and not fence.is_for_kroki
    return [fence.as_block()._replace(is_plain_fence=is_plain)]


def _without_quotation_marks(prose: list[Line]) -> list[Line]:
    """A quotation starts after an empty line. Any other `>` may be the end of a long tag."""
    lines = []
    may_be_quoted = True
    for line in prose:
        marks = _QUOTATION_MARKS.match(line.text)
        if marks and may_be_quoted:
            lines.append(Line(line.text[marks.end() :], line.place))
        else:
            lines.append(line)
            may_be_quoted = not line.text.strip()
    return lines


def _indented_code(lines: list[Line]) -> set[int]:
    """The numbers of the lines that are code by their indentation alone."""
    numbers: set[int] = set()
    written = [indentation(line.text) for line in lines if line.text.strip()]
    margin = min(written, default=0)
    is_nested = False
    is_code = False
    is_after_blank = True
    for line in lines:
        if not line.text.strip():
            is_after_blank = True
            continue
        depth = indentation(line.text) - margin
        is_code = depth >= _CODE_INDENTATION and not is_nested and (is_code or is_after_blank)
        if is_code:
            numbers.add(_line_number(line.place))
        elif _HOLDS_INDENTED_TEXT.match(line.text):
            is_nested = True
        elif depth == 0 and is_after_blank:
            is_nested = False
        is_after_blank = False
    return numbers


def _take_colon_fence(opening: re.Match[str], source: Source) -> Stretch:
    """`::: mermaid`, or MyST's `:::{mermaid}`. Any other holds Markdown, unless it is for code."""
    fence = Fence(opening["info"], source.place_at(opening.start()), [])
    is_diagram = is_diagram_language(fence.language) and not _PYTHON_NAME.match(fence.info)
    if not is_diagram and fence.directive not in LITERAL_DIRECTIVES:
        return Stretch(opening.start(), opening.end("fence"))
    stretch = take_until(rf"^[ \t]*+{opening['fence']}:*+[ \t]*+$", "", opening, source)
    if not is_diagram or stretch.block is None:
        return stretch._replace(block=None)
    body = stretch.block.lines[1:]  # the first is what is left of the opening line
    return stretch._replace(block=fence._replace(body=body).as_block())


def _take_uml_mark(opening: re.Match[str], source: Source) -> Stretch:
    return take_until("::end-uml::", "plantuml", opening, source)


def _take_bare_plantuml(opening: re.Match[str], source: Source) -> Stretch:
    return take_until("@enduml", "plantuml", opening, source)


def _take_component(opening: re.Match[str], source: Source) -> Stretch:
    return take_until(r"`\s*\}", "mermaid", opening, source)


_FORMS = (
    hiding_form(r"(?P<ticks> `++ )", r"[^\n]*? (?<!`) (?P=ticks) (?!`)"),  # a span of code
    hiding_form(r"\{/\*", r".*? (?: \*/\} | \Z )"),  # a comment of MDX
    hiding_form(r"\\<"),
    *html.FORMS,
    Form(_COLON_FENCE, _take_colon_fence),
    Form(_UML_MARK, _take_uml_mark),
    Form(_BARE_PLANTUML, _take_bare_plantuml),
    Form(_COMPONENT, _take_component),
)

FINDER: Finder = markdown_blocks
