"""Matching today's findings with those that are known already, also after files have moved."""

import posixpath
from collections.abc import Sequence

from archline.checker.debt.identity import PATH_NAMES, About, Identity, Key
from archline.checker.files.globs import covered
from archline.checker.files.tree import Tree


def match(
    known: Sequence[Identity], found: Sequence[Identity], tree: Tree, *, any_name: bool = True
) -> list[int | None]:
    """For each of `found`, the position in `known` of what it continues, or None if it is new.

    A known path that is gone from `tree` may stand for any one path, so a rename is followed
    whether or not git has seen it. Without `any_name`, the file must have kept its name.
    """
    matcher = _Matcher(known, tree, any_name)
    positions = list(map(matcher.match_in_place, found))
    if not matcher.moved_names:
        return positions
    unmatched = [index for index, position in enumerate(positions) if position is None]
    # A file that kept its name has the first claim, so a newcomer cannot take its record.
    unmatched.sort(key=lambda index: _file_name(found[index]) not in matcher.moved_names)
    for index in unmatched:
        positions[index] = matcher.match_moved(found[index])
    return positions


class _Matcher:
    """Known identities are held by their positions. A "moved" one has a path that is gone."""

    def __init__(self, known: Sequence[Identity], tree: Tree, any_name: bool) -> None:
        self._known = known
        self._tree = tree
        self._any_name = any_name
        self._by_key: dict[Key, list[int]] = {}
        self._moved: dict[object, list[int]] = {}  # by all but their paths
        self.moved_names: set[str] = set()
        for position, identity in enumerate(known):
            self._by_key.setdefault(identity.key, []).append(position)
            if any(self._is_gone(name, value) for name, value in identity.about):
                self._moved.setdefault(_without_paths(identity), []).append(position)
                self.moved_names.add(_file_name(identity))
        self._destinations: dict[int, About] = {}  # where each moved one has turned out to be
        self._stand_ins: dict[int, set[str]] = {}  # new parts that took the place of gone ones

    def match_in_place(self, identity: Identity) -> int | None:
        return self._first_that_covers(self._by_key.get(identity.key, ()), identity)

    def match_moved(self, identity: Identity) -> int | None:
        def best_first(position: int) -> tuple[bool, int]:
            is_undecided = position not in self._destinations
            return is_undecided, -_shared_ending(self._known[position], identity)

        alike = self._moved.get(_without_paths(identity), ())
        candidates = [position for position in alike if self._may_have_moved(position, identity)]
        position = self._first_that_covers(sorted(candidates, key=best_first), identity)
        if position is not None:
            self._destinations[position] = identity.about
        return position

    def _may_have_moved(self, position: int, new: Identity) -> bool:
        old = self._known[position]
        if self._destinations.get(position, new.about) != new.about:
            return False  # it has moved somewhere else
        if not self._any_name and _file_name(old) != _file_name(new):
            return False
        for (name, old_value), (_, new_value) in zip(old.about, new.about, strict=True):
            if old_value != new_value and not self._is_gone(name, old_value):
                return False
        return True

    def _first_that_covers(self, positions: Sequence[int], identity: Identity) -> int | None:
        """The first that has the identity's parts. New parts may replace paths that are gone."""
        for position in positions:
            old = self._known[position]
            new_parts = identity.parts - old.parts
            if not new_parts:
                return position
            stand_ins = self._stand_ins.get(position, set()) | new_parts
            if len(stand_ins) <= self._count_gone_parts(old):
                self._stand_ins[position] = stand_ins
                return position
        return None

    def _count_gone_parts(self, identity: Identity) -> int:
        if identity.file is None:
            return 0
        return len([part for part in identity.parts if self._is_gone("file", part)])

    def _is_gone(self, name: str, value: str) -> bool:
        """Whether a value of `about` is a path that the tree no longer has."""
        if name not in PATH_NAMES or value in ("", "."):
            return False
        if name == "unit" and "/" not in value:  # a unit may be an id
            return False
        return not any(covered(value, self._tree.paths))


def _without_paths(identity: Identity) -> object:
    names = tuple(name for name, _ in identity.about)
    values = tuple(value for name, value in identity.about if name not in PATH_NAMES)
    return identity.code, names, values


def _path(identity: Identity) -> str:
    return identity.file or identity.diagram


def _file_name(identity: Identity) -> str:
    return posixpath.basename(_path(identity))


def _shared_ending(old: Identity, new: Identity) -> int:
    """How many segments their paths share, from the end."""
    old_segments = _path(old).split("/")
    new_segments = _path(new).split("/")
    for shared, segments in enumerate(zip(old_segments[::-1], new_segments[::-1], strict=False)):
        old_segment, new_segment = segments
        if old_segment != new_segment:
            return shared
    return len(old_segments)
