"""The modules, packages and projects of a repository."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.python.folders import folder_of, inside
from archline.checker.languages.python.manifests import (
    LINTER_FILES,
    PROJECT_FILES,
    SETTINGS_FILES,
    Manifest,
    Root,
)
from archline.checker.languages.sources import suffix_in

if TYPE_CHECKING:
    from archline.checker.languages.python.dependencies import Dependencies

_MANIFEST_ENDINGS = (*PROJECT_FILES, *SETTINGS_FILES, *LINTER_FILES, "Pipfile", ".txt", ".in")
_MANIFEST_SUFFIXES = set(map(suffix_in, _MANIFEST_ENDINGS))
_OTHERS_CODE = {"vendor", "vendored", "_vendor", "third_party", "third-party", "site-packages"}


def _owner_of_requirements(folder: str, file: str) -> str | None:
    """The folder whose code a file lists requirements for, or None if it is no such list."""
    parent, _, folder_name = folder.rpartition("/")
    is_text = file.endswith((".txt", ".in"))
    if is_text and folder_name == "requirements":
        return parent
    if file == "Pipfile" or (is_text and "requirements" in file):
        return folder
    return None


class Layout:
    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._package_names: dict[str, list[str]] = {}  # by folder
        self.has_submodules = bool(codebase.tree.submodules())
        # The file of each module, by folder and name. Every folder above a module is listed.
        self.modules: dict[str, dict[str, str]] = {}
        self.packages: dict[str, str] = {}  # each folder's `__init__` file
        self._find_modules(codebase)
        # Those that may state requirements, by the folder whose code they speak for.
        self.manifests: dict[str, list[Manifest]] = {}
        self.declared: dict[str, list[Root]] = {"": []}  # the roots that each project names
        # By the folder of the linter's config. archline's own is at the top.
        self.linter_roots: dict[str, list[Root]] = {}
        for folder in filter(self.modules.__contains__, codebase.python_path):
            self.linter_roots.setdefault("", []).append(Root(folder))
        self._find_projects()
        self.root_packages: set[str] = set()  # import-linter's, which need no `__init__` file
        for roots in self.linter_roots.values():
            self.root_packages.update(root.folder for root in roots if root.package)
        self.projects: dict[str, list[Root]] = {}  # all the roots of each, by its top folder
        # Folders that hold nothing but importable code, unlike the top of a project.
        self.source_roots: set[Root] = set()
        for project in self.declared:
            self.projects[project] = self._all_roots(project)
            self.source_roots.update(set(self.projects[project]) - {Root(project)})

    @cached_property
    def dependencies(self) -> Dependencies:
        from archline.checker.languages.python import dependencies  # for start-up time

        return dependencies.Dependencies(self._codebase, self.manifests)

    def _find_modules(self, codebase: AnyCodebase) -> None:
        # The paths are sorted, so `a.py`, which runs, wins over `a.pyi`.
        for path in codebase.paths:
            folder, _, file = path.rpartition("/")
            name, _, _ = file.rpartition(".")
            self.modules.setdefault(folder, {}).setdefault(name, path)
            if name == "__init__":
                self.packages.setdefault(folder, path)
        for submodule in codebase.tree.submodules():
            self.modules.setdefault(folder_of(submodule), {})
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

    def _find_projects(self) -> None:
        by_suffix = self._codebase.tree.paths.by_suffix
        paths = [path for suffix in _MANIFEST_SUFFIXES for path in by_suffix.get(suffix, ())]
        for path in sorted(path for path in paths if path.endswith(_MANIFEST_ENDINGS)):
            self._add_manifest(path)
        for folder in self.modules:
            if folder.endswith("/src") and not self._is_in_package(folder):
                self.declared.setdefault(folder_of(folder), [])

    def _add_manifest(self, path: str) -> None:
        folder, _, file = path.rpartition("/")
        if file == "setup.py" and folder and folder in self.packages:
            return  # it is a module of that package
        manifest = Manifest(self._codebase, path)
        if manifest.configures_linter():
            from archline.checker.languages.python.linter_roots import linter_roots  # few have one

            self.linter_roots.setdefault(folder, []).extend(linter_roots(manifest, self.modules))
        if file in PROJECT_FILES:
            self.manifests.setdefault(folder, []).append(manifest)
            self.declared.setdefault(folder, []).extend(manifest.roots())
        elif file in SETTINGS_FILES:
            for root in manifest.roots():
                self.declared.setdefault(folder, []).append(root)
        else:
            owner = _owner_of_requirements(folder, file)
            if owner is not None:
                self.manifests.setdefault(owner, []).append(manifest)

    def _is_in_package(self, path: str) -> bool:
        return any(folder and folder in self.packages for folder in folders_above(path))

    def _all_roots(self, project: str) -> list[Root]:
        """A project's roots that exist, in the order that they are searched."""
        roots = sorted(self.declared[project], key=lambda root: len(root.package), reverse=True)
        roots.append(Root(inside(project, "src")))
        roots.append(Root(project))
        return list(filter(self._exists, dict.fromkeys(roots)))

    def _exists(self, root: Root) -> bool:
        if root.package and self._codebase.submodule_holding(root.folder):
            return True
        return root.folder in self.modules

    def look_up(self, folder: str, dotted: str) -> tuple[str | None, str | None]:
        """The file of a module below a folder, and the folder of its submodules.

        A git submodule is the file of every module in it.
        """
        if not dotted and folder in self.modules:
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
        if self.has_submodules and stem not in self._cython_files:
            return self._codebase.submodule_holding(stem), None
        return self._cython_files.get(stem), None

    def has(self, folder: str, dotted: str) -> bool:
        """Whether a module or a package of that name is below a folder."""
        return self.look_up(folder, dotted) != (None, None)

    def names_in(self, folder: str) -> set[str]:
        """Every name for which `look_up` finds anything directly in a folder."""
        return self._other_names.get(folder, set()).union(self.modules[folder])

    @cached_property
    def _other_names(self) -> dict[str, set[str]]:
        names: dict[str, set[str]] = {}
        for path in (*self.modules, *self._cython_files, *self._codebase.tree.submodules()):
            folder, _, name = path.rpartition("/")
            names.setdefault(folder, set()).add(name)
        return names

    def source_roots_around(self, folder: str) -> list[Root]:
        """Those that are the folder or hold it, the deepest first."""
        roots: list[Root] = []
        for around in (folder, *folders_above(folder)):
            roots += self._source_roots_by_folder.get(around, ())
        return roots

    def package_name(self, folder: str) -> list[str]:
        """The parts of a folder's dotted name, if a source root holds it."""
        if folder not in self._package_names:
            parts = []
            for root in self.source_roots_around(folder)[:1]:
                parts = root.package.split(".") + folder.removeprefix(root.folder).split("/")
            self._package_names[folder] = list(filter(None, parts))
        return self._package_names[folder]

    @cached_property
    def _source_roots_by_folder(self) -> dict[str, list[Root]]:
        by_folder: dict[str, list[Root]] = {}
        for root in sorted(self.source_roots):
            by_folder.setdefault(root.folder, []).append(root)
        return by_folder

    def files_in(self, folder: str) -> list[str]:
        """The files of a folder's own modules, without its subpackages."""
        return [file for file in self.modules[folder].values() if folder_of(file) == folder]

    @cached_property
    def _cython_files(self) -> dict[str, str]:
        """By their paths without the suffix."""
        paths = self._codebase.tree.paths.by_suffix.get(".pyx", ())
        return {path.removesuffix(".pyx"): path for path in paths}

    @cached_property
    def outermost_packages(self) -> dict[str, list[str]]:
        """The regular packages in each folder that is no part of a package, less those of tests."""
        names: dict[str, list[str]] = {}
        for package, file in self.packages.items():
            folder, _, name = package.rpartition("/")
            if folder and folder in self.packages:
                continue
            is_inner = folder not in self.projects and self._is_in_package(package)
            if name and not is_inner and not self._codebase.is_test(file):
                names.setdefault(folder, []).append(name)
        return names

    @cached_property
    def package_names(self) -> set[str]:
        """The names under which the repository's own packages could be imported from anywhere."""
        roots = {root.folder for root in self.source_roots}
        names = set()
        for folder, packages in self.outermost_packages.items():
            is_namespace = not roots.isdisjoint(folders_above(folder)) and folder not in roots
            if is_namespace or _OTHERS_CODE.intersection(folder.split("/")):
                continue
            for name in packages:
                if self.packages[inside(folder, name)].endswith(".py"):
                    names.add(name)
        return names
