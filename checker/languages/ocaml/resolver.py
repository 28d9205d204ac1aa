"""Where the names in an OCaml file lead."""

from collections.abc import Iterator

from archline.checker.files.paths import beside
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.ocaml.bindings import Binding
from archline.checker.languages.ocaml.modules import Module
from archline.checker.languages.ocaml.parsing import Meaning
from archline.checker.languages.ocaml.reading import Link, NotYetRead, Reading
from archline.checker.languages.ocaml.surroundings import Surroundings
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.places import first_file


class Resolver(WholeFileResolver[Meaning]):
    def __init__(self, codebase: Codebase[Meaning, Binding]) -> None:
        self._codebase = codebase
        self._surroundings = Surroundings(codebase)

    def links(self, path: str) -> list[Link]:
        reading = self._reading(path, Module(), every_use=True)
        # Not by recursion, as a chain of files that open one another may be long.
        waiting = [reading]
        while waiting:
            try:
                waiting[-1].run()
                waiting.pop()
            except NotYetRead as needed:
                source = needed.module.source
                needed.module.source = ""
                waiting.append(self._reading(source, needed.module, every_use=False))
        links = [link for link in reading.links if link[0].line]  # a flag's `-open` has no line
        links += self._loaded_files(path)
        return sorted(links, key=lambda link: link[0].span)

    def companions(self, path: str) -> list[str]:
        """A module's interface is compiled with it."""
        stem, _, _ = path.rpartition(".")
        return list(filter(self._codebase.tree.has, [f"{stem}.ml", f"{stem}.mli"]))

    def _reading(self, path: str, module: Module, *, every_use: bool) -> Reading:
        parsed = self._codebase.parsed(path)
        if parsed.fault:
            module.is_complete = False
        return Reading(path, parsed, self._surroundings, module, every_use=every_use)

    def _loaded_files(self, path: str) -> Iterator[Link]:
        """The toplevel looks in the working folder, and then among the installed libraries."""
        for use in self._codebase.parsed(path).imports:
            if use.detail == "file":
                found = first_file(self._codebase, [beside(path, use.name), use.name])
                yield use, found or Target("external", use.name)
