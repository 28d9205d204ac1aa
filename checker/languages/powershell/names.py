"""The file that defines a function or a class which a script uses without loading that file."""

from collections.abc import Sequence
from posixpath import dirname, splitext

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Target
from archline.checker.languages.support.name_index import NameIndex
from archline.checker.languages.support.scripts.loading import Loading
from archline.checker.languages.support.scripts.references import ScriptImport, Scripts


class Names:
    def __init__(self, codebase: Scripts, loading: Loading) -> None:
        self._codebase = codebase
        self._loading = loading

    def targets(self, script: str, written: ScriptImport) -> list[Target]:
        """A name that no related file defines is an installed command's, and leads nowhere."""
        files = self._index.files(written.detail.paths[0])
        if not files or not self._loading.loaded_by(script).isdisjoint(files):
            return []  # the link is the one that loads it
        related = (
            self._loading.loaded_with(script, files)
            or self._in_the_same_module(script, files)
            or self._in_a_library_that_it_uses(script, files)
        )
        target = self._index.choose(script, written.name, related)
        if target is None:
            return []
        return [target]

    def module_folder(self, script: str) -> str | None:
        """The nearest folder around a script that holds one module."""
        for folder in folders_above(script):
            if folder in self._modules_by_folder:
                is_alone = len(self._modules_by_folder[folder]) == 1
                return folder if is_alone else None
        return None

    def _in_the_same_module(self, script: str, files: Sequence[str]) -> list[str]:
        """A module's parts see each other, even if a build joins them and nothing loads them."""
        folder = self.module_folder(script)
        if folder is None or dirname(script) == folder or self._codebase.is_test(script):
            return []
        return [file for file in files if self._is_part_of(folder, file)]

    def _is_part_of(self, folder: str, file: str) -> bool:
        if self.module_folder(file) != folder:
            return False
        return dirname(file) != folder or file.endswith(".psm1")

    def _in_a_library_that_it_uses(self, script: str, files: Sequence[str]) -> list[str]:
        """A script that another one runs sees what that one has loaded."""
        folders = self._libraries_by_folder.get(dirname(script), ())
        libraries = [file for file in files if file.endswith(".ps1") and dirname(file) in folders]
        return list(filter(self._loading.is_loaded, libraries))

    @cached_property
    def _libraries_by_folder(self) -> dict[str, set[str]]:
        """For each folder, the folders from which its scripts load others."""
        libraries: dict[str, set[str]] = {}
        for path in self._codebase.paths:
            for loaded in self._loading.directly_loaded_by(path):
                libraries.setdefault(dirname(path), set()).add(dirname(loaded))
                libraries.setdefault(dirname(loaded), set()).add(dirname(loaded))
        return libraries

    @cached_property
    def _modules_by_folder(self) -> dict[str, set[str]]:
        modules: dict[str, set[str]] = {}
        for path in self._codebase.paths:
            stem, suffix = splitext(path)
            if suffix == ".psm1" or (suffix == ".psd1" and self._codebase.parsed(path).imports):
                modules.setdefault(dirname(path), set()).add(stem.lower())
        return modules

    @cached_property
    def _index(self) -> NameIndex:
        declared = []
        for path in self._codebase.paths:
            for definition in self._codebase.declarations(path):
                if definition.kind == "name":
                    declared.append((definition.name, path))
        return NameIndex(self._codebase, declared, self.module_folder)
