"""What source files that cannot be read may hide from a score."""

import re
from collections.abc import Iterable

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.model.graph import Pair
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.project import Project

_WORD_OF_AN_IMPORT = re.compile(r"\b(?:import|include|require|use|using)\b|\bfrom ['\"]")


class Doubt:
    """The worst that unreadable files could hide, so that breaking one never raises a score."""

    def __init__(self, checked: CheckedDiagram, paths: set[str]) -> None:
        self.imports = sum(possible_imports(checked.project, path) for path in paths)
        # Any import that leads towards such a file could be part of a cycle or a chain.
        self.targets: set[str] = set()
        if paths and checked.imports is not None:
            owners = {checked.imports.reconciliation.owners[path] for path in paths}
            self.targets = set(checked.graph.names(_leading_to(owners, checked.imports.pairs)))


def possible_imports(project: Project, path: str) -> int:
    """How many lines of the file look like an import. It is never less than one."""
    try:
        lines = decode(project.read(path), "replace").splitlines()
    except (OSError, InvalidInput):
        return 1
    return len(list(filter(_WORD_OF_AN_IMPORT.search, lines))) or 1


def _leading_to(nodes: set[int], pairs: Iterable[Pair]) -> set[int]:
    """The nodes, and all from which a chain of the pairs leads to one of them."""
    sources: dict[int, list[int]] = {}
    for source, target in pairs:
        sources.setdefault(target, []).append(source)
    reached = set(nodes)
    pending = list(nodes)
    while pending:
        new = set(sources.get(pending.pop(), ())) - reached
        reached |= new
        pending += new
    return reached
