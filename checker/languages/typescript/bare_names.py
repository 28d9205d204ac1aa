"""Where a name leads that is neither relative nor found by an alias."""

import posixpath

from archline.checker.files.paths import joined
from archline.checker.languages.api import Target
from archline.checker.languages.support.manifests import as_strings, as_table
from archline.checker.languages.typescript.aliases.alias import UNKNOWN_ALIASES
from archline.checker.languages.typescript.aliases.tools import Tools
from archline.checker.languages.typescript.entries import exported
from archline.checker.languages.typescript.files import Files
from archline.checker.languages.typescript.names import (
    can_only_be_alias,
    has_scheme,
    is_built_in,
    split_name,
    without_registry,
)
from archline.checker.languages.typescript.packages import Packages
from archline.checker.languages.typescript.patterns import PathsTable
from archline.checker.languages.typescript.places import Places, unresolved
from archline.checker.languages.typescript.request import Request
from archline.checker.languages.typescript.workspaces import Workspaces


class BareNames:
    def __init__(
        self, files: Files, workspaces: Workspaces, packages: Packages, places: Places, tools: Tools
    ) -> None:
        self._files = files
        self._workspaces = workspaces
        self._packages = packages
        self._places = places
        self._tools = tools

    def targets(self, name: str, request: Request) -> list[Target]:
        if name.startswith("/"):
            return self._served(name, request)
        plain = without_registry(name)
        targets = []
        if not name.startswith("npm:"):
            targets = self.in_repository(plain, request)
        if targets:
            return targets
        if self._was_meant_to_be_ours(name, request):
            alias = request.config.alias_for(name)
            return unresolved(name, request.config.places_of_alias(alias) if alias else [])

        package, subpath = split_name(plain)
        real = self._workspaces.real_name(package, request.folder) + subpath.removeprefix(".")
        return [Target("external", known_as) for known_as in dict.fromkeys([name, real])]

    def in_repository(self, name: str, request: Request) -> list[Target]:
        """Where a name leads if its package is in the repository."""
        package, subpath = split_name(name)
        folder = self._workspaces.folder_of(package, request.folder)
        if folder is None:
            return []
        exports = self._files.package(folder).get("exports")
        if exports is None:
            place = joined(folder, subpath)
            targets = self._places.first([place], request, only_folders=subpath == ".")
            if targets:
                return targets
            entries = self._entries_without_exports(folder, subpath)
        else:
            entries = exported(exports, subpath, request.conditions())
            place = folder
        file = self._packages.entry_of_map(folder, entries, request.typed)
        if not file and entries and subpath == ".":
            file = self._packages.main(folder, request.typed)
        if file:
            return [Target("file", file)]
        places = [place, *(joined(folder, entry) for entry in entries)]
        return self._places.submodule(places) or unresolved(name, places)

    def _entries_without_exports(self, folder: str, subpath: str) -> list[str]:
        """A subpath as it is, and then as the package's `typesVersions` maps it."""
        if subpath == ".":
            return []
        entries = [subpath]
        for paths in as_table(self._files.package_json(folder).get("typesVersions")).values():
            fit = PathsTable(as_table(paths)).best_fit(subpath.removeprefix("./"))
            if fit:
                entries += [path.replace("*", fit.star) for path in as_strings(paths[fit.key])]
        return entries

    def is_from_outside(self, name: str, request: Request) -> bool:
        package, _ = split_name(name)
        if has_scheme(name) or is_built_in(package):
            return True
        return self._workspaces.is_installed(package, request.folder)

    def package_folder(self, request: Request) -> str:
        manifests = self._files.above(request.folder, "package.json")
        return posixpath.dirname(manifests[0]) if manifests else ""

    def _was_meant_to_be_ours(self, name: str, request: Request) -> bool:
        """Whether a name that leads to no file was meant to, and is no installed package."""
        if can_only_be_alias(name):
            return True
        package, _ = split_name(name)
        if self._workspaces.looks_like_ours(package, request.folder):
            return True
        alias = request.config.alias_for(name)
        if alias and not alias.key.startswith(("*", "@*")):
            for place in request.config.places_of_alias(alias):
                if "node_modules" in place.split("/"):
                    return False
            return not self._workspaces.is_installed(package, request.folder)
        if self.is_from_outside(name, request):
            return False
        if self._workspaces.is_installed(f"@types/{package}", request.folder):
            return False
        return UNKNOWN_ALIASES in self._tools.aliases_for(name, request.folder, request.is_test)

    def _served(self, name: str, request: Request) -> list[Target]:
        """The file that a development server gives. Its root is the package's folder."""
        root = self.package_folder(request)
        path = name.lstrip("/")
        targets = self._places.first_or_submodule([joined(root, path)], request)
        public = self._files.first([joined(root, f"public/{path}")])
        if not targets and public:
            return [Target("file", public)]
        return targets or unresolved(name)
