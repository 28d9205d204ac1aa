"""Which of the files that declare a name a file of Kotlin or Scala can see."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from archline.checker.languages.jvm import source_sets
from archline.checker.languages.jvm.index import Index
from archline.checker.languages.jvm.kinds import EXPECTED
from archline.checker.languages.jvm.spelling import PLATFORM_ROOTS
from archline.checker.languages.support.names.declared_names import NAMESPACE, nearest
from archline.checker.languages.support.names.dotted_names import first_word

_BENCHMARKS = ("jmh", "benchmark")  # source sets that are no tests, and may use them


class _Rank(NamedTuple):
    is_double: bool  # it is a test's file of another module
    distance: int  # between the modules
    source_set: int


class Sight:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._declared = index.declared
        self._builds = index.builds
        self._place_of = cache(source_sets.place_of)

    def closest(
        self, importer: str, name: str, files: list[str], *, or_stranger: bool
    ) -> list[str]:
        """Those that the importer means. A stranger is one that its build files do not give it."""
        if importer in files:
            return [importer]
        usable = [file for file in files if not self._is_kept_from(importer, file)]
        if not usable and or_stranger:
            usable = [file for file in files if self._may_be_no_test(file)]
        ranked: dict[_Rank, list[str]] = {}
        for file in usable:
            rank = self._rank(importer, name, file, or_stranger=or_stranger)
            if rank is not None:
                ranked.setdefault(rank, []).append(file)
        if not ranked:
            return []
        best = ranked[min(ranked)]
        if len(best) > 1:
            best = [file for file in self._expected_for(name, best) if file in usable] or best
        if not self.are_variants(best):
            return nearest(importer, best)
        return [file for file in best if self._place_of(file) == self._place_of(importer)] or best

    def are_variants(self, files: Sequence[str]) -> bool:
        """Whether each is in a source set of its own, in one module. Some build then uses each."""
        if len(files) < 2:
            return True
        places = {self._place_of(file) for file in files}
        return len(places) == len(files) and len({place.module for place in places}) == 1

    def may_use(self, importer: str, name: str, file: str) -> bool:
        """False for a name that is kept to another Kotlin module, or to another Java package."""
        if self._declared.is_public(name, file):
            return True
        if file.endswith(".java"):
            return self._index.package_of(importer) == self._index.package_of(file)
        return self._builds.of(importer) == self._builds.of(file)

    def _expected_for(self, name: str, files: list[str]) -> list[str]:
        """The `expect` in the module of some `actual` declarations."""
        modules = set(map(self._builds.of, files))
        expected = self._declared.files(EXPECTED, name)
        return [file for file in dict.fromkeys(expected) if self._builds.of(file) in modules]

    def _is_kept_from(self, importer: str, file: str) -> bool:
        """Whether the file is a test's, and the importer is production code."""
        if not self._declared.is_test(file) or self._declared.is_test(importer):
            return False
        if self._place_of(importer).source_set in _BENCHMARKS:
            return False
        return self._builds.source_root(importer) != self._builds.source_root(file)

    def _may_be_no_test(self, file: str) -> bool:
        """Whether only a folder's name makes it a test, and it is no double of a library's."""
        if self._place_of(file).source_set:
            return False
        files = self._declared.files(NAMESPACE, self._index.package_of(file))
        return not all(map(self._declared.is_test, files))

    def _rank(self, importer: str, name: str, file: str, *, or_stranger: bool) -> _Rank | None:
        distance = self._builds.distance(importer, file)
        own = self._place_of(importer)
        _, source_set, folder = self._place_of(file)
        rank = source_sets.rank(own.source_set, source_set)
        if source_sets.exclude_each_other(own.folder, folder):
            rank = None
        is_double = distance != 0 and self._declared.is_test(file) and source_set != "testFixtures"
        if not or_stranger:
            # Gradle gives no module the tests of another. sbt can.
            if distance is None or rank is None or (is_double and not file.endswith(".scala")):
                return None
            if distance > 1 and self._is_used_by(importer, file, distance):
                return None
            return _Rank(is_double, distance, rank)
        if distance is None:
            if self._declared.is_platform(name) or self._is_a_librarys(importer, name):
                return None
            distance = len(self._builds.reach_of(importer).distances) + 2
        return _Rank(is_double, distance, source_sets.UNKNOWN + 1 if rank is None else rank)

    def _is_used_by(self, importer: str, file: str, distance: int) -> bool:
        """Whether the file's module uses the importer's, and the way back is only that of tests."""
        if self._declared.is_test(importer):
            return False
        reach = self._builds.reach_of(file)
        return reach.distances.get(self._builds.of(importer) or "", distance) < distance

    def _is_a_librarys(self, importer: str, name: str) -> bool:
        """Whether a library has the name, other than one of the importer's own family."""
        library = self._declared.library_of(importer, name)
        if first_word(name) in PLATFORM_ROOTS:
            library = first_word(name)
        return bool(library) and not self._index.package_of(importer).startswith(library)
