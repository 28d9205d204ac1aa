"""What all the C# files of a tree declare, arranged for looking names up."""

from functools import cache
from itertools import chain

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.csharp.declarations import FRIENDS, INTERFACE, PARTIAL_TYPE
from archline.checker.languages.csharp.extensions import Extensions
from archline.checker.languages.csharp.names import Usage
from archline.checker.languages.csharp.own_types import OwnTypes
from archline.checker.languages.csharp.projects import Projects
from archline.checker.languages.csharp.symbols import without_arity
from archline.checker.languages.csharp.usings import Usings
from archline.checker.languages.support.names.declared_names import (
    NAMESPACE,
    NOT_PUBLIC,
    Declaration,
    DeclaredNames,
)
from archline.checker.languages.support.names.dotted_names import first_word, last_word
from archline.checker.languages.support.names.members import Members

_PLATFORM = ("System", "Microsoft", "Windows")


class Catalogue:
    def __init__(self, codebase: Codebase[Usage, Declaration]) -> None:
        self._projects = Projects(codebase)
        self.declared = DeclaredNames(codebase, self._projects, _PLATFORM)
        interfaces = {interface.name for _, interface in self.declared.of_kind(INTERFACE)}
        self.members = Members(self.declared.type_declarations(), interfaces)
        self.usings = Usings(codebase, self.declared, self._projects)
        self.own_types = OwnTypes(codebase, self.members, self.usings)
        self.extensions = Extensions(self.declared, self.members, self.own_types)
        self.namespaces_with: dict[str, list[str]] = {}  # by the last word of a type in them
        for name in self.declared.types:
            namespace, _, word = name.rpartition(".")
            self.namespaces_with.setdefault(word, []).append(namespace)
        # The last words of all types and namespaces, and those that no namespace has.
        of_namespaces = set(map(last_word, self.declared.namespaces))
        self.words = self.namespaces_with.keys() | of_namespaces
        self.only_types = self.words - of_namespaces
        self._names_friends = cache(self._projects.names_friends)

    def meant(
        self, importer: str, type_name: str, files: list[str], or_stranger: bool
    ) -> list[str]:
        """Those of the files with a type that an importer may mean, the likeliest first."""
        usable = files
        if self.declared.files(NOT_PUBLIC, type_name):
            usable = [file for file in files if not self._is_internal(importer, type_name, file)]
        found = self.declared.in_reach(importer, type_name, usable)
        if not found and or_stranger:
            found = self.declared.strangers(importer, type_name, files)
        return found

    def files_of(self, type_name: str, importer: str, *, or_stranger: bool) -> list[str]:
        """The file that an importer means by a type, with its other parts in the same project."""
        files = self.declared.files_to_try(importer, type_name)
        found = self.meant(importer, type_name, files, or_stranger)
        if not found:
            return []
        if found[0] == importer:
            return [importer]
        return self.parts_of(type_name, found[0], importer)

    def parts_of(self, type_name: str, file: str, importer: str) -> list[str]:
        """A file that declares a type, with those that an importer sees the rest of it in."""
        parts = self.declared.files(PARTIAL_TYPE, type_name)
        if file not in parts:
            return [file]
        project = self._projects.of(file)
        is_test = self.declared.is_test
        parts = [part for part in parts if self._projects.of(part) == project]
        parts = [part for part in parts if part == file or self._projects.is_compiled(part)]
        return [part for part in parts if is_test(file) or is_test(importer) or not is_test(part)]

    def are_in_one_project(self, file: str, other: str) -> bool:
        return self._projects.of(file) == self._projects.of(other)

    def _is_internal(self, importer: str, type_name: str, file: str) -> bool:
        """Whether a file keeps a type to a project that is not the importer's."""
        project = self._projects.of(file)
        if project is None or self._projects.of(importer) in (project, None):
            return False
        if self._projects.reach_of(importer).linked_files.get(file) == 0:
            return False
        if project in self._projects_with_friends or self._names_friends(project):
            return False
        return not self.declared.is_public(type_name, file)

    @cached_property
    def _projects_with_friends(self) -> set[str | None]:
        projects = set()
        for file, _ in self.declared.of_kind(FRIENDS):
            projects.update(self._projects.compiling(file))
        return projects

    def missing(self, importer: str, name: str, shown_as: str = "") -> Target:
        """The target of a fully qualified name that no file declares."""
        target = self.declared.missing(importer, name, without_arity(shown_as or name))
        root = first_word(name)
        is_a_library = self.is_library_root(importer, root)
        if target.kind == "external" and root in self._own_roots and not is_a_library:
            return Target("unresolved", target.name)
        return target

    def is_library_root(self, importer: str, word: str) -> bool:
        """Whether the name of a package that a file's project uses starts with a word."""
        return word.lower() in map(first_word, self._projects.reach_of(importer).libraries)

    def has_unknown_base(self, heirs: str) -> bool:
        """Whether the types around a name may inherit properties from a library's class."""
        for base in chain.from_iterable(map(self.members.bases, heirs.split())):
            for ancestor in self.members.ancestors(base):
                is_interface = ancestor.startswith("I") and ancestor[1:2].isupper()
                if not is_interface and not self.members.named(ancestor):
                    return True
        return False

    @cached_property
    def _own_roots(self) -> set[str]:
        """The first words of the repository's namespaces."""
        roots = set()
        for file, namespace in self.declared.of_kind(NAMESPACE):
            if first_word(namespace.name) not in roots and not self.declared.is_test(file):
                roots.add(first_word(namespace.name))
        return roots.difference(_PLATFORM)
