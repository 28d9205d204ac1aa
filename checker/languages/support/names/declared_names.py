"""Finding files by the names that they declare, as Java and C# do.

Only top-level types are looked up. A nested type or a member is in the file of the type that its
name starts with.
"""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from posixpath import basename, dirname
from typing import Any, NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.support.names.dotted_names import first_word, is_within, prefixes
from archline.checker.languages.support.names.modules import Modules

# The kinds of declaration that every such language has. It may add its own.
NAMESPACE = "namespace"
TYPE = "type"
NOT_PUBLIC = "not public"  # a type that is declared as a `TYPE` too
INNER_TYPE = "inner"  # one that no other file can name by itself

# The line and name by which a file's imports are told apart.
ImportKey = tuple[int, str]

_FAR = 1_000_000  # the distance of a file that may be in reach, though no build file says so


class Declaration(NamedTuple):
    kind: str
    name: str  # fully qualified
    # Both have spaces between their words. See `members` for how they are spelled.
    extends: str = ""
    members: str = ""


class DeclaredNames:
    """The files that declare each name, and which of them an importer means.

    `platform` has the first words of namespaces that a repository adds to but does not own.
    A *stranger* is a file of a module that the importer's module does not use.
    `declarations_of` is for a file that declares more than its text alone can tell.
    """

    def __init__(
        self,
        codebase: Codebase[Any, Declaration],
        modules: Modules,
        platform: Collection[str],
        declarations_of: Callable[[str], Iterable[Declaration]] | None = None,
    ) -> None:
        self._codebase = codebase
        self.report_unreadable = codebase.report_unreadable
        self._modules = modules
        self._platform = platform
        self._files: dict[str, dict[str, list[str]]] = {NAMESPACE: {}, TYPE: {}}
        self._by_kind: dict[str, list[tuple[str, Declaration]]] = {}
        for path in codebase.paths:
            declarations_here: Iterable[Declaration] = codebase.declarations(path)
            if declarations_of:
                declarations_here = declarations_of(path)
            for declaration in declarations_here:
                self._by_kind.setdefault(declaration.kind, []).append((path, declaration))
        for kind, declarations in self._by_kind.items():
            files = self._files.setdefault(kind, {})
            for path, declaration in declarations:
                files.setdefault(declaration.name, []).append(path)
        self.types = self._files[TYPE]
        self._not_public = {(file, each.name) for file, each in self.of_kind(NOT_PUBLIC)}
        self._twins: dict[str, dict[str | None, list[str]]] = {}  # by type and module
        self.is_test = cache(codebase.is_test)
        self._module_of = cache(modules.of)
        self._reach_of = cache(modules.reach_of)
        self._is_compiled = cache(modules.is_compiled)
        self._seen_from: dict[tuple[str, bool, str], bool] = {}

    def files(self, kind: str, name: str) -> list[str]:
        return self._files.get(kind, {}).get(name, [])

    def of_kind(self, kind: str) -> list[tuple[str, Declaration]]:
        """Each declaration of a kind, with its file."""
        return self._by_kind.get(kind, [])

    def type_declarations(self) -> list[Declaration]:
        return [declaration for _, declaration in self.of_kind(TYPE) + self.of_kind(INNER_TYPE)]

    @cached_property
    def namespaces(self) -> set[str]:
        """Every namespace, with those that only hold other namespaces."""
        found = set()
        for namespace in self._files[NAMESPACE]:
            found.update(prefixes(namespace))
        return found

    def type_in(self, name: str) -> str | None:
        """The declared type that a fully qualified name is, or lies inside."""
        while name:
            if name in self.types:
                return name
            name = name.rpartition(".")[0]
        return None

    def files_to_try(self, importer: str, type_name: str) -> list[str]:
        """The files that declare a type, or just the one that the importer's module has.

        A repository of samples may declare one name in each of a thousand modules.
        """
        files = self.types.get(type_name, [])
        if len(files) < 2:
            return files
        if type_name not in self._twins:
            self._twins[type_name] = {}
            for file in files:
                self._twins[type_name].setdefault(self._module_of(file), []).append(file)
        own = self._twins[type_name].get(self._module_of(importer), [])
        if len(own) == 1 and not self.is_test(own[0]) and self._is_compiled(own[0]):
            return own
        return files

    def is_public(self, type_name: str, file: str) -> bool:
        return (file, type_name) not in self._not_public

    def is_platform(self, name: str) -> bool:
        return first_word(name) in self._platform

    def in_reach(self, importer: str, name: str, files: list[str]) -> list[str]:
        """Those of the files that declare `name` which the importer means, the likeliest first.

        Its own module comes first, then those that it uses, and a test's double last.
        """
        if importer in files:
            return [importer]
        if len(files) == 1:  # as nearly always
            if self.distance(importer, name, files[0]) is None:
                return []
            return files
        ranked: dict[tuple[bool, int], list[str]] = {}
        for file in files:
            distance = self.distance(importer, name, file)
            if distance is not None:
                is_double = self.is_test(file) and (distance > 0 or not self.is_test(importer))
                ranked.setdefault((is_double, distance), []).append(file)
        if not ranked:
            return []
        return nearest(importer, ranked[min(ranked)])

    def distance(self, importer: str, name: str, file: str) -> int | None:
        """How many references lead to a file that declares `name`. None if it is out of reach."""
        module = self._module_of(file)
        is_double = self.is_test(file) and not self.is_test(importer)
        if module == self._module_of(importer) and not is_double and self._is_compiled(file):
            return 0
        reach = self._reach_of(importer)
        if file in reach.linked_files:
            return reach.linked_files[file]
        if is_double and self._modules.keeps_apart(importer, file):
            return None
        if module is not None and module in reach.distances:
            if not self._is_compiled(file) and self._is_compiled(importer):
                return None
            return reach.distances[module]
        if not reach.distances:
            return 0
        if module is not None and reach.is_complete:
            return None
        if self.library_of(importer, name):
            return None
        return _FAR

    def strangers(self, importer: str, name: str, files: list[str]) -> list[str]:
        """What a name that is spelled out means if nothing in reach declares it.

        The import is real though the build file lacks its reference, unless a library has the name.
        """
        if self.is_platform(name) or self.library_of(importer, name):
            return []
        real = [file for file in files if not self.is_test(file)]
        if not real and self.is_test(importer):
            return nearest(importer, files)
        return nearest(importer, real)

    def sees(self, importer: str, namespace: str) -> bool:
        """Whether a file in the importer's reach declares a namespace."""
        files = self._files[NAMESPACE].get(namespace)
        if not files:
            return False
        key = (dirname(importer), self.is_test(importer), namespace)
        if key not in self._seen_from:
            distances = (self.distance(importer, namespace, file) for file in files)
            self._seen_from[key] = any(distance is not None for distance in distances)
        return self._seen_from[key]

    def owns(self, importer: str, namespace: str) -> bool:
        """Whether a namespace is the repository's own, as an importer sees it."""
        files = self._files[NAMESPACE].get(namespace)
        if not files or self.is_platform(namespace):
            return False
        return self.sees(importer, namespace) or bool(self.strangers(importer, namespace, files))

    def library_of(self, importer: str, name: str) -> str:
        """The longest start of a name that the importer's build files give to a library."""
        libraries = self._reach_of(importer).libraries
        if libraries:
            for prefix in prefixes(name.lower()):
                if prefix in libraries:
                    return prefix
        return ""

    def missing(self, importer: str, name: str, shown_as: str) -> Target:
        """The target of a fully qualified name that no file declares."""
        if self.is_platform(name):
            return Target("external", shown_as)
        owned = ""
        for prefix in prefixes(name):
            if prefix in self.namespaces and self.owns(importer, prefix):
                owned = prefix
                break
        if not owned and not self.has_submodules:
            return Target("external", shown_as)
        if len(self.library_of(importer, name)) > len(owned):
            return Target("external", shown_as)
        submodule = self._submodule_with(importer, name, owned)
        if submodule:
            return Target("file", submodule)
        if owned:
            return Target("unresolved", shown_as, self._expected_at(name, owned))
        return Target("external", shown_as)

    def _submodule_with(self, importer: str, name: str, owned: str) -> str | None:
        """The submodule that a build file gives a name to, or that is named like a part of it."""
        words = name.lower().split(".")
        for library, submodule in self._reach_of(importer).in_submodules:
            is_longer = len(library) > len(owned)
            if is_longer and is_within(name.lower(), library):
                return submodule
            if not owned and letters_of(library) in words:
                return submodule
        for prefix in prefixes(name):
            if len(prefix) <= len(owned):
                break
            around, _, word = prefix.rpartition(".")
            if letters_of(prefix) in self._submodules_by_name:
                return self._submodules_by_name[letters_of(prefix)]
            if around in self.namespaces and letters_of(word) in self._submodules_by_name:
                return self._submodules_by_name[letters_of(word)]
        return None

    @cached_property
    def has_submodules(self) -> bool:
        return bool(self._submodules_by_name)

    @cached_property
    def _submodules_by_name(self) -> dict[str, str]:
        return {letters_of(basename(path)): path for path in self._codebase.tree.submodules()}

    def _expected_at(self, name: str, namespace: str) -> str:
        """Where a name would be, if its namespace has one folder and that is named after it."""
        folders = self._folders_of(namespace)
        if len(folders) != 1:
            return ""
        [folder] = folders
        word = name.removeprefix(namespace).removeprefix(".").partition(".")[0]
        if not word or not f".{namespace}".lower().endswith(f".{basename(folder)}".lower()):
            return ""
        return f"{folder}/{word}"

    def _folders_of(self, namespace: str) -> set[str]:
        return {
            dirname(file) for file in self._files[NAMESPACE][namespace] if not self.is_test(file)
        }


