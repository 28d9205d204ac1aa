"""Imports in languages where an import is code that runs, such as a call of `require`."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from archline.checker.files.paths import is_outside
from archline.checker.languages.api import AnyCodebase, Span, Target, WrittenImport
from archline.checker.languages.inspector import Inspector
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.loading.constant_strings import THIS_FILE, path_of
from archline.checker.languages.support.places import file_at


class Load(NamedTuple):
    """The detail of such an import."""

    kind: str  # each language has its own, such as "module" and "file"
    value: str  # the name or the path, folded as `constant_strings` describes
    is_deferred: bool = False
    is_optional: bool = False  # the code goes on if there is no such file


class LoadInspector(Inspector[Load]):
    def is_deferred(self, written: WrittenImport[Load]) -> bool:
        return written.detail.is_deferred


class LoadResolver(WholeFileResolver[Load]):
    """It raises no alarm for a file that git ignores, which a build or the user is to provide."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._ignored = IgnoredFiles(codebase.tree)

    def resolve(self, path: str, written: WrittenImport[Load]) -> list[Target]:
        targets = super().resolve(path, written)
        return [target for target in targets if not self._is_made_later(target)]

    def _is_made_later(self, target: Target) -> bool:
        return bool(target.expected_at) and self._ignored.has(target.expected_at)


class Regions:
    """Parts of a text, such as its functions. One may lie inside another."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(spans):
            if not self._ends or end > self._ends[-1]:
                self._starts.append(start)
                self._ends.append(end)

    def __contains__(self, offset: int) -> bool:
        position = bisect_right(self._starts, offset) - 1
        return position >= 0 and offset < self._ends[position]


def distinct(imports: Iterable[WrittenImport[Load]]) -> list[WrittenImport[Load]]:
    """The first import with each detail, in the order of the text."""
    first: dict[Load, WrittenImport[Load]] = {}
    for written in sorted(imports, key=lambda written: written.span):
        first.setdefault(written.detail, written)
    return list(first.values())


def eager_first(imports: Iterable[WrittenImport[Load]]) -> list[WrittenImport[Load]]:
    """The order in which to cite links, as a rule may overlook one that is deferred."""
    return sorted(imports, key=lambda written: written.detail.is_deferred)


def loaded_file(
    codebase: AnyCodebase, importer: str, load: Load, working_folders: Iterable[str]
) -> Target:
    """Where a path leads from the first folder that has it. It is missed in the first of all."""
    name = load.value.replace(f"{THIS_FILE}/..", ".", 1)
    if name.startswith(("~", "\\")) or ":" in name:  # a home folder, a drive or a URL
        return Target("external", name)
    paths = [path_of(load.value, importer, folder) for folder in working_folders]
    paths = [path for path in paths if not is_outside(path)]
    for path in paths:
        found = file_at(codebase, path)
        if found:
            return found
    if load.is_optional or not paths:
        return Target("external", name)
    return Target("unresolved", name, paths[0])
