"""Finding names such as `a.b.C` in a syntax tree, wherever they stand."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node


class Word(NamedTuple):
    """One identifier of a dotted name."""

    node: "Node"
    parent: "Node"
    field: str | None  # the part that it plays in its parent, such as "name"
    before: str  # the type of the token in front of it


def dotted_names(root: "Node") -> Iterator[list[Word]]:
    """Each run of identifiers with only dots between them, in the order of the text."""
    if not root.child_count:
        return
    cursor = root.walk()
    parents: list[Node] = []
    words: list[Word] = []
    before = ""
    while True:
        node = cursor.node
        assert node is not None
        kind = node.type
        if kind in ("identifier", "type_identifier"):
            if words and before != ".":
                yield words
                words = []
            words.append(Word(node, parents[-1], cursor.field_name, before))
            before = kind
        elif cursor.goto_first_child():
            parents.append(node)
            continue
        elif not kind.endswith("comment"):
            if words and kind != ".":
                yield words
                words = []
            before = kind

        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                if words:
                    yield words
                return
            parents.pop()


def qualified(*parts: str) -> str:
    """The parts that are not empty, with dots between them."""
    return ".".join(filter(None, parts))


def first_word(name: str) -> str:
    return name.partition(".")[0]


def prefixes(name: str) -> list[str]:
    """A name, and then each shorter one that it starts with: `a.b` gives `a.b` and `a`."""
    if not name:
        return []
    parts = name.split(".")
    return [".".join(parts[:length]) for length in range(len(parts), 0, -1)]