def letters_of(name: str) -> str:
    """A name without its case and punctuation, so that `Pot.Kiln` is like `pot-kiln`."""
    return "".join(filter(str.isalnum, name.lower()))


def nearest(path: str, files: list[str]) -> list[str]:
    """Those of `files` that share the most folders with `path`, the shallowest first."""
    if len(files) < 2:
        return files
    if path in files:
        return [path]
    for folder in folders_above(path):
        inside = [file for file in files if file.startswith(f"{folder}/")]
        if inside:
            return sorted(inside, key=_depth_then_path)
    return sorted(files, key=_depth_then_path)


def _depth_then_path(file: str) -> tuple[int, str]:
    return file.count("/"), file


class Binding(NamedTuple):
    """What a name in code leads to."""

    target: Target
    cited: ImportKey  # the import that brings the name in, or else the name itself
    is_implicit: bool = False  # it is visible with no import and no qualifier


def targets_by_import(path: str, bindings: Iterable[Binding]) -> dict[ImportKey, list[Target]]:
    """What the code of `path` leads to. A target that is named often is cited at the first."""
    targets: dict[ImportKey, list[Target]] = {}
    seen = {Target("file", path)}
    folder = dirname(path)
    for binding in bindings:
        if binding.target in seen:
            continue
        if binding.is_implicit and binding.target.name.rpartition("/")[0] == folder:
            continue
        seen.add(binding.target)
        targets.setdefault(binding.cited, []).append(binding.target)
    return targets


def named_in_folder(path: str, bindings: Iterable[Binding]) -> list[str]:
    """The files that `targets_by_import` leaves out: those beside `path`, named with no import."""
    folder = dirname(path)
    files = []
    for binding in bindings:
        target = binding.target
        if binding.is_implicit and target.kind == "file" and dirname(target.name) == folder:
            files.append(target.name)
    return files
