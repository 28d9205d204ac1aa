"""The namespaces and modules of a file and the items in them, as its indentation shows them.

Indentation is a part of F#'s syntax, so this holds also where the grammar fails.
"""

import re
from dataclasses import dataclass, field

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.api import Span
from archline.checker.languages.support.names.name_limits import TOO_LONG, is_too_long

ATTRIBUTE = "\x01"  # stands for each character of `[<…>]`
NAME = r"[^\W\d][\w']*+"
PATH = rf"{NAME}(?>\.{NAME})*+"
GAP = rf"[\s{ATTRIBUTE}]"
MODIFIERS = rf"(?P<modifiers>(?>{GAP}++|(?:rec|private|internal|public|inline|mutable)\b)*+)"
IMPLICIT = "?"  # stands for the module that a file with no header is, which has the file's name

_ATTRIBUTE = re.compile(r"\[<(?>[^>\[]|>(?!\])|\[(?!<))*+>\]")
# It matches with no word too, so that a run of attributes is not searched again from each line.
_LINE_START = re.compile(rf"(?m)^[ \t]*+(?P<first>(?>{ATTRIBUTE}++\s*+)*+)(?P<word>\w++|\(|\Z)?")
_HEADER = re.compile(rf"\w++{MODIFIERS}(?P<name>{PATH})(?P<equals>\s*+=(?:\s*+begin\b)?)?")
_ABBREVIATED = re.compile(rf"\s*+(?!(?:begin|end|do)\b){PATH}[ \t]*+(?:\n|;|\Z)")
_TYPE_AFTER_AND = re.compile(rf"{MODIFIERS}[A-Z]")
_NEVER_INSIDE_AN_ITEM = ("namespace", "module", "open", "type", "exception")
_GO_ON_WITH_AN_ITEM = ("with", "end", "member", "static", "then", "else", "elif")
_NOWHERE = Span(0, 0)


@dataclass
class Container:
    """A namespace or a module."""

    name: str  # in full
    is_namespace: bool
    span: Span
    column: int  # of its header, or -1 if its items need no indent
    header: Span = _NOWHERE  # with its attributes
    is_private: bool = False
    is_recursive: bool = False
    item_column: int = 0  # of its latest item


@dataclass
class Item:
    """A declaration in a container, or any other code there."""

    keyword: str
    container: Container
    start: int  # of its attributes
    keyword_at: int
    end: int


@dataclass
class Outline:
    text: str  # with the attributes filled in
    containers: list[Container] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)


def outline_of(code: str, source: str) -> Outline:
    text = _ATTRIBUTE.sub(lambda found: ATTRIBUTE * len(found[0]), code)
    outline = Outline(text)
    around = [Container(IMPLICIT, False, Span(0, len(text)), -1)]
    outline.containers.append(around[0])
    outline.items.append(Item("header", around[0], 0, 0, len(text)))
    for line in _LINE_START.finditer(text):
        word = line["word"]
        if word is None:
            continue
        start = line.start("first")
        column = start - line.start()
        while len(around) > 1 and (column <= around[-1].column or word == "namespace"):
            _close(around.pop(), start)
        container = around[-1]
        if not _starts_item(line, column, container, outline.items[-1]):
            continue
        if word != "and":
            container.item_column = column
        outline.items[-1].end = start
        item = Item(word, container, start, line.start("word"), len(text))
        outline.items.append(item)
        inner = _container_at(item, column, text, source)
        if inner:
            if is_too_long(inner.name):
                raise LimitExceeded.at(text, item.keyword_at, TOO_LONG)
            item.keyword = "header"
            if inner.column == -1:
                _close(around.pop(), start)
                outline.containers += _namespace_of(inner)
            around.append(inner)
            outline.containers.append(inner)
    if around[0].name != IMPLICIT:
        del outline.containers[0]
    return outline


def spelled(source: str, span: Span) -> str:
    """A dotted name without its backticks. A dot between them is no separator."""
    name = source[span.start : span.end]
    if "`" not in name:
        return name
    return re.sub("``(.*?)``", lambda quoted: quoted[1].replace(".", "\u2024"), name)


def _starts_item(line: re.Match[str], column: int, container: Container, last: Item) -> bool:
    word = line["word"]
    if word in _NEVER_INSIDE_AN_ITEM or last.keyword in ("header", "open", "module"):
        return True
    follows_type = word == "and" and last.keyword in ("type", "and")
    if follows_type and _TYPE_AFTER_AND.match(line.string, line.end()):
        return True  # such an `and` is often indented
    is_level = column <= container.item_column or last.container is not container
    return is_level and word not in _GO_ON_WITH_AN_ITEM


def _namespace_of(top: Container) -> list[Container]:
    """`module A.B` is the module `B` in the namespace `A`."""
    if top.is_namespace:
        return []
    return [Container(top.name.rpartition(".")[0], True, top.span, -1)]


def _close(container: Container, end: int) -> None:
    container.span = Span(container.span.start, end)


def _container_at(item: Item, column: int, text: str, source: str) -> Container | None:
    header = item.keyword in ("namespace", "module") and _HEADER.match(text, item.keyword_at)
    if not header or (header["equals"] and _ABBREVIATED.match(text, header.end())):
        return None
    name = spelled(source, Span(*header.span("name")))
    if name == "global" or name.startswith("global."):
        name = name[len("global.") :]
    is_recursive = "rec" in header["modifiers"].split()
    if header["equals"]:
        name = f"{item.container.name}.{name}".lstrip(".")
        is_recursive = is_recursive or item.container.is_recursive
    else:
        column = -1
    return Container(
        name,
        is_namespace=item.keyword == "namespace",
        span=Span(header.end(), len(text)),
        column=column,
        header=Span(item.start, header.end()),
        is_private="private" in header["modifiers"],
        is_recursive=is_recursive,
    )
