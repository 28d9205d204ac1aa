"""Whether the selectors of a rule choose the same nodes after a rename as before it.

Following each pattern by itself does not show that. A `regex` or a `not` may take the node out
again, and a capture may now put it with other nodes.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from archline.checker.matrix.model import Entry, SelectorUse
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.selectors import NODE_KINDS, Captures


class Choice(NamedTuple):
    """One node that one list of selectors has."""

    keys: tuple[str | int, ...]  # that lead from the entry to the list
    node: int
    group: Hashable  # tells the values of the captures apart


def choices_of(entry: Entry, finder: NodeFinder) -> dict[Choice, SelectorUse]:
    """Each, with a selector that makes it."""
    choices: dict[Choice, SelectorUse] = {}
    by_files = [use.selector for use in entry.uses if use.selector.kind not in NODE_KINDS]
    is_shared_with_files = any(each.captures or each.placeholders for each in by_files)
    for use in entry.uses:
        # One in the `not` of a selector by nodes is judged with that selector.
        if use.selector.kind in NODE_KINDS and (entry.names_files or not use.is_left_out):
            keys = use.keys[:-1] if use.is_in_list else use.keys
            for captures, group in _groups(use, finder, is_shared_with_files):
                for node in finder.select(use.selector, captures):
                    choices.setdefault(Choice(keys, node, group), use)
    return choices


def _groups(
    use: SelectorUse, finder: NodeFinder, is_shared_with_files: bool
) -> Iterator[tuple[Captures, Hashable]]:
    """Each set of values for the selector, with something that a harmless rename keeps."""
    selector = use.selector
    if is_shared_with_files or not (selector.captures or selector.placeholders):
        for captures, _ in finder.groups([selector]):
            yield captures, tuple(captures.items())  # no file is renamed, so these must stay
        return
    capturing = [other.selector for other in use.entry.uses if use.draws_on(other)]
    for given, alike in finder.groups([each for each in capturing if each.kind in NODE_KINDS]):
        first_node = min(finder.parts(alike, given), default=None)
        if first_node is not None:
            for captures, _ in finder.groups([selector], given):
                yield captures, first_node
