"""Scala's packages: which a file can see, and what their package objects and givens add."""

from functools import cache

from archline.canonical.base.cached import cached_property
from archline.checker.languages.jvm.catalogue import Catalogue
from archline.checker.languages.jvm.index import SHARED_ROOTS
from archline.checker.languages.jvm.kinds import GIVEN, PACKAGE_OBJECT
from archline.checker.languages.jvm.overloads import Overloads, Use
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.scala.usage import IMPORTS, IN_THE_FILE, NOWHERE
from archline.checker.languages.support.names.declared_names import NAMESPACE, Declaration
from archline.checker.languages.support.names.dotted_names import first_word, last_word, prefixes

_ROOTS = (*SHARED_ROOTS, "io", "java", "javax", "jakarta", "scala")


class Packages:
    def __init__(self, catalogue: Catalogue, overloads: Overloads) -> None:
        self.catalogue = catalogue
        self.overloads = overloads
        self._declared = catalogue.declared
        self._builds = catalogue.index.builds
        self._by_package: dict[tuple[str, str], list[tuple[str, Declaration]]] = {}  # and by kind
        for kind in (PACKAGE_OBJECT, GIVEN):
            for file, declaration in self._declared.of_kind(kind):
                self._by_package.setdefault((declaration.name, kind), []).append(
                    (file, declaration)
                )
        self.is_seen = cache(self._find_if_seen)

    def has_word(self, word: str) -> bool:
        """Whether any package may have something of that name. Few words in code are such."""
        return self.catalogue.has_word(word) or word in self._words

    def is_package(self, name: str) -> bool:
        """Whether the repository has such a package. "" is that of files which name none."""
        return not name or name in self._declared.namespaces

    def is_root(self, word: str) -> bool:
        """Whether a word is known to start full names."""
        return word in _ROOTS or word in self._declared.namespaces or word in self._imported_roots

    def objects_of(self, importer: str, package: str) -> list[str]:
        """The files with the package's object, or with an `export` of all that something has."""
        found = self._by_package.get((package, PACKAGE_OBJECT), [])
        return self._in_sight(importer, package, [file for file, _ in found])

    def objects_with(self, importer: str, package: str, word: str, use: Use) -> list[str]:
        """Those of them that inherit a member."""
        files = []
        for file, declaration in self._by_package.get((package, PACKAGE_OBJECT), ()):
            if self.overloads.is_member(word, use._replace(receivers=_bases_of(declaration))):
                files.append(file)
        return self._in_sight(importer, package, files)

    def open_objects_of(self, importer: str, package: str) -> list[str]:
        """Those of them that have a base, from which they may have implicits."""
        found = self._by_package.get((package, PACKAGE_OBJECT), [])
        return self._in_sight(importer, package, [file for file, each in found if each.extends])

    def objects_beyond_sight(self, importer: str, package: str) -> list[str]:
        """Those of them that derive from a library's class, which may have any name."""
        files = []
        for file, declaration in self._by_package.get((package, PACKAGE_OBJECT), ()):
            if not all(map(self.overloads.is_wholly_known, _bases_of(declaration))):
                files.append(file)
        return self._in_sight(importer, package, files)

    def givens_of(self, importer: str, package: str, words: str = "") -> list[str]:
        """The files with top-level givens or implicits, of a type that has each of the words."""
        files = []
        for file, declaration in self._by_package.get((package, GIVEN), ()):
            if set(words.split()).issubset(declaration.extends.split()):
                files += self._in_sight(importer, package, [file])
        return list(dict.fromkeys(files))

    def _in_sight(self, importer: str, package: str, files: list[str]) -> list[str]:
        files = list(dict.fromkeys(files))
        return self.catalogue.sight.closest(importer, package, files, or_stranger=False)

    def _find_if_seen(self, importer: str, package: str) -> bool:
        """Whether the importer's build has a file in the package, or in one inside it."""
        files = self._one_file_each.get(package, {}).values()
        return any(self._in_sight(importer, package, [file]) for file in files)

    @cached_property
    def _one_file_each(self) -> dict[str, dict[tuple[str | None, bool], str]]:
        """By package, a file of each module that has it, and one of that module's tests."""
        files: dict[str, dict[tuple[str | None, bool], str]] = {}
        for file, declaration in self._declared.of_kind(NAMESPACE):
            key = (self._builds.of(file), self._declared.is_test(file))
            for package in prefixes(declaration.name):
                files.setdefault(package, {}).setdefault(key, file)
        return files

    @cached_property
    def _words(self) -> set[str]:
        return set(map(last_word, self._declared.namespaces))

    @cached_property
    def _imported_roots(self) -> set[str]:
        """The first words of the imports that stand outside any class, in any file."""
        roots = set()
        codebase = self.catalogue.index.codebase
        for path in codebase.paths_in("scala"):
            for written in codebase.parsed(path).imports:
                usage = written.detail
                # After `import config._`, a first word may be a member of `config`.
                if usage.form not in (*IMPORTS, "package") or usage.via == IN_THE_FILE:
                    break
                if usage.via == NOWHERE and not usage.receivers and usage.form != "package":
                    roots.add(plain_name(first_word(usage.prefix or written.name)))
        return roots


def _bases_of(package_object: Declaration) -> list[str]:
    return list(map(last_word, package_object.extends.split()))
