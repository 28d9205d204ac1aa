"""Where a Nim import leads: beside its importer first, and then along the search path."""

from collections.abc import Iterator, Sequence
from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.nim.imports import Detail
from archline.checker.languages.nim.search_path import SearchPaths
from archline.checker.languages.nim.standard import is_standard, with_prefix
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.places import target_at, under_each


class Resolver(WholeFileResolver[Detail]):
    def __init__(self, codebase: Codebase[Detail, None]) -> None:
        self._codebase = codebase
        self._search_paths = SearchPaths(codebase)
        self._ignored = IgnoredFiles(codebase.tree)

    def links(self, path: str) -> Iterator[tuple[WrittenImport[Detail], Target]]:
        search_path = self._search_paths.of(path)
        for written in self._codebase.parsed(path).imports:
            target = self._target(path, written.detail, search_path)
            if not self._is_made_later(target):
                yield written, target

    def _is_made_later(self, target: Target) -> bool:
        """Such as `nimble.paths`, or a module that a `.gitignore` names."""
        missing = target.expected_at
        return bool(missing) and (missing.endswith(".paths") or self._ignored.has(missing))

    def _target(self, path: str, detail: Detail, search_path: Sequence[str]) -> Target:
        name = detail.module
        if name.startswith(("std/", "$")):
            return Target("external", name)
        module = name.removeprefix("pkg/")
        file = module if "." in basename(module) else f"{module}.nim"
        folders = list(search_path)
        if name.startswith("."):
            folders = [dirname(path)]
        elif module == name:
            folders.insert(0, dirname(path))
        for candidate in under_each(folders, file, file.lower()):
            if candidate != path and self._codebase.tree.has(candidate):
                return Target("file", candidate)
        if name.startswith((".", "/")):
            return target_at(self._codebase, beside(path, file), name)
        if module != name:
            return self._in_a_submodule(file, folders) or Target("external", module)
        if is_standard(name):
            return Target("external", with_prefix(name))
        found = self._in_a_submodule(file, folders) or self._missing(detail, file, folders)
        return found or Target("external", name)

    def _in_a_submodule(self, file: str, folders: Sequence[str]) -> Target | None:
        """Its files cannot be seen, so only its name can show that a module is one of them."""
        package = file.partition("/")[0].removesuffix(".nim")
        for folder in folders:
            submodule = self._codebase.submodule_holding(joined(folder, file))
            is_on_the_path = self._codebase.submodule_holding(folder) is not None
            if submodule and (not is_on_the_path or _bare(basename(submodule)) == _bare(package)):
                return Target("file", submodule)
        return None

    def _missing(self, detail: Detail, file: str, folders: Sequence[str]) -> Target | None:
        """A bare name may be any package's, but not one in a folder that the project has."""
        if "/" not in file and not detail.is_included:
            return None
        for candidate in under_each(folders, file):
            if dirname(candidate) in self._folders_of_modules:
                return Target("unresolved", detail.module, candidate)
        return None

    @cached_property
    def _folders_of_modules(self) -> set[str]:
        return set(map(dirname, self._codebase.paths))


def _bare(name: str) -> str:
    """`httputils` for a package, or for its repository `nim-http-utils`."""
    name = name.lower().removesuffix(".nim").replace("-", "").replace("_", "")
    return name.removeprefix("nim").removesuffix("nim")


def package_in(name: str) -> str:
    if name.startswith("std/"):
        return name
    return name.partition("/")[0]
