"""Finding names such as `a.b.C` in a syntax tree, wherever they stand."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING

from archline.checker.languages.support.names.scopes import Scope

if TYPE_CHECKING:
    from tree_sitter import Node

    # Makes the scope of a node, from the node, its parent and the scope around it.
    Opener = Callable[[Node, Node, Scope], Scope]
    # The parent and the scope one level further up, and the levels above that.
    _Levels = tuple[Node, Scope, "_Levels"] | None

WORDS = frozenset(["identifier", "type_identifier", "implicit_parameter"])
_COMMENTS = frozenset(["comment", "line_comment", "block_comment"])


class DottedName:
    """A run of identifiers with only dots between them."""

    __slots__ = (
        "above",
        "above_last",
        "after",
        "before",
        "field",
        "following",
        "holder",
        "last_parent",
        "nodes",
        "parent",
        "scope",
        "words",
    )
    words: list[str]
    nodes: list[Node]  # one for each word
    parent: Node  # of the first word
    holder: str  # the type of that parent
    field: str | None  # the part that the first word plays in its parent, such as "name"
    last_parent: Node  # of the last word
    before: str  # the type of the token in front of it
    after: str  # the type of the token behind it
    following: Node  # the parent of that token
    scope: Scope
    above: _Levels  # those above `parent`
    above_last: _Levels  # those above `last_parent`

    def ancestors(self) -> Iterator[Node]:
        """The nodes around the first word, outwards. `Node.parent` would search from the root."""
        return _nodes_of((self.parent, self.scope, self.above))

    def ancestor(self, levels: int) -> Node:
        """The node that is some levels above `parent`, or else the root."""
        return list(islice(self.ancestors(), levels + 1))[-1]

    def ancestors_of_last(self) -> Iterator[Node]:
        return _nodes_of((self.last_parent, self.scope, self.above_last))


def _nodes_of(levels: _Levels) -> Iterator[Node]:
    while levels:
        node, _, levels = levels
        yield node


def dotted_names(
    root: Node, scope: Scope, openers: Mapping[str, Opener], words: Collection[str] = WORDS
) -> Iterator[DottedName]:
    """Each dotted name, in the order of the text. `openers` has the types of node with a scope."""
    cursor = root.walk()
    if not cursor.goto_first_child():
        return
    parent = root
    above: _Levels = None
    name = None
    before = ""
    while True:
        node = cursor.node
        assert node is not None
        kind = node.type
        if kind in words:
            word = (node.text or b"").decode(errors="replace")
            if name and before == ".":
                name.words.append(word)
                name.nodes.append(node)
            else:
                if name:
                    name.after = kind
                    name.following = parent
                    yield name
                name = DottedName()
                name.words = [word]
                name.nodes = [node]
                name.parent = parent
                name.holder = parent.type
                name.field = cursor.field_name
                name.before = before
                name.scope = scope
                name.above = above
            name.last_parent = parent
            name.above_last = above
            before = kind
        elif cursor.goto_first_child():
            above = (parent, scope, above)
            if kind in openers:
                scope = openers[kind](node, parent, scope)
            parent = node
            continue
        elif kind not in _COMMENTS:
            if name and kind != ".":
                name.after = kind
                name.following = parent
                yield name
                name = None
            before = kind

        while not cursor.goto_next_sibling():
            if not above:
                if name:
                    name.after = ""
                    name.following = root
                    yield name
                return
            cursor.goto_parent()
            parent, scope, above = above


def open_block(node: Node, parent: Node, outer: Scope) -> Scope:
    """The `Opener` of a scope that holds only local names."""
    return Scope("block", outer)


def open_braces(node: Node, parent: Node, outer: Scope) -> Scope:
    """The same for `{ }`. Look-ups skip the braces around it, if those declare nothing so far."""
    if outer.kind == "braces" and not outer.variables and not outer.types:
        return Scope("braces", outer.outer)
    return Scope("braces", outer)


def qualified(*parts: str) -> str:
    """The parts that are not empty, with dots between them."""
    return ".".join(filter(None, parts))


def first_word(name: str) -> str:
    return name.partition(".")[0]


def last_word(name: str) -> str:
    return name.rpartition(".")[2]


def is_within(name: str, namespace: str) -> bool:
    """Whether a name is the namespace itself, or lies in it."""
    return name == namespace or name.startswith(f"{namespace}.")


def prefixes(name: str) -> list[str]:
    """A name, and then each shorter one that it starts with: `a.b` gives `a.b` and `a`."""
    found = []
    while name:
        found.append(name)
        name = name.rpartition(".")[0]
    return found
