"""The modules, packages and projects of a repository, and so each file's likely `sys.path`."""

from functools import cached_property
from typing import NamedTuple

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.python.manifests import Root, declared_roots
from archline.checker.languages.registry import LANGUAGES

_MANIFESTS = LANGUAGES["python"].manifests


class SearchPath(NamedTuple):
    """Where absolute imports are looked for."""

    roots: tuple[Root, ...]
    # The folders among them that are searched only because the importer lies below them.
    guessed: frozenset[str]
    own: frozenset[str]  # those of the importer's project and of the projects around it


def inside(folder: str, name: str) -> str:
    """The path of `name` in `folder`. Either may be empty."""
    if folder and name:
        return f"{folder}/{name}"
    return folder or name


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def is_below(path: str, folder: str) -> bool:
    if not folder:
        return path != ""
    return path.startswith(f"{folder}/")


def _is_below_source_root(folder: str, project: str, roots: list[Root]) -> bool:
    return any(root.folder != project and is_below(folder, root.folder) for root in roots)


class Layout:
    def __init__(self, codebase: AnyCodebase) -> None:
        self._tree = codebase.tree
        # The file of each module, by folder and name. Every folder above a module is listed.
        self.modules: dict[str, dict[str, str]] = {}
        self.packages: dict[str, str] = {}  # each folder's `__init__` file
        self._find_modules(codebase)
        self._projects = self._find_projects(codebase)  # the roots of each, by its top folder
        # Folders that hold nothing but importable code, unlike the top of a project.
        self.source_roots: set[Root] = set()
        for project in self._projects:
            self.source_roots.update(self._roots_below_top(project))
        self._search_paths: dict[tuple[str, ...], SearchPath] = {}

    def _find_modules(self, codebase: AnyCodebase) -> None:
        # The paths are sorted, so `a.py`, which runs, wins over `a.pyi`.
        for path in codebase.paths:
            folder, _, file = path.rpartition("/")
            name, _, _ = file.rpartition(".")
            self.modules.setdefault(folder, {}).setdefault(name, path)
            if name == "__init__":
                self.packages.setdefault(folder, path)
        for folder in list(self.modules):
            parent = folder_of(folder)
            while parent not in self.modules:
                self.modules[parent] = {}
                parent = folder_of(parent)
        # A package wins over a module of the same name, unless it is only a stub.
        for folder, path in self.packages.items():
            parent, _, name = folder.rpartition("/")
            if path.endswith(".py") or name not in self.modules[parent]:
                self.modules[parent][name] = path

    def _find_projects(self, codebase: AnyCodebase) -> dict[str, list[Root]]:
        declared: dict[str, list[Root]] = {"": []}
        for path in codebase.tree.paths:
            if path.endswith(_MANIFESTS) and self._is_manifest(path):
                declared.setdefault(folder_of(path), []).extend(declared_roots(codebase, path))
        for folder in self.modules:
            if folder.endswith("/src") and not self._is_in_package(folder):
                declared.setdefault(folder_of(folder), [])
        return {project: self._all_roots(project, roots) for project, roots in declared.items()}

    def _is_manifest(self, path: str) -> bool:
        folder, _, file = path.rpartition("/")
        if file == "setup.py" and folder and folder in self.packages:
            return False  # it is a module of that package
        return file in _MANIFESTS

    def _is_in_package(self, path: str) -> bool:
        return any(folder and folder in self.packages for folder in folders_above(path))

    def _all_roots(self, project: str, declared: list[Root]) -> list[Root]:
        """A project's roots that exist, in the order that they are searched."""
        roots = sorted(declared, key=lambda root: len(root.package), reverse=True)
        roots.append(Root(inside(project, "src")))
        roots.append(Root(project))
        return [root for root in dict.fromkeys(roots) if root.folder in self.modules]

    def _roots_below_top(self, project: str) -> list[Root]:
        return [root for root in self._projects[project] if root != Root(project)]

    def look_up(self, folder: str, dotted: str) -> tuple[str | None, str | None]:
        """The file of a module below a folder, and the folder of its submodules."""
        if not dotted:
            return self.packages.get(folder), folder
        stem = inside(folder, dotted.replace(".", "/"))
        parent, _, name = stem.rpartition("/")
        if parent in self.modules and name in self.modules[parent]:
            file = self.modules[parent][name]
            if stem in self.packages:
                return file, stem
            return file, None
        if stem in self.modules:
            return None, stem
        return self._cython_files.get(stem), None

    def has(self, folder: str, dotted: str) -> bool:
        """Whether a module or a package of that name is below a folder."""
        return self.look_up(folder, dotted) != (None, None)

    def files_in(self, folder: str) -> list[str]:
        """The files of a folder's own modules, without its subpackages."""
        return [file for file in self.modules[folder].values() if folder_of(file) == folder]

    @cached_property
    def _cython_files(self) -> dict[str, str]:
        """By their paths without the suffix."""
        files = {}
        for path in self._tree.paths:
            if path.endswith(".pyx"):
                files[path.removesuffix(".pyx")] = path
        return files

    def search_path(self, path: str) -> SearchPath:
        """Where a file's absolute imports are looked for. Files of one package share the answer."""
        # A folder in a package is never on the path, or its `json.py` would hide the real one.
        outside_packages: list[str] = []
        for folder in folders_above(path):
            outside_packages.append(folder)
            if folder in self._projects:
                break
            if folder in self.packages:
                outside_packages.clear()
        key = tuple(outside_packages)
        if key not in self._search_paths:
            self._search_paths[key] = self._search_path(outside_packages)
        return self._search_paths[key]

    def _search_path(self, folders: list[str]) -> SearchPath:
        """`folders` goes from the importer's nearest one outside a package up to its project."""
        project = folders[-1]
        nearest = self._projects[project]
        outer: list[Root] = []
        for folder in folders_above(project):
            if folder != project:
                outer += self._projects.get(folder, [])
        own = nearest + outer
        guessed = [Root(folder) for folder in folders if Root(folder) not in own]

        # Below a source root a plain folder is a namespace package, and elsewhere holds scripts.
        if _is_below_source_root(folders[0], project, nearest):
            roots = [*nearest, *guessed, *outer]
        else:
            roots = [*guessed[:1], *nearest, *guessed[1:], *outer]
        roots += self._roots_of_other_projects(project)
        return SearchPath(
            roots=tuple(roots),
            guessed=frozenset(root.folder for root in guessed),
            own=frozenset(root.folder for root in own),
        )

    def _roots_of_other_projects(self, project: str) -> list[Root]:
        """The roots of the projects that are not around this one, nearest first."""
        above = set(folders_above(f"{project}/"))

        def shared_folders(other: str) -> int:
            return len(above.intersection(folders_above(f"{other}/")))

        others = [other for other in self._projects if other not in above]
        roots: list[Root] = []
        for other in sorted(others, key=shared_folders, reverse=True):
            if Root(inside(other, "src")) in self._projects[other]:
                roots += self._roots_below_top(other)
            else:
                roots += self._projects[other]
        return roots
