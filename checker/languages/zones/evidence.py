"""What imports show about a file whose zone is only a guess from its name."""

import posixpath
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.resolution import Import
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
            imported = self._guessed.keys() & self._files_imported_by(importers)
            imported |= self._guessed.keys() & _package_markers_above(imported)
            new = [path for path in imported - found if not self._is_vendored(path)]
            found.update(new)
            importers = list(filter(owned.__contains__, new))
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
            if folder in folders:
                continue
            if any(map(self._leads_into_the_project, self._scanner.imports_of(path))):
                folders.add(folder)
        return folders

    def _leads_into_the_project(self, found: Import) -> bool:
        path = found.target if found.kind == "file" else found.expected_at
        return bool(path) and self._scanner.zones.of(path) in JUDGED

    def _files_imported_by(self, paths: Sequence[str]) -> set[str]:
        self._scanner.share_out(paths)
        imports = chain.from_iterable(map(self._scanner.imports_of, paths))
        return {found.target for found in imports if found.kind == "file"}


def _package_markers_above(paths: Iterable[str]) -> Iterator[str]:
    """Each `__init__.py` on the way to a module runs when that is imported."""
    for path in paths:
        for language in LANGUAGES.values():
            if language.package_marker and path.endswith(language.suffixes):
                for folder in folders_above(path):
                    yield joined(folder, language.package_marker)
