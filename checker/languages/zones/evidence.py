"""What imports show about a file whose zone is only a guess from its name."""

import posixpath
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property

from archline.checker.languages.scanner import Scanner
from archline.checker.languages.zones import JUDGED
from archline.checker.languages.zones.customs import Sign


class Evidence:
    """`guessed` has the signs that hide each file in doubt. Nothing else is ever overturned."""

    def __init__(self, scanner: Scanner, guessed: Mapping[str, Sequence[Sign]]) -> None:
        self._scanner = scanner
        self._guessed = guessed

    def overturned(self, judged: Sequence[str], owned: Container[str]) -> set[str]:
        """The files that are the project's own code after all.

        Those are the ones in a vendor's folder that imports the project, and the ones with a
        test's or a config's name that judged code imports. Each that is `owned` is judged in turn.
        """
        found = set()
        for path, signs in self._guessed.items():
            if all(sign.zone == "vendor" for sign in signs) and not self._is_vendored(path):
                found.add(path)
        importers = [*judged, *filter(owned.__contains__, found)]
        while importers:
            for target in self._files_imported_by(importers.pop()):
                if target in found or target not in self._guessed or self._is_vendored(target):
                    continue
                found.add(target)
                if target in owned:
                    importers.append(target)
        return found

    def _is_vendored(self, path: str) -> bool:
        return self._has_vendors_name(path) and posixpath.dirname(path) not in self._own_folders

    def _has_vendors_name(self, path: str) -> bool:
        return any(sign.zone == "vendor" for sign in self._guessed[path])

    @cached_property
    def _own_folders(self) -> set[str]:
        """The folders with a vendor's name, or below one, in which a file imports the project."""
        folders = set()
        for path in filter(self._has_vendors_name, self._guessed):
            folder = posixpath.dirname(path)
            if folder not in folders:
                zones = map(self._scanner.zones.of, self._files_imported_by(path))
                if any(zone in JUDGED for zone in zones):
                    folders.add(folder)
        return folders

    def _files_imported_by(self, path: str) -> Iterator[str]:
        for found in self._scanner.imports_of(path):
            if found.kind == "file":
                yield found.target
