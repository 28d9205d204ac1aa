"""Which type a C# type derives from."""

from functools import cache

from archline.checker.languages.csharp.catalogue import Catalogue
from archline.checker.languages.csharp.declarations import INTERFACE
from archline.checker.languages.csharp.symbols import ROOTED
from archline.checker.languages.csharp.usings import Level
from archline.checker.languages.support.names.dotted_names import first_word
from archline.checker.languages.support.names.inheritance import DeclaredType, Inheritance


class Bases(Inheritance):
    private_members_block = False

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue.declared)
        self._catalogue = catalogue
        self._declared = catalogue.declared
        self._levels = cache(catalogue.usings.levels)
        self._declared_in = cache(self._with_its_parts)

    def has_member(self, path: str, type_name: str, member: str) -> bool:
        """Whether a type of a file has a member, in one of its parts or from a base."""
        if not self.is_a_member(member):
            return False
        return self.holder(self._declared_in(path, type_name), member) is not None

    def look_up(self, file: str, namespace: str, name: str) -> DeclaredType | None:
        if name.startswith(ROOTED):
            return self._by_full_name(name.removeprefix(ROOTED), file)
        head, dot, rest = name.partition(".")
        for level in self._levels(file, namespace):
            if self.declares(file, level.prefix + head):
                return self._with_its_parts(file, level.prefix + name)
            found = self._by_full_name(level.prefix + name, file)
            if found or (rest and level.prefix + head in self._declared.namespaces):
                return found
            if head in level.aliases:
                return self._by_full_name(level.aliases[head].name + dot + rest, file)
            found = self._imported(level, name, file)
            if found:
                return found
        return None

    def shares_internals(self, file: str, other: str) -> bool:
        return self._catalogue.are_in_one_project(file, other)

    def passes_on(self, base: DeclaredType, heir: DeclaredType) -> bool:
        """A class has no members from the interfaces that it implements."""
        return self._is_interface(heir) or not self._is_interface(base)

    def _is_interface(self, declared: DeclaredType) -> bool:
        files = self._declared.files(INTERFACE, declared.name)
        return any(file in files for file in declared.files)

    def _imported(self, level: Level, name: str, file: str) -> DeclaredType | None:
        for imported in level.imported:
            if self.existing(self._by_full_name(f"{imported}.{first_word(name)}", file)):
                return self._by_full_name(f"{imported}.{name}", file)
        return None

    def _by_full_name(self, name: str, importer: str) -> DeclaredType | None:
        type_name = self._declared.type_in(name)
        if type_name is None:
            return None
        files = self._catalogue.files_of(type_name, importer, or_stranger=False)
        if not files:
            return None
        if files == [importer]:
            return self._with_its_parts(importer, name)
        return DeclaredType(name, tuple(files))

    def _with_its_parts(self, file: str, name: str) -> DeclaredType:
        """A type that a file declares."""
        top_level = self._declared.type_in(name) or name
        return DeclaredType(name, tuple(self._catalogue.parts_of(top_level, file, file)))
