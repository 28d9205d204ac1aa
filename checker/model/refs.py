"""What a node's `refs` point at."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from archline.checker.files.globs import covered, is_glob, literal_prefix
from archline.checker.files.paths import is_outside, joined
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram

# Few refs need these, and compiling them at every start would take 2 ms.
_URL = r"(?i)[a-z][a-z0-9+.-]*://|(?:mailto|urn|arn):"
_LINES = r":\d+(?:[-:]\d+)?\Z"


class Ref(NamedTuple):
    node: int
    position: int
    written: object
    # `src/C#/a.cs#Main` can be cut in three places. Each cut is a pattern and what is left over.
    readings: list[tuple[str, str]]


class ResolvedRef(NamedTuple):
    ref: Ref
    pattern: str
    anchor: str  # the #fragment or :line, which is not checked


def refs_of(diagram: Diagram, field: str = "refs") -> Iterator[Ref]:
    """Every ref but URLs. One that is no path, or leaves the repository, has no readings."""
    root = diagram.path_setting("root") or ""
    for node, refs in diagram.graph.field(field):
        for at, written in enumerate(refs if isinstance(refs, list) else [refs]):
            if not isinstance(written, str):
                yield Ref(node, at, written, [])
            elif not (":" in written and re.match(_URL, written)):
                yield Ref(node, at, written, _readings(root, written))


def resolve(ref: Ref, tree: Tree) -> ResolvedRef | None:
    for pattern, anchor in ref.readings:
        if (
            tree.has(pattern)
            or any(covered(pattern, tree.paths))
            or any(pattern.startswith(submodule + "/") for submodule in tree.submodules())
        ):
            return ResolvedRef(ref, pattern, anchor)
    return None


class RefMoves:
    def __init__(self, new_by_old: Mapping[str, str]) -> None:
        self._new = new_by_old
        self._old = sorted(new_by_old)

    def follow(self, ref: Ref, root: str) -> str | None:
        """How the ref would be written now, going by where most of its files went."""
        for pattern, anchor in ref.readings:
            base = literal_prefix(pattern).rpartition("/")[0] if is_glob(pattern) else pattern
            destinations = Counter(
                self._new[old].removesuffix(old[len(base) :])
                for old in covered(pattern, self._old)
                if base and self._new[old].endswith(old[len(base) :])
            )
            for folder, _ in destinations.most_common(1):
                return posixpath.relpath(f"/{folder}", f"/{root}") + pattern[len(base) :] + anchor
        return None


def _readings(root: str, written: str) -> list[tuple[str, str]]:
    paths = [written]
    if "#" in written or ":" in written:
        paths += (written.rpartition("#")[0], written.partition("#")[0])
        paths += [re.sub(_LINES, "", path) for path in paths]
    readings = ((joined(root, path), written[len(path) :]) for path in dict.fromkeys(paths) if path)
    return [reading for reading in readings if not is_outside(reading[0])]
