"""A file that several forbidden imports lead to may simply be in the wrong node."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from archline.checker.files.globs import fixed_part
from archline.checker.files.paths import joined
from archline.checker.languages.registry import MOVABLE, language_of
from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.ownership import file_owners
from archline.checker.project.reconciliation import Reconciliation


class Misplaced(NamedTuple):
    file: str
    old_node: int
    new_node: int  # in which it breaks no rule
    findings: list[Finding]  # that moving it would remove


def misplaced_files(code: Reconciliation, findings: Iterable[Finding]) -> Iterator[Misplaced]:
    by_file: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.blame.imported_file is not None:
            by_file.setdefault(finding.blame.imported_file, []).append(finding)
    neighbours = _Neighbours(code)
    for file, against in by_file.items():
        if len(against) < 2:
            continue
        importers = Counter(code.owners[finding.place.file] for finding in against)
        for node, _ in importers.most_common():
            if neighbours.allow(file, node):
                yield Misplaced(file, code.owners[file], node, against)
                break


def destinations(checked: CheckedDiagram, misplaced: Sequence[Misplaced]) -> dict[str, str]:
    """For each file that `archline move` can move, a free path at which its new node owns it."""
    tree = checked.project.tree
    named_files = set()  # a ref to a file would follow it
    folders_by_node: dict[int, list[str]] = {}
    for ref, reading in checked.claims:
        if tree.has(reading.pattern):
            named_files.add(reading.pattern)
        else:
            folders_by_node.setdefault(ref.node, []).append(fixed_part(reading.pattern))

    candidates = []
    for each in misplaced:
        if language_of(each.file) in MOVABLE and each.file not in named_files:
            for folder in folders_by_node.get(each.new_node, ()):
                candidates.append((joined(folder, posixpath.basename(each.file)), each))
    owners = file_owners(checked.graph, checked.claims, sorted({path for path, _ in candidates}))
    found: dict[str, str] = {}
    for path, each in candidates:
        if owners.get(path) == each.new_node and not tree.has(path):
            found.setdefault(each.file, path)
    return found


class _Neighbours:
    """For each file, the nodes that import it and the nodes that it imports."""

    def __init__(self, code: Reconciliation) -> None:
        self._code = code
        self._importers: dict[str, set[int]] = {}
        self._imported: dict[str, set[int]] = {}
        for found in code.scan.imports:
            if found.target in code.owners:
                self._importers.setdefault(found.target, set()).add(code.owners[found.source])
                self._imported.setdefault(found.source, set()).add(code.owners[found.target])

    def allow(self, file: str, node: int) -> bool:
        """Whether the matrix would permit all imports from and to the file, were it in the node."""
        pairs = [(importer, node) for importer in self._importers[file]]
        pairs += [(node, imported) for imported in self._imported.get(file, ())]
        return all(
            source == target or self._code.permits(source, target) for source, target in pairs
        )
