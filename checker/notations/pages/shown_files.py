"""Blocks that show a file, such as `.. uml:: parts.puml`. The file is found by itself."""

import re

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside
from archline.checker.files.tree import Tree
from archline.checker.model.diagram_file import Skipped
from archline.checker.notations.pages.blocks import Block
from archline.checker.notations.registry import NOTATIONS, is_diagram_name, is_unread_name

# The part of a name that only the site's builder knows: `{diagrams}/`, `example$`, `../` or `/`.
_UNKNOWN_START = re.compile(r"(?:.*[}$])?(?:\.{0,2}/)*")


class ShownFiles:
    """Finds the files that the blocks of one page name."""

    def __init__(self, tree: Tree, page: str) -> None:
        self._tree = tree
        self._page = page

    def called(self, name: str) -> list[str]:
        """The diagram files that the name may mean. Each is judged or skipped by itself."""
        if "://" in name or not (is_diagram_name(name) or is_unread_name(name)):
            return []
        path = beside(self._page, name)
        if self._tree.has(path):
            return [path]
        ending = _UNKNOWN_START.sub("", name, count=1)
        namesakes = self._paths_by_file_name.get(ending.rpartition("/")[2], [])
        return [path for path in namesakes if f"/{path}".endswith(f"/{ending}")]

    @cached_property
    def _paths_by_file_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self._tree.paths:
            paths.setdefault(path.rpartition("/")[2], []).append(path)
        return paths


def skipped_file(name: str, notation: str, block: Block) -> Skipped:
    """For a block whose file is not among the diagram files."""
    suffix = NOTATIONS[notation].suffixes[0]
    reason = f"its text is in {block.file_name}, which is not among the diagram files"
    advice = f"keep that text in this repository, in a file whose name ends in {suffix}"
    return Skipped(name, notation, block.place, reason, advice)
