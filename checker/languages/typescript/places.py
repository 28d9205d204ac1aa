"""The files at a place that a name leads to."""

from collections.abc import Sequence
from functools import cache

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.api import Target
from archline.checker.languages.support.manifests import as_strings
from archline.checker.languages.typescript.files import Files
from archline.checker.languages.typescript.packages import Packages
from archline.checker.languages.typescript.request import Request
from archline.checker.languages.typescript.workspaces import Workspaces

# What React Native tries before a file's suffix, for each of its platforms.
_PLATFORMS = ((".ios", ".native", ""), (".android", ".native", ""), (".web", ""))


class Places:
    def __init__(self, files: Files, packages: Packages, workspaces: Workspaces) -> None:
        self._files = files
        self._packages = packages
        self._workspaces = workspaces
        self._file_at = cache(packages.at)

    def first(
        self, places: Sequence[str], request: Request, *, only_folders: bool = False
    ) -> list[Target]:
        """What is at the first place that has anything. Only a test prefers a test's double."""
        doubles: list[str] = []
        for place in places:
            files = self._files_at(place, request, only_folders)
            if len(places) > 1 and files and self._is_double(files[0], request):
                doubles = doubles or files
            elif files:
                return [Target("file", file) for file in files]
        return [Target("file", file) for file in doubles]

    def first_or_submodule(
        self, places: Sequence[str], request: Request, *, only_folders: bool = False
    ) -> list[Target]:
        """The same, or else the submodule that one of the places is in."""
        return self.first(places, request, only_folders=only_folders) or self.submodule(places)

    def submodule(self, places: Sequence[str]) -> list[Target]:
        for place in places:
            submodule = self._files.codebase.submodule_holding(place)
            if submodule:
                return [Target("file", submodule)]
        return []

    def _is_double(self, file: str, request: Request) -> bool:
        return not request.is_test and self._files.codebase.is_test(file)

    def _files_at(self, place: str, request: Request, only_folders: bool) -> list[str]:
        """There is one, unless each platform has its own."""
        stem = joined(place, "index") if only_folders else place
        infixes = as_strings(request.config.value("moduleSuffixes"))
        if infixes:
            files = self._with_infixes(stem, [infixes], request)
            if files:
                return files
        if only_folders:
            file = self._packages.main(place, request.typed)
        else:
            file = self._file_at(place, request.typed)
        files = [file] if file else []
        if not self._has_platforms:
            return files
        if file is None or self._workspaces.is_installed("react-native", request.folder):
            return self._with_infixes(stem, _PLATFORMS, request) or files
        return files

    @cached_property
    def _has_platforms(self) -> bool:
        names = "\n".join(self._files.codebase.tree.paths)
        return any(infix in names for infix in (".ios.", ".android.", ".native.", ".web."))

    def _with_infixes(
        self, place: str, platforms: Sequence[Sequence[str]], request: Request
    ) -> list[str]:
        """The file of each platform that has one."""
        files = []
        for infixes in platforms:
            file = self._files.file(place, request.typed, infixes)
            if file is None and joined(place, "package.json") not in self._files.paths:
                file = self._files.file(joined(place, "index"), request.typed, infixes)
            if file and file not in files:
                files.append(file)
        return files


def unresolved(name: str, places: Sequence[str] = ()) -> list[Target]:
    """The target of a name that finds nothing at these places."""
    if places and not is_outside(places[0]):
        return [Target("unresolved", name, places[0])]
    return [Target("unresolved", name)]
