"""A finding's identity: what it is about, in the form that a baseline stores."""

from collections.abc import Iterable
from typing import NamedTuple

from archline.checker.files.renames import Renames
from archline.checker.model.diagram_file import path_in_name
from archline.checker.model.findings import Finding

# The names in `about` whose values are paths.
PATH_NAMES = ("diagram", "file", "folder", "parent", "unit")

About = tuple[tuple[str, str], ...]  # the finding's subject and its diagram, as sorted pairs
Key = tuple[str, About]


class Identity(NamedTuple):
    code: str
    about: About
    # A tangle's edges, or what one file imports from a node. One more is new, one fewer is not.
    parts: frozenset[str] = frozenset()

    @property
    def key(self) -> Key:
        """All but the parts: a tangle that grows or shrinks keeps its key."""
        return self.code, self.about

    @property
    def diagram(self) -> str:
        """The path of its diagram or matrix. It is "" for a source file's finding with neither."""
        return dict(self.about)["diagram"]

    @property
    def file(self) -> str | None:
        """The source file that it is about, if any. Its parts are then paths."""
        return dict(self.about).get("file")

    def with_parts(self, parts: Iterable[str]) -> "Identity":
        return Identity(self.code, self.about, frozenset(parts))

    def after(self, renames: Renames) -> "Identity":
        """The same identity, with each path as it is after the renames."""
        about = []
        for name, value in self.about:
            if name in PATH_NAMES:
                value = renames.new_path(value)
            about.append((name, value))
        parts = self.parts
        if self.file is not None:
            parts = frozenset(map(renames.new_path, parts))
        return Identity(self.code, tuple(about), parts)


def identity_of(finding: Finding) -> Identity:
    names = finding.subject.names
    diagram = finding.owner
    if "file" in names:
        diagram = finding.diagram
    # A diagram's number in its file is left out: it changes whenever another is put above it.
    about = {**names, "diagram": path_in_name(diagram)}
    return Identity(finding.code.name, tuple(sorted(about.items())), finding.parts)


def combined(identities: Iterable[Identity]) -> list[Identity]:
    """One identity for all that a file imports from a node, and for findings that repeat."""
    by_group: dict[object, Identity] = {}
    for identity in identities:
        group: object = identity
        if identity.file is not None:
            group = identity.key
        if group in by_group:
            identity = identity.with_parts(identity.parts | by_group[group].parts)
        by_group[group] = identity
    return list(by_group.values())


def parts_by_key(identities: Iterable[Identity]) -> dict[Key, set[str]]:
    """All the parts that the identities have, for each key."""
    parts: dict[Key, set[str]] = {}
    for identity in identities:
        parts.setdefault(identity.key, set()).update(identity.parts)
    return parts
