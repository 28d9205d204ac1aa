"""Where the names in a Clojure file lead."""

from collections.abc import Iterator
from posixpath import dirname, splitext

from archline.checker.files.paths import beside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.clojure.namespaces import SUFFIXES, Namespaces, path_of
from archline.checker.languages.clojure.projects import Projects
from archline.checker.languages.clojure.reader import JVM
from archline.checker.languages.clojure.references import Declaration, Reference
from archline.checker.languages.clojure.standard import is_standard
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.places import first_file, target_at, under_each

_Written = WrittenImport[Reference]


class Resolver(WholeFileResolver[Reference]):
    def __init__(self, codebase: Codebase[Reference, Declaration]) -> None:
        self._codebase = codebase
        self._projects = Projects(codebase)
        self._ignored = IgnoredFiles(codebase.tree)
        self._namespaces = Namespaces(codebase, self._projects)

    def links(self, path: str) -> Iterator[tuple[_Written, Target]]:
        """What loads a namespace is cited rather than a use, and what always does so first."""
        self._projects.report_faults(path)
        imports = self._codebase.parsed(path).imports
        loaded = {written.detail.name for written in imports if not written.detail.is_use}
        for written in sorted(imports, key=_order_of_citing):
            if not (written.detail.is_use and written.detail.name in loaded):
                for target in self._leads_to(path, written.detail):
                    # A build makes what is missing and ignored.
                    if not (target.expected_at and self._ignored.has(target.expected_at)):
                        yield written, target

    def _leads_to(self, path: str, reference: Reference) -> list[Target]:
        if reference.kind == "module":
            return self._module(path, reference.name)
        if reference.kind == "load":
            return self._loaded(path, reference.name)
        if reference.kind == "file":
            return self._file(path, reference.name)
        find = self._namespaces.find
        if reference.kind == "class":
            find = self._namespaces.find_class
        # A file for both platforms needs a namespace on each, but may be built for only one.
        found = [find(path, reference.name, each) for each in reference.platforms.split()]
        return list(filter(None, found)) or self._not_found(path, reference)

    def _not_found(self, path: str, reference: Reference) -> list[Target]:
        name = reference.name
        if not self._namespaces.should_be_here(path, name):
            # With one dot, it may be JavaScript's `object.Field`.
            may_be_field = reference.is_use and reference.kind == "class" and name.count(".") == 1
            if may_be_field and not is_standard(name):
                return []
            return [Target("external", name)]
        if reference.is_use or reference.is_deferred:
            return []  # such code often tries for what may not be there
        if reference.kind == "class":
            return self._class_not_found(path, name)
        root = self._namespaces.source_root(path)
        if root is None or self._codebase.is_test(path):
            return [Target("unresolved", name)]
        suffix, _ = SUFFIXES[reference.platforms.split()[0]]
        return [Target("unresolved", name, f"{root}{path_of(name)}{suffix}")]

    def _class_not_found(self, path: str, name: str) -> list[Target]:
        """A macro can make a class in its namespace, and a build one in any other package."""
        found = self._namespaces.find(path, name.rpartition(".")[0], JVM)
        return [found or Target("external", name)]

    def _module(self, path: str, name: str) -> list[Target]:
        """A string in ClojureScript's `:require` is npm's, unless it is a path."""
        file = name.partition("$")[0]
        if not file.startswith((".", "/")):
            return [Target("external", file)]
        place = beside(path, file)
        root = self._namespaces.source_root(path)
        if root is not None:
            place = joined(dirname(path).removeprefix(root.rstrip("/")).lstrip("/"), file)
            found = self._on_class_path(path, place.lstrip("/"), ("", ".js"))
            if found:
                return [found]
            place = joined(root, place.lstrip("/"))
        found = first_file(self._codebase, [place, f"{place}.js"])
        return [found or target_at(self._codebase, place, name)]

    def _loaded(self, path: str, name: str) -> list[Target]:
        """`load` starts in the folder of the namespace, or at the class path's top with a slash."""
        namespace = path_of(self._namespaces.namespace_of(path))
        place = joined(dirname(namespace), name).lstrip("/")
        found = self._on_class_path(path, place, SUFFIXES[JVM])
        if found:
            return [found]
        root = self._namespaces.source_root(path)
        if root is None or name.startswith("/") or splitext(name)[1]:
            return []  # a library's file, or a function of the same name
        return [Target("unresolved", name, f"{root}{place}.clj")]

    def _file(self, path: str, name: str) -> list[Target]:
        """`load-file` starts in the working folder, which is usually the project's."""
        folders = [self._projects.of(path) or "", "", dirname(path)]
        found = first_file(self._codebase, under_each(folders, name))
        return [found] if found else []

    def _on_class_path(self, path: str, place: str, suffixes: tuple[str, ...]) -> Target | None:
        root = self._namespaces.source_root(path)
        if root is None:  # as in a part, whose namespace tells how deep it may lie
            package = dirname(path_of(self._namespaces.namespace_of(path)))
            root = f"/{path}".rpartition(f"/{package}/")[0].lstrip("/") or dirname(path)
        roots = [root, *self._projects.source_folders(self._projects.of(path))]
        return first_file(self._codebase, under_each(roots, *(place + each for each in suffixes)))


def _order_of_citing(written: _Written) -> tuple[bool, bool]:
    return written.detail.is_use, written.detail.is_deferred
