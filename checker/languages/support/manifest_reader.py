"""Reading all manifests of a kind, where some are a test's fixtures and broken on purpose."""

from collections.abc import Callable
from copy import copy
from posixpath import dirname

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifests import Content, read_manifest


class ManifestReader:
    """The fault of a manifest that is not judged is reported only with a source file below it."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._held: dict[str, list[tuple[str, int, str]]] = {}  # by folder
        self._holding = copy(codebase)
        self._holding.report_unreadable = self._hold

    def read(self, path: str, parse: Callable[[bytes], Content]) -> Content | None:
        return read_manifest(self._holding, path, parse)

    def report_above(self, source: str) -> None:
        if self._held:
            for folder in folders_above(source):
                for fault in self._held.pop(folder, ()):
                    self._codebase.report_unreadable(*fault)

    def _hold(self, path: str, line: int, cause: str) -> None:
        if self._codebase.is_judged(path):
            self._codebase.report_unreadable(path, line, cause)
        else:
            self._held.setdefault(dirname(path), []).append((path, line, cause))
