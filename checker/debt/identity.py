"""A finding's identity: what it is about, in the form that a baseline stores."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.model.diagram_file import path_in_name
from archline.checker.model.findings import Finding, part_of_kind, split_part
from archline.checker.project.file_graph.go_packages import package_in

# The names in `about` whose values are paths.
PATH_NAMES = ("diagram", "file", "folder", "parent", "unit")
# The kinds of part whose values are paths.
_PATH_KINDS = ("diagram", "importer", "ref")
# The kinds of part that lie along a cycle or a chain. One finding states them for several.
ROUTE_KINDS = ("importer", "step", "via")
_ARROW = " -> "  # between the two paths of a step

About = tuple[tuple[str, str], ...]  # the finding's subject and its diagram, as sorted pairs
Key = tuple[str, About]


class Identity(NamedTuple):
    code: str
    about: About
    # A tangle's edges, or what one file imports from a node. One more is new, one fewer is not.
    parts: frozenset[str] = frozenset()
    # The lines, files or dependencies of an excess over a limit. More is new, less is not.
    amount: int = 0

    @property
    def key(self) -> Key:
        """All but the parts and the amount: a tangle that grows or shrinks keeps its key."""
        return self.code, self.about

    @property
    def diagram(self) -> str:
        """The path of its diagram or matrix. It is "" for a source file's finding with neither."""
        return dict(self.about)["diagram"]

    @property
    def owner(self) -> str:
        """The path of the file that states its rule: its diagram or matrix, or the boundaries."""
        return path_in_name(self.diagram) or BOUNDARIES_FILE

    @property
    def file(self) -> str | None:
        """The source file that it is about, if any. Its plain parts are then paths."""
        return dict(self.about).get("file")

    @property
    def gathers_files(self) -> bool:
        """Whether it only gathers the files of a folder or a language, which are its parts."""
        if self.amount:
            return False
        return any(name in ("folder", "language") for name, _ in self.about)

    @property
    def own_parts(self) -> frozenset[str]:
        """The parts that tell it from another with its key, as its edges do a tangle."""
        if self._has_files_as_parts:
            return frozenset()
        return frozenset(part for part in self.parts if not split_part(part).kind)

    @property
    def pool(self) -> Key:
        """What it has in common with the findings that its shared parts can pass to."""
        if self.gathers_files:
            return self._key_without("folder", "layer", "node")
        if "via" in dict(self.about):
            return self._key_without("file", "to")
        return self.key

    @property
    def family(self) -> Key:
        """What it keeps when files move."""
        if self.amount:  # another rule may report it where it has gone
            return self._key_without("rule", *PATH_NAMES)
        return Identity(*self.pool)._key_without(*PATH_NAMES)

    def shares(self, part: str) -> bool:
        """Whether that part belongs to its whole pool."""
        return split_part(part).kind in ROUTE_KINDS or self.gathers_files

    def with_parts(self, parts: Iterable[str]) -> "Identity":
        return Identity(self.code, self.about, frozenset(parts), self.amount)

    def with_amount(self, amount: int) -> "Identity":
        return Identity(self.code, self.about, self.parts, amount)

    def by_package(self) -> "Identity":
        """The same, with `kiln/*.go` for each imported Go file, as an import names the package.

        The first release recorded the files.
        """
        if not (self.file or "").endswith(".go"):
            return self
        parts = set()
        for part in self.parts:
            if part.endswith(".go") and not split_part(part).kind:
                part = package_in(posixpath.dirname(part))
            parts.add(part)
        return self.with_parts(parts)

    def paths(self) -> set[str]:
        """The files and folders that it names."""
        paths = {value for name, value in self.about if name in PATH_NAMES}
        path_kinds = self._path_kinds
        for kind, value in map(split_part, self.parts):
            if kind in path_kinds:
                paths.add(value)
            elif kind == "step":
                paths.update(end for end in value.split(_ARROW) if not end.endswith(")"))
        return paths

    def after(self, new_by_old: Mapping[str, str]) -> "Identity":
        """The same identity, with each path as it is after those moves."""
        about = []
        for name, value in self.about:
            if name in PATH_NAMES:
                value = new_by_old.get(value, value)
            about.append((name, value))
        parts = []
        path_kinds = self._path_kinds
        for kind, value in map(split_part, self.parts):
            if kind in path_kinds:
                value = new_by_old.get(value, value)
            elif kind == "step":
                value = _ARROW.join(new_by_old.get(end, end) for end in value.split(_ARROW))
            parts.append(part_of_kind(kind, value))
        return Identity(self.code, tuple(about), frozenset(parts), self.amount)

    @property
    def _has_files_as_parts(self) -> bool:
        return self.file is not None or self.gathers_files

    @property
    def _path_kinds(self) -> tuple[str, ...]:
        if self._has_files_as_parts:
            return ("", *_PATH_KINDS)
        return _PATH_KINDS

    def _key_without(self, *names: str) -> Key:
        return self.code, tuple(pair for pair in self.about if pair[0] not in names)


def identity_of(finding: Finding) -> Identity:
    names = finding.subject.names
    diagram = finding.owner
    if "file" in names:
        diagram = finding.diagram
    # A diagram's number in its file is left out: it changes whenever another is put above it.
    about = {**names, "diagram": path_in_name(diagram)}
    pairs = tuple(sorted(about.items()))
    return Identity(finding.code.name, pairs, finding.parts, finding.amount).by_package()


def identities_of(findings: Iterable[Finding]) -> list[Identity]:
    """The identity of each of a run's findings. One that only repeats another has that as a part.

    A source file that imports the same thing twice has no more debt for it, so is not counted.
    """
    identities = []
    counts: Counter[Key] = Counter()
    for identity in map(identity_of, findings):
        if not identity.parts and identity.file is None:
            counts[identity.key] += 1
            if counts[identity.key] > 1:
                identity = identity.with_parts([part_of_kind("repeat", counts[identity.key])])
        identities.append(identity)
    return identities


def combined(identities: Iterable[Identity]) -> list[Identity]:
    """One identity for each record: for all that a file imports from a node, or for one tangle."""
    parts_by_record: dict[tuple[Key, frozenset[str]], set[str]] = {}
    amounts: Counter[Key] = Counter()
    for identity in identities:
        key = identity.key
        parts_by_record.setdefault((key, identity.own_parts), set()).update(identity.parts)
        if identity.amount:
            amounts[key] = max(amounts[key], identity.amount)
    records = parts_by_record.items()
    return [Identity(*key, frozenset(parts), amounts[key]) for (key, _), parts in records]
