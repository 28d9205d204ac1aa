"""Where the paths, modules and names of a PowerShell script lead."""

import re
from collections.abc import Iterator, Sequence
from posixpath import basename, dirname, join, splitext

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined, starting_with
from archline.checker.languages.api import Target
from archline.checker.languages.powershell.names import Names
from archline.checker.languages.support.name_index import NameIndex
from archline.checker.languages.support.scripts.folding import TESTED_NAME, is_plain
from archline.checker.languages.support.scripts.locating import Spellings
from archline.checker.languages.support.scripts.references import Reference, ScriptImport
from archline.checker.languages.support.scripts.resolver import ScriptResolver


class Resolver(ScriptResolver):
    suffixes = (".ps1", ".psm1", ".psd1")
    ignores_case = True

    def links(self, path: str) -> Iterator[tuple[ScriptImport, Target]]:
        """A file is cited where it is loaded or run, and only failing that where a name is used."""
        imports = self.codebase.parsed(path).imports
        for written in imports:
            if written.detail.how != "name":
                for target in self._by_path(path, written):
                    yield written, target
        for written in imports:
            if written.detail.how == "name":
                for target in self._names.targets(path, written):
                    yield written, target

    def spellings(self, reference: Reference) -> Spellings:
        if reference.how == "module":
            return _as_module
        return _as_script

    def own_targets(self, script: str, reference: Reference, paths: Sequence[str]) -> list[Target]:
        if _is_module_name(reference):
            return self._module_named(script, reference.paths[0])
        tested = re.sub(r"(?i)\.tests(?=\.ps1\Z)", "", basename(script))
        paths = [path.replace(TESTED_NAME, tested) for path in paths]
        return super().own_targets(script, reference, paths)

    def _by_path(self, script: str, written: ScriptImport) -> list[Target]:
        if _is_module_name(written.detail):
            name = written.detail.paths[0]
            return self._module_named(script, name) or [Target("external", name)]
        targets = self.targets(script, written)
        if self._is_built_from_parts(script):
            return [target for target in targets if not target.expected_at.endswith(".psm1")]
        return targets

    def _module_named(self, script: str, name: str) -> list[Target]:
        files = self._modules.files(name.lower())
        # A manifest that names a module as one of its parts does not mean itself.
        target = self._modules.choose(script, name, [file for file in files if file != script])
        if target is None:
            return []
        return [target]

    def _is_built_from_parts(self, manifest: str) -> bool:
        """A build may join the scripts around a manifest into the `.psm1` that it names."""
        if not manifest.endswith(".psd1"):
            return False
        paths = self.codebase.paths
        below = starting_with(paths, join(dirname(manifest), ""))
        return any(paths[position].endswith(".ps1") for position in below)

    @cached_property
    def _names(self) -> Names:
        return Names(self.codebase, self.loading)

    @cached_property
    def _modules(self) -> NameIndex:
        """A module is its manifest, or else its `.psm1`."""
        modules = []
        for path in self.codebase.paths:
            stem, suffix = splitext(path)
            if suffix == ".psm1":
                manifest = f"{stem}.psd1"
                file = manifest if self.codebase.tree.has(manifest) else path
                modules.append((basename(stem).lower(), file))
            elif suffix == ".psd1" and self.codebase.parsed(path).imports:
                modules.append((basename(stem).lower(), path))
        return NameIndex(self.codebase, modules, self._names.module_folder)


def _is_module_name(reference: Reference) -> bool:
    name = reference.paths[0]
    return reference.how == "module" and is_plain(name) and "/" not in name


def _as_script(path: str) -> Sequence[str]:
    return [path, f"{path}.ps1"]


def _as_module(path: str) -> Sequence[str]:
    """The suffix may be left out, and a folder stands for the module of its own name."""
    inside = joined(path, basename(path))
    return [path, f"{path}.psd1", f"{path}.psm1", f"{inside}.psd1", f"{inside}.psm1"]
