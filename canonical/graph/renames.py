"""Telling a renamed node from one that went and another that came.

A file keeps no note of a rename, so it is told from what the two nodes have in common. That
evidence has three strengths, since a wrong guess costs a merge more than it costs a check.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from archline.canonical.graph.document import Document, Record, is_sorted
from archline.canonical.graph.equality import fingerprint
from archline.canonical.graph.traits import (
    NAMING_KEYS,
    Tie,
    Traits,
    has_name,
    names_in_use,
    nodes_with_ids,
    own_fields,
)

# Each round can settle the neighbours of the last one's pairs. A long chain would be quadratic.
_MOST_ROUNDS = 8
_MOST_RIVALS = 50  # that are compared with one node for each of its ties

# What a node must have in common with its partner. None if it has nothing of that sort.
_Mark = Callable[[Traits, str], Hashable | None]


class Rename(NamedTuple):
    old: str
    new: str


class NodeRenames(NamedTuple):
    """The new id of each renamed node, by its old id. Each field holds the one before it."""

    sure: dict[str, str]  # nothing else explains the two nodes as well
    likely: dict[str, str]  # the new one stands in the old one's place, but may be a replacement
    possible: list[Rename]  # with those that have rivals, and ids that passed between nodes


def node_renames(before: Document, after: Document) -> NodeRenames:
    """The renames that lead from one revision of a graph to another."""
    old_nodes = nodes_with_ids(before)
    new_nodes = nodes_with_ids(after)
    passed_on = list(_ids_passed_on(old_nodes, new_nodes))
    gone = old_nodes.keys() - new_nodes.keys()
    come = new_nodes.keys() - old_nodes.keys()
    passed_on += _ids_left_behind(before, after, come)
    if gone and come:
        gone -= names_in_use(after)
        come -= names_in_use(before)
    if not gone or not come:
        return NodeRenames({}, {}, passed_on)

    pairing = _Pairing(Traits(before, gone), Traits(after, come))
    for _ in range(_MOST_ROUNDS):
        if not pairing.pair_the_sure():
            break
    sure = dict(pairing.pairs)
    rivals = list(pairing.with_shared_ties())
    pairing.pair_the_likely(has_own_order=not is_sorted(after))
    paired = [Rename(old, new) for old, new in pairing.pairs.items()]
    return NodeRenames(sure, pairing.pairs, list(dict.fromkeys(paired + rivals + passed_on)))


class _Pairing:
    def __init__(self, old: Traits, new: Traits) -> None:
        self._old = old
        self._new = new
        self.pairs: dict[str, str] = {}

    def pair_the_sure(self) -> bool:
        """One round. Returns whether it has found any."""
        count = len(self.pairs)
        self._pair_by(_everything)
        for key in NAMING_KEYS:
            self._pair_by(partial(_telling_value, key))
        self._pair_by(_all_but_geometry)
        self._pair_by(_edited_in_place)
        self._pair_the_rewired()
        return len(self.pairs) > count

    def pair_the_likely(self, *, has_own_order: bool) -> None:
        self._pair_by(_ties)
        if has_own_order:
            self._pair_by(_ties_and_place, in_order=True)
        else:
            self._pair_by(_fields_and_ties, in_order=True)

    def with_shared_ties(self) -> Iterator[Rename]:
        """The unpaired nodes, two by two, of which one keeps at least half of the other's ties."""
        new_ties = {name: self._new.known_ties(name) for name in self._new.unpaired}
        holders: dict[Tie, list[str]] = {}
        for name, ties in new_ties.items():
            for tie in ties:
                holders.setdefault(tie, []).append(name)
        for old in self._old.unpaired:
            ties = self._old.known_ties(old)
            rivals: set[str] = set()
            for tie in ties:
                rivals.update(islice(holders.get(tie, ()), _MOST_RIVALS))
            for new in sorted(rivals):
                if 2 * len(ties & new_ties[new]) >= len(ties):
                    yield Rename(old, new)

    def _pair_by(self, mark: _Mark, *, in_order: bool = False) -> None:
        """Pairs the nodes that alone share a mark. `in_order` pairs as many twins with as many."""
        new_groups = _groups(self._new, mark)
        pairs: dict[str, str] = {}
        for key, old_names in _groups(self._old, mark).items():
            new_names = new_groups.get(key, [])
            if len(old_names) == len(new_names) and (in_order or len(old_names) == 1):
                pairs.update(zip(old_names, new_names, strict=True))
        self._add(pairs)

    def _pair_the_rewired(self) -> None:
        """Pairs the nodes that have no rival, and differ only by ties that the new one gained."""
        alike = list(self.with_shared_ties())
        olds = Counter(rename.old for rename in alike)
        news = Counter(rename.new for rename in alike)
        pairs = {}
        for old, new in alike:
            if olds[old] == 1 and news[new] == 1 and self._has_only_gained_ties(old, new):
                pairs[old] = new
        self._add(pairs)

    def _has_only_gained_ties(self, old: str, new: str) -> bool:
        if self._old.fields(old, with_geometry=True) != self._new.fields(new, with_geometry=True):
            return False
        return self._old.known_ties(old) <= self._new.known_ties(new)

    def _add(self, pairs: dict[str, str]) -> None:
        self.pairs.update(pairs)
        self._old.note_pairs(pairs)
        self._new.note_pairs({name: name for name in pairs.values()})


