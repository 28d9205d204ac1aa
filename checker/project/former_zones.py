"""The zones that today's files would have, had a change left the zones alone."""

import posixpath

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import covered
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.renames import Renames
from archline.checker.files.tree import Tree
from archline.checker.languages.zones.zoning import Zones, Zoning
from archline.checker.project.project import Project


class FormerZones(Zones):
    """A file keeps the zone that it had, wherever it has moved.

    A new file is zoned by the old config and attributes, among today's neighbours: a `vendor`
    folder may well arrive along with its `go.mod`.
    """

    def __init__(self, tree: Tree, before: Project, renames: Renames) -> None:
        config = before.config
        super().__init__(tree, config.zones, config.exclude, before.pointers, before.tree)
        self._tree = tree
        self._before = before
        self._renames = renames

    def is_excluded(self, path: str) -> bool:
        return super().is_excluded(self._former_path(path))

    def zoning(self, path: str) -> Zoning:
        former_path = self._former_path(path)
        if former_path != path or self._before.tree.has(path):
            return self._before.scanner.zones.zoning(former_path)
        return super().zoning(path)

    def _former_path(self, path: str) -> str:
        """Where the file was. A new one in a folder that has moved would have been in that."""
        if self._renames.is_new_path(path):
            return self._renames.old_path(path)
        if self._former_folders and not self._before.tree.has(path):
            for folder in folders_above(path):
                if folder in self._former_folders:
                    return joined(self._former_folders[folder], path.removeprefix(f"{folder}/"))
        return path

    @cached_property
    def _former_folders(self) -> dict[str, str]:
        """For each new folder, the one that is gone and whose files it has."""
        folders = {}
        for old, new in self._renames.items():
            folders[posixpath.dirname(new)] = posixpath.dirname(old)
        moved = {}
        for new, old in folders.items():
            is_gone = not any(covered(old, self._tree.paths))
            if is_gone and not any(covered(new, self._before.tree.paths)):
                moved[new] = old
        return moved
