"""What a full name means to a file of Kotlin or Scala."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from archline.checker.languages.api import Target
from archline.checker.languages.jvm.index import SHARED_ROOTS, Index
from archline.checker.languages.jvm.kinds import (
    ACTUAL,
    ALIAS,
    EXPECTED,
    FACADE,
    FUNCTION,
    PROPERTY,
    TYPE_KINDS,
)
from archline.checker.languages.jvm.sight import Sight
from archline.checker.languages.jvm.source_sets import place_of
from archline.checker.languages.support.names.declared_names import TYPE, Declaration
from archline.checker.languages.support.names.dotted_names import last_word, prefixes

_FEW = 20
_STANDARD_ROOTS = ("kotlin", "kotlinx", "scala", "java", "javax")


class Meaning(NamedTuple):
    """A type, or one overload of a function."""

    declaration: Declaration
    # More than one if each is built for another platform or variant, or if nothing decides.
    files: tuple[str, ...]


class Catalogue:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.declared = self.index.declared
        self.missing = self.index.missing
        self.sight = Sight(self.index)
        # By full name, by the module of the file, each with its file.
        self._names: dict[str, dict[str, list[tuple[str, Declaration]]]] = {}
        for kind in (TYPE, ALIAS, FUNCTION, PROPERTY):
            for file, declaration in self.declared.of_kind(kind):
                by_module = self._names.setdefault(declaration.name, {})
                by_module.setdefault(self._home_of(file), []).append((file, declaration))
        self._words = set(map(last_word, self._names))
        self._meanings = cache(self._find_meanings)

    def has_word(self, word: str) -> bool:
        """Whether any package has something of that name. Few words in code are such."""
        return word in self._words

    def is_own_package(self, importer: str, name: str) -> bool:
        return name not in self.declared.types and self.declared.owns(importer, name)

    def in_sight(self, importer: str, name: str) -> list[Meaning]:
        """What the importer's build gives it under a full name."""
        if name not in self._names:
            return []
        return self._meanings(importer, name, False)

    def by_wildcard(self, importer: str, name: str) -> list[Meaning]:
        """The same for a package that an import spells out, so that any module may have it."""
        meanings = self.in_sight(importer, name) or self._anywhere(importer, name)
        return [each for each in meanings if self.sight.may_use(importer, name, each.files[0])]

    def spelled_out(self, importer: str, name: str) -> list[Meaning]:
        """What a full name is, or lies inside."""
        for prefix in prefixes(name):
            is_root_word = "." not in prefix and prefix != name
            if prefix not in self._names or (is_root_word and not prefix[:1].isupper()):
                continue
            meanings = self.in_sight(importer, prefix) or self._anywhere(importer, prefix)
            if prefix != name:  # a function has no members, and a package may have its name
                kinds = [TYPE, ALIAS]
                if prefix not in self.declared.namespaces:
                    kinds.append(PROPERTY)
                meanings = [each for each in meanings if each.declaration.kind in kinds]
            if meanings:
                return meanings
        return []

    def qualified_in_code(self, importer: str, name: str, *, is_type: bool) -> list[Target]:
        """Where a name leads that may start with a package, or with a library's variable."""
        words = name.split(".")
        for count in range(2, len(words) + 1):
            prefix = ".".join(words[:count])
            if prefix in self._names and prefix not in self.declared.namespaces:
                meanings = self.spelled_out(importer, prefix)
                types = [each for each in meanings if each.declaration.kind == TYPE]
                if meanings:
                    return self.targets(types or meanings, prefix)
        root = words[0]
        is_root = is_type or root in _STANDARD_ROOTS or root in self.declared.namespaces
        return self.outside(importer, name, is_root=is_root)

    def outside(self, importer: str, name: str, *, is_root: bool) -> list[Target]:
        """Where a name in code leads that no file declares. `is_root` is of its first word."""
        spelled = _package_and_type(name.split("."), is_root=is_root)
        if spelled:
            return [self.missing(importer, spelled, spelled)]
        return []

    def targets(self, meanings: Sequence[Meaning], shown_as: str) -> list[Target]:
        targets = []
        for meaning in meanings:
            if self.sight.are_variants(meaning.files):
                targets += [Target("file", file) for file in meaning.files]
            else:
                targets.append(Target("unresolved", shown_as))
        return list(dict.fromkeys(targets))

    def targets_for_java(self, importer: str, name: str) -> list[Target]:
        """Where Java's import of a Kotlin or Scala class, or of one of its members, leads."""
        type_name = self.declared.type_in(name) or name
        files = self.declared.types.get(type_name, [])
        package, _, word = type_name.rpartition(".")
        meanings = self.spelled_out(importer, type_name)
        if not meanings or not set(files).issubset(self.declared.files(FACADE, word)):
            return self.targets(meanings, name)
        # With `@JvmMultifileClass`, several files make one class.
        member = self.spelled_out(importer, package + name.removeprefix(type_name))
        with_member = {file for meaning in member for file in meaning.files}
        parts = [file for file in files if file in with_member] or meanings[0].files
        return [Target("file", file) for file in parts]

    def counterparts(self, path: str) -> list[str]:
        """The files of its module with an `actual` for its `expect`, and the other way round."""
        files = []
        for kind, name, _, _ in self.index.codebase.declarations(path):
            if kind in (EXPECTED, ACTUAL):
                files += self.declared.files(ACTUAL if kind == EXPECTED else EXPECTED, name)
        module = self.index.builds.of(path)
        return [file for file in files if self.index.builds.of(file) == module]

    def _home_of(self, path: str) -> str:
        """A file's module, or the folder that looks like it if no build file says."""
        module = self.index.builds.of(path)
        if module is None:
            return place_of(path).module
        return module

    def _anywhere(self, importer: str, name: str) -> list[Meaning]:
        if name not in self._names:
            return []
        return self._meanings(importer, name, True)

    def _find_meanings(self, importer: str, name: str, or_stranger: bool) -> list[Meaning]:
        by_module = self._names[name]
        modules: Iterable[str] = by_module
        if len(by_module) > _FEW and not or_stranger:  # a thousand samples may have one name
            used = {self._home_of(importer), *self.index.builds.reach_of(importer).distances}
            modules = sorted(module for module in used if module in by_module)
        overloads: dict[tuple[str, ...], dict[str, Declaration]] = {}
        for module in modules:
            for file, declaration in by_module[module]:
                overloads.setdefault(_signature(file, declaration), {})[file] = declaration
        meanings = []
        for declarations in overloads.values():
            files = self.sight.closest(importer, name, list(declarations), or_stranger=or_stranger)
            # An `actual` function does not repeat the default values of its `expect`.
            fullest = max(declarations.values(), key=lambda each: len(each.members))
            is_one_module = len(set(map(self.index.builds.of, files))) == 1
            if (
                fullest.kind not in TYPE_KINDS
                and is_one_module
                and not self.sight.are_variants(files)
            ):
                # They differ in what is not kept, as `List<A>.f()` and `List<B>.f()` do.
                meanings += [Meaning(declarations[file], (file,)) for file in files]
            elif files:
                meanings.append(Meaning(fullest, tuple(files)))
        return meanings


def _package_and_type(words: list[str], *, is_root: bool) -> str:
    """The start of a name that is a package and a type, going by the custom of their capitals."""
    root = words[0]
    if not root[:1].islower():
        return ""
    for count, word in enumerate(words, 1):
        if word[:1].isupper():
            is_constant = word.isupper() and count == 2  # `limits.MAX`
            is_long = count > 2 and (root in SHARED_ROOTS or not word.isupper())
            if is_long or (is_root and not is_constant):
                return ".".join(words[:count])
            return ""
    if root in _STANDARD_ROOTS and len(words) > 2:  # as `kotlin.math.max` is
        return ".".join(words[:3])
    return ""


def _signature(file: str, declaration: Declaration) -> tuple[str, ...]:
    """What tells overloads apart. An `actual typealias` stands for an `expect class`."""
    if declaration.kind == ALIAS and file.endswith(".scala"):
        return (ALIAS,)
    if declaration.kind in (TYPE, ALIAS):
        return (TYPE,)
    parameters = [parameter.lstrip("=*") for parameter in declaration.members.split()]
    return (declaration.kind, declaration.extends, *parameters)
