"""Finding nodes with their parents, in one pass through a tree.

tree-sitter seeks a node, and also a node's parent, from the root. A long function is a deep tree,
as each `let … in` holds the rest, so that would take time by the square of its length.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node


class Place:
    """A node that knows its parent."""

    def __init__(self, node: Node, parent: Place | None) -> None:
        self.node = node
        self.parent = parent
        self.children_ahead = node.children[::-1]  # those not yet passed, the next one last


class Descent:
    """It must be asked for offsets that never fall."""

    def __init__(self, root: Node) -> None:
        self._place = Place(root, None)

    def place_at(self, offset: int) -> Place:
        """The smallest node that holds the offset."""
        place = self._place
        while place.parent and place.node.end_byte <= offset:
            place = place.parent
        while place.children_ahead and place.children_ahead[-1].start_byte <= offset:
            child = place.children_ahead.pop()
            if offset < child.end_byte:
                place = Place(child, place)
        self._place = place
        return place
