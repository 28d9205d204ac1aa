"""What `refs` point at."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from archline.checker.files.globs import covered, fixed_part
from archline.checker.files.paths import is_outside, joined
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import as_list

# Few refs need these, and compiling them at every start would take 2 ms.
_URL = r"(?i)[a-z][a-z0-9+.-]*://|(?:mailto|urn|arn):"
_LINES = r":\d+(?:[-:]\d+)?\Z"

_TABLES_WITH_REFS = ("regions", "panels", "labels")


class Reading(NamedTuple):
    """One way to understand a ref. `src/C#/a.cs#Main` can be cut in three places."""

    pattern: str  # a path or a glob, from the repository root
    anchor: str  # the #fragment or :line that is left over, which is not checked


class PathRef:
    """One entry of some `refs`. One that is no path inside the repository has no readings."""

    def __init__(self, position: int, written: object, readings: list[Reading]) -> None:
        self.position = position
        self.written = written
        self.readings = readings

    def resolve(self, tree: Tree) -> Reading | None:
        """The first reading that leads to something in the tree."""
        for reading in self.readings:
            if _leads_somewhere(reading.pattern, tree):
                return reading
        return None


class Ref(PathRef):
    """A node's. It makes the node the owner of what it leads to."""

    def __init__(self, node: int, position: int, written: object, readings: list[Reading]) -> None:
        super().__init__(position, written, readings)
        self.node = node


class EntryRef(PathRef):
    """That of an edge, a region, a panel or a label. It must lead somewhere, and owns nothing."""

    def __init__(
        self, section: str, entry: int | str, position: int, written: str, readings: list[Reading]
    ) -> None:
        super().__init__(position, written, readings)
        self.section = section
        self.entry = entry  # the record's position or key there


def refs_of(diagram: Diagram, field: str = "refs") -> Iterator[Ref]:
    """Every entry of that field of the diagram's nodes, except URLs."""
    root = diagram.root
    for node, entries in diagram.graph.field(field):
        for position, written in enumerate(as_list(entries)):
            if not isinstance(written, str):
                yield Ref(node, position, written, [])
            elif not _is_url(written):
                yield Ref(node, position, written, _readings(root, written))


def entry_refs_of(diagram: Diagram) -> Iterator[EntryRef]:
    """Every one, except URLs. A value that is no string, such as a count, is the user's data."""
    sections = [section for section in _TABLES_WITH_REFS if section in diagram.document]
    if "refs" in diagram.graph.edge_fields:
        sections.append(diagram.graph.edge_key)
    for section in sections:
        from archline.canonical.graph.references import entries_of  # many have no such table

        for entry, record in entries_of(diagram.document[section]):
            for position, written in enumerate(as_list(record.get("refs"))):
                if isinstance(written, str) and not _is_url(written):
                    readings = _readings(diagram.root, written)
                    yield EntryRef(section, entry, position, written, readings)


class RefMoves:
    """Where refs lead after files have moved. `moves` has each file's new path by its old one."""

    def __init__(self, moves: Mapping[str, str]) -> None:
        self._moves = moves
        self._old_paths = sorted(moves)

    def follow(self, ref: PathRef, root: str) -> str | None:
        """How the ref would be written now, from `root`, or None if its files did not move."""
        for reading in ref.readings:
            old_base = fixed_part(reading.pattern)
            new_base = self._usual_destination(reading.pattern, old_base)
            if new_base is not None:
                wildcards = reading.pattern.removeprefix(old_base)
                return posixpath.relpath(f"/{new_base}", f"/{root}") + wildcards + reading.anchor
        return None

    def _usual_destination(self, pattern: str, old_base: str) -> str | None:
        """What `old_base` has become for most of the pattern's files."""
        if not old_base:
            return None
        destinations: Counter[str] = Counter()
        for old in covered(pattern, self._old_paths):
            rest = old.removeprefix(old_base)
            new = self._moves[old]
            if new.endswith(rest):
                destinations[new.removesuffix(rest)] += 1
        return max(destinations, key=destinations.__getitem__, default=None)


def _leads_somewhere(pattern: str, tree: Tree) -> bool:
    if tree.has(pattern) or any(covered(pattern, tree.paths)):
        return True
    return any(pattern.startswith(f"{submodule}/") for submodule in tree.submodules())


def _is_url(written: str) -> bool:
    return ":" in written and re.match(_URL, written) is not None


def _readings(root: str, written: str) -> list[Reading]:
    paths = [written]
    if "#" in written or ":" in written:
        before_last_mark, _, _ = written.rpartition("#")
        before_first_mark, _, _ = written.partition("#")
        paths += [before_last_mark, before_first_mark]
        paths += [re.sub(_LINES, "", path) for path in paths]
    readings = []
    for path in dict.fromkeys(paths):
        pattern = joined(root, path)
        if path and not is_outside(pattern):
            readings.append(Reading(pattern, anchor=written.removeprefix(path)))
    return readings
