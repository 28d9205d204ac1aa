"""The part of a change that can alter what imports what, or which files are judged."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence, Set

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import covered, covers_any
from archline.checker.languages.registry import (
    LANGUAGES,
    Language,
    language_of,
    languages_steered_by,
)
from archline.checker.languages.sources import may_be_source
from archline.checker.languages.zones import ATTRIBUTES_FILE, may_decide_zones
from archline.checker.matrix import is_matrix_name
from archline.checker.notations.registry import is_diagram_name
from archline.checker.project.outline import Outline
from archline.checker.project.project import Project
from archline.hooks.git.change import Change


class CodeChange:
    def __init__(
        self, project: Project, before: Project, change: Change, touched: Set[str]
    ) -> None:
        self._project = project
        self._before = before
        self._moved = change.added | change.deleted
        self._touched = touched

    def reaches(self, outline: Outline) -> bool:
        """Whether it matters to a file's diagrams that are held to the code."""
        if self._may_change_zones or covers_any(outline.refs, self._judged):
            return True
        # A file that comes or goes can be unowned, or take an import away from another file.
        if covers_any(outline.reconciled_roots, sorted(self._moved.intersection(self._judged))):
            return True
        if any(self._owns_file_of(outline, each) for each in self._languages_with_manifest):
            return True
        return self._overturns_a_guess(outline)

    def reaches_layers(self) -> bool:
        if self._judged or self._languages_with_manifest or self._may_change_zones:
            return True
        if not self._guessed:
            return False
        layered = self._project.layered_code
        return layered is None or not layered.account.meant.isdisjoint(self._guessed)

    def may_alter_imports(self) -> bool:
        """Whether it matters to rules that may be about source files of any place and zone."""
        return bool(self._source_files or self._languages_with_manifest or self._may_change_zones)

    def reaches_rules_by_path(self, matrix_path: str) -> bool:
        """Whether it matters to a matrix's rules that need no diagram."""
        if self._languages_with_manifest or self._may_change_zones:
            return True
        matrix = self._project.matrices.get(matrix_path)
        if matrix is None or not all(map(self._project.tree.has, self._source_files)):
            return bool(self._source_files)
        from archline.checker.project.file_graph.code_graph import graph_by_path

        graph = graph_by_path(matrix, self._project)
        watched = graph.account.meant.union(graph.reading.paths, *graph.reading.measured.values())
        if not watched.isdisjoint(self._source_files):
            return True
        # Any file can change where the imports of another lead, as by declaring a name.
        read = set(map(language_of, graph.reading.paths))
        read.update(*[LANGUAGES[language].kin for language in read if language])
        is_foreign = read.isdisjoint(map(language_of, self._source_files))
        if is_foreign and not matrix.scan and self._moved.isdisjoint(self._source_files):
            return False
        old_matrix = self._before.matrices.get(matrix_path)
        if old_matrix is None:
            return True
        old = graph_by_path(old_matrix, self._before)
        return (old.reading.paths, old.imports) != (graph.reading.paths, graph.imports)

    def has_source_files(self) -> bool:
        """Whether it touches any that a diagram might judge, whatever their zones."""
        return bool(self._source_files)

    @cached_property
    def _source_files(self) -> list[str]:
        """The touched source files and links to folders, less what is excluded, sorted.

        A file behind a link is listed by that name too.
        """
        if not any(map(may_be_source, self._touched)) and not self._project.tree.links():
            return []
        scanner = self._project.scanner
        links = scanner.links
        touched = set(self._touched)
        touched.update([alias for alias, real in links.real_files.items() if real in touched])
        paths = list(filter(scanner.sources.kind_of, filter(may_be_source, touched)))
        paths += touched & links.to_folders.keys()
        return sorted(path for path in paths if not scanner.zones.is_excluded(path))

    @cached_property
    def _judged(self) -> list[str]:
        """Those whose zone is judged, sorted."""
        return [path for path in self._source_files if self._project.scanner.zones.is_judged(path)]

    @cached_property
    def _guessed(self) -> list[str]:
        """Those that only their names keep from being judged, sorted."""
        paths = filter(self._project.tree.has, self._source_files)
        return [path for path in paths if self._project.scanner.zones.zoning(path).guesses]

    def _overturns_a_guess(self, outline: Outline) -> bool:
        """Whether imports show a touched file to be judged, whatever its name says."""
        if not self._guessed:
            return False
        scanner = self._project.scanner
        # With no owner, a test stays a test, while a vendor's folder speaks for itself.
        vendored = [path for path in self._guessed if scanner.zones.of(path) == "vendor"]
        under_root = set(_covered_by_any(outline.reconciled_roots, vendored))
        if not under_root and not covers_any(outline.refs, self._guessed):
            return False
        from archline.checker.project.accounting import Account

        owned = set(_covered_by_any(outline.refs, scanner.sources.candidates))
        account = Account(scanner, sorted(owned | under_root), owned)
        return not account.meant.isdisjoint(self._guessed)

    @cached_property
    def _may_change_zones(self) -> bool:
        """Whether it touches a file that is no source file, and yet decides some zones."""
        for path in self._touched:
            if posixpath.basename(path) == ATTRIBUTES_FILE:
                from archline.checker.languages.zones.zoning import sets_zones

                if sets_zones(self._project.tree, path) or sets_zones(self._before.tree, path):
                    return True
        paths = [path for path in self._moved if may_decide_zones(posixpath.basename(path))]
        return bool(paths) and any(map(self._project.scanner.zones.rest_on, paths))

    @cached_property
    def _languages_with_manifest(self) -> list[Language]:
        """The languages that have a manifest among the touched files."""
        names = set()
        for path in self._touched:
            if not (is_diagram_name(path) or is_matrix_name(path)):
                names.add(posixpath.basename(path))
        languages = {key for name in names for key in languages_steered_by(name)}
        if languages:  # `.gitignore` is one of Lua's, which most repositories lack
            languages &= self._project.scanner.languages | self._before.scanner.languages
        return [LANGUAGES[key] for key in sorted(languages)]

    def _owns_file_of(self, outline: Outline, language: Language) -> bool:
        paths = _covered_by_any(outline.refs, self._project.tree.paths)
        return any(path.endswith(language.suffixes) for path in paths)


def _covered_by_any(patterns: Iterable[str], sorted_paths: Sequence[str]) -> Iterator[str]:
    for pattern in patterns:
        yield from covered(pattern, sorted_paths)
