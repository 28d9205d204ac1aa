"""The Clojure projects of a repository, and what each has on its class path."""

import re
from collections.abc import Iterable
from functools import cache

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.clojure.manifests import MANIFEST_NAMES, Manifest
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.places import Manifests, has_folder


class Projects:
    """A project is known by the folder of its manifests. A file under none has None for it."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._manifests = Manifests(codebase, *(f"/{name}" for name in MANIFEST_NAMES))
        self._reader = ManifestReader(codebase)
        self._polylith = Manifests(codebase, "/workspace.edn")
        self.of = self._manifests.folder_above
        self._read = cache(self._read_manifests)
        self._reach = cache(self._find_reach)
        self.outside_words = cache(self._outside_words)

    def sees(self, importer: str, file: str) -> bool:
        own = self.of(importer)
        other = self.of(file)
        if own is None or other is None or other in self._reach(own):
            return True
        # The bricks of a Polylith workspace use one another without saying so.
        workspace = self._polylith.folder_above(importer)
        return workspace is not None and workspace == self._polylith.folder_above(file)

    def report_faults(self, source: str) -> None:
        """Those of the manifests that a file is under."""
        self.source_folders(self.of(source))
        self._reader.report_above(source)

    def source_folders(self, project: str | None) -> list[str]:
        if project is None:
            return []
        return [joined(project, each) for read in self._read(project) for each in read.folders]

    def _find_reach(self, project: str) -> set[str]:
        """The project itself, and all those that it uses from the repository."""
        reach = {project}
        waiting = [project]
        while waiting:
            new = set(self._used_by(waiting.pop())) - reach
            reach |= new
            waiting += new
        return reach

    def _used_by(self, project: str) -> Iterable[str]:
        for folder in self.source_folders(project):
            if not is_outside(folder) and has_folder(self._codebase, folder):
                used = self.of(joined(folder, "deps.edn"))
                if used is not None:
                    yield used
        for manifest in self._read(project):
            for artifact in manifest.artifacts:
                yield from self._makers.get(artifact, ())

    def _outside_words(self, project: str | None) -> set[str]:
        """The words in the names of the outside libraries that a project uses, and those names."""
        words: set[str] = set()
        if project is None:
            return words
        for used in self._reach(project):
            for manifest in self._read(used):
                for artifact in set(manifest.artifacts) - self._makers.keys():
                    words.update(artifact.split("/"), re.split("[./]", artifact))
                    words.add(artifact.rpartition("/")[2].partition("-")[0])
        return words

    @cached_property
    def _makers(self) -> dict[str, list[str]]:
        """Leiningen's modules name one another by version, and are built together all the same."""
        makers: dict[str, list[str]] = {}
        for project in self._manifests.by_folder:
            path = joined(project, "project.clj")
            if self._codebase.tree.has(path) and not self._codebase.is_test(path):
                for manifest in self._read(project):
                    if manifest.name:
                        makers.setdefault(manifest.name, []).append(project)
        return makers

    def _read_manifests(self, project: str) -> list[Manifest]:
        paths = self._manifests.by_folder[project]
        return [self._reader.read(path, Manifest) or Manifest() for path in paths]
