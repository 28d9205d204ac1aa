"""Finding the diagrams in reStructuredText: the directives of Sphinx's extensions."""

import re
from collections.abc import Iterator

from archline.checker.notations.pages.blocks import (
    Block,
    Finder,
    directive_block,
    indentation,
    is_diagram_language,
)
from archline.checker.notations.pages.html import html_blocks
from archline.checker.notations.text.sketch import Line

_MARGIN = re.compile(r"\s*+(?>(?:[-+*•]|\(?(?:\d+|[a-z#])[.)])\s++)*+")  # with a list's marks
_DIRECTIVE = re.compile(
    r"""
    \.\. \s++ (?: \| [^|]++ \| \s++ )?      # it may define a substitution
    (?P<name> \w++ (?> [-.:+] \w++ )*+ ) [ ]? ::
    (?P<argument> \s .* | $ )
    """,
    re.VERBOSE,
)
_COMMENT = re.compile(r"\.\.(?:\s++(?![\[_])|$)")  # and neither a footnote nor a target

# The directives whose content is shown as it is.
LITERAL_DIRECTIVES = frozenset(
    "code code-block code-cell code-tab doctest math parsed-literal raw sourcecode testcode".split()
)


def rst_blocks(lines: list[Line]) -> Iterator[Block]:
    """The content of any other directive is walked through, since it may hold a diagram."""
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        text = _MARGIN.sub("", line.text, count=1)
        column = len(line.text.removesuffix(text).expandtabs(4))
        directive = _DIRECTIVE.match(text)
        if directive is None:
            if _hides_what_is_indented(text.rstrip(), lines[index : index + 1]):
                index = _end_of_indented(lines, index, column)
            continue

        name = directive["name"].lower()
        if name == "graph":  # too common a word to be a language's name in other pages
            name = "graphviz"
        is_diagram = name == "kroki" or is_diagram_language(name)
        if not is_diagram and name not in LITERAL_DIRECTIVES:
            continue
        end = _end_of_indented(lines, index, column)
        if is_diagram:
            yield directive_block(name, directive["argument"], line.place, lines[index:end])
        elif name == "raw" and "html" in directive["argument"].split():
            yield from html_blocks(lines[index:end])
        index = end


def _hides_what_is_indented(text: str, next_lines: list[Line]) -> bool:
    """Whether the line starts a comment, or ends a paragraph that a literal block follows."""
    is_before_blank = not any(line.text.strip() for line in next_lines)
    if text == ".." and is_before_blank:  # an empty comment, which only ends what is above it
        return False
    if _COMMENT.match(text):
        return True
    return text.endswith("::") and is_before_blank


def _end_of_indented(lines: list[Line], start: int, column: int) -> int:
    """The index of the first line from `start` on that is not indented past the column."""
    for index in range(start, len(lines)):
        text = lines[index].text
        if text.strip() and indentation(text) <= column:
            return index
    return len(lines)


FINDER: Finder = rst_blocks