def _groups(traits: Traits, mark: _Mark) -> dict[Hashable, list[str]]:
    groups: dict[Hashable, list[str]] = {}
    for name in traits.unpaired:
        key = mark(traits, name)
        if key is not None:
            groups.setdefault(key, []).append(name)
    return groups


def _everything(traits: Traits, name: str) -> Hashable | None:
    if not traits.known_ties(name) and not traits.has_telling_fields(name):
        return None
    return _fields_and_ties(traits, name)


def _telling_value(key: str, traits: Traits, name: str) -> Hashable | None:
    return traits.telling_value(name, key)


def _all_but_geometry(traits: Traits, name: str) -> Hashable | None:
    if not traits.known_ties(name):
        return None
    return traits.fields(name, with_geometry=False), traits.ties(name)


def _edited_in_place(traits: Traits, name: str) -> Hashable | None:
    if not traits.has_fields(name) or traits.may_be_appended(name):
        return None
    return _fields_and_ties(traits, name), traits.place(name)


def _ties(traits: Traits, name: str) -> Hashable | None:
    return traits.ties(name) or None


def _fields_and_ties(traits: Traits, name: str) -> Hashable:
    return traits.fields(name, with_geometry=True), traits.ties(name)


def _ties_and_place(traits: Traits, name: str) -> Hashable:
    return traits.ties(name), traits.place(name)


def _ids_passed_on(old_nodes: dict[str, Record], new_nodes: dict[str, Record]) -> Iterator[Rename]:
    """The nodes that seem to have swapped ids, or to have left theirs to another node."""
    new_holders = _changed_by_fields(new_nodes, old_nodes)
    moved = {}
    for fields, old in _changed_by_fields(old_nodes, new_nodes).items():
        if new_holders.get(fields, old) != old:
            moved[old] = new_holders[fields]
    for old, new in moved.items():
        is_plain_rename = old not in new_nodes and new not in old_nodes
        has_made_way = new not in old_nodes or new in moved or old not in new_nodes
        if has_made_way and not is_plain_rename:
            yield Rename(old, new)


def _ids_left_behind(before: Document, after: Document, come: set[str]) -> list[Rename]:
    """The nodes that are still there, though a new one has taken their fields and every tie."""
    if not come:
        return []
    new_nodes = nodes_with_ids(after)
    changed = set()
    for name, node in nodes_with_ids(before).items():
        if new_nodes.get(name, node) != node:
            changed.add(name)
    if not changed:
        return []
    then = Traits(before, changed)
    now = Traits(after, changed)
    heirs = _groups(Traits(after, come), _fields_and_ties)
    renames = []
    for name in then.unpaired:
        ties = then.known_ties(name)
        if ties and ties.isdisjoint(now.known_ties(name)):
            alike = heirs.get(_fields_and_ties(then, name), [])
            renames += [Rename(name, heir) for heir in alike[:_MOST_RIVALS]]
    return renames


def _changed_by_fields(nodes: dict[str, Record], others: dict[str, Record]) -> dict[Hashable, str]:
    """The nodes that `others` lack or have otherwise, by their fields, if those name a thing."""
    holders = {}
    for name, node in nodes.items():
        if node != others.get(name) and has_name(node):
            holders[fingerprint(own_fields(node, with_geometry=False))] = name
    return holders
