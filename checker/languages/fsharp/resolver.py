"""Where the names in an F# file lead."""

from collections.abc import Iterator

from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.fsharp.catalogue import Catalogue
from archline.checker.languages.fsharp.declarations import Declaration
from archline.checker.languages.fsharp.reading import Link, Reading
from archline.checker.languages.fsharp.sight import Sights
from archline.checker.languages.fsharp.uses import Usage
from archline.checker.languages.support.citing import WholeFileResolver


class Resolver(WholeFileResolver[Usage]):
    def __init__(self, codebase: Codebase[Usage, Declaration]) -> None:
        self._codebase = codebase
        self._sights = Sights(codebase)
        self._catalogue = Catalogue(codebase)

    def links(self, path: str) -> list[Link]:
        own = self._implementation(Target("file", path))
        links = []
        for use, target in [*self._of_directives(path), *self._of_names(path)]:
            implementation = self._implementation(target)
            if implementation != own:
                links.append((use, implementation))
        return sorted(links, key=lambda link: link[0].span)

    def companions(self, path: str) -> list[str]:
        """A signature file is compiled with its implementation."""
        return list(filter(self._codebase.tree.has, [f"{path}i"]))

    def _of_directives(self, path: str) -> Iterator[Link]:
        for use in self._codebase.parsed(path).imports:
            if use.detail.form == "load":
                yield use, self._sights.target_of_load(path, use.name)
            elif use.detail.form == "reference" and use.name.startswith("nuget:"):
                package = use.name.removeprefix("nuget:").partition(",")[0].strip()
                yield use, Target("external", package)

    def _of_names(self, path: str) -> Iterator[Link]:
        for number, sight in enumerate(self._sights.of(path)):
            for project in sight.used:
                if project.path.endswith(".csproj"):
                    self._catalogue.add_csharp(project)
            reading = Reading(path, sight, self._catalogue)
            for use in self._codebase.parsed(path).imports:
                for cited_at, target in reading.links(use):
                    # A project that links the file in may leave a part of it out with `#if`.
                    if number == 0 or target.kind == "file":
                        yield cited_at, target

    def _implementation(self, target: Target) -> Target:
        if target.name.endswith(".fsi") and self._codebase.tree.has(target.name[:-1]):
            return target._replace(name=target.name[:-1])
        return target
