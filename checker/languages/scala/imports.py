"""The parts of an `import` or an `export`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.scala.nodes import words_in
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_WORDS = ("identifier", "operator_identifier")
_RENAMES = ("arrow_renamed_identifier", "as_renamed_identifier")


class Selector(NamedTuple):
    """One thing that is imported."""

    form: Literal["import", "wildcard", "given"]
    prefix: list[Node]  # the words before its braces
    written: list[Node]  # its own words
    gives: str = ""  # the name that it is known by from there on
    words: str = ""  # see `Usage`


def selectors_of(statement: Node) -> Iterator[Selector]:
    for parts in _between_commas(statement.children[1:]):
        last = parts[-1]
        if last.type == "namespace_selectors":
            yield from _in_braces(parts[:-1], last)
            continue
        for position, part in enumerate(parts):
            if part.type not in _WORDS:
                selector = _selector(parts[position:], [])
                break
        else:
            position = len(parts) - 1
            selector = _selector([last], [])
        if selector:
            yield selector._replace(written=parts[:position] + selector.written)


def _in_braces(prefix: list[Node], braces: Node) -> Iterator[Selector]:
    left_out: list[str] = []
    for parts in _between_commas(braces.children):
        selector = _selector(parts, left_out)
        if selector:
            yield selector._replace(prefix=prefix)


def _selector(parts: list[Node], left_out: list[str]) -> Selector | None:
    """A name that is given another, or none, is added to those that a wildcard leaves out."""
    first = parts[0]
    if text_of(first) == "given":
        return Selector("given", [], [first], words=words_in(parts[1:]))
    if text_of(first) in ("_", "*"):
        return Selector("wildcard", [], [first], words=" ".join(left_out))
    if first.type in _WORDS:
        return Selector("import", [], [first], plain_name(text_of(first)))
    if first.type not in _RENAMES:
        return None
    name = first.children[0]
    left_out.append(plain_name(text_of(name)))
    alias = plain_name(text_of(first.children[-1]))
    if alias == "_":
        return None
    return Selector("import", [], [name], alias)


def _between_commas(children: list[Node]) -> list[list[Node]]:
    groups: list[list[Node]] = [[]]
    for child in children:
        if child.type == ",":
            groups.append([])
        elif child.type not in (".", "{", "}") and not child.type.endswith("comment"):
            groups[-1].append(child)
    return list(filter(None, groups))
