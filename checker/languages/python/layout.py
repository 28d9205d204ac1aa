"""The modules, packages and projects of a repository, and so each file's likely `sys.path`."""

from typing import NamedTuple

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Sources
from archline.checker.languages.python.manifests import Root, declared_roots
from archline.checker.languages.registry import LANGUAGES

_MANIFESTS = LANGUAGES["python"].manifests


class SearchPath(NamedTuple):
    roots: tuple[Root, ...]
    # The folders among them that are searched only because the importer lies below them.
    guessed: frozenset[str]
    own: frozenset[str]  # those of the importer's project and of the projects around it


def inside(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


def is_below(path: str, folder: str) -> bool:
    return path.startswith(f"{folder}/") if folder else bool(path)


class Layout:
    def __init__(self, sources: Sources) -> None:
        # By folder and module name. Of `a.py` and `a.pyi`, the one that runs wins.
        self.modules: dict[str, dict[str, str]] = {}
        self.packages: dict[str, str] = {}  # each folder's `__init__` file
        for path in sources.paths:
            folder, _, file = path.rpartition("/")
            name = file.rpartition(".")[0]
            self.modules.setdefault(folder, {}).setdefault(name, path)
            if name == "__init__":
                self.packages.setdefault(folder, path)
        for folder in list(self.modules):
            while folder and (folder := folder.rpartition("/")[0]) not in self.modules:
                self.modules[folder] = {}
        for folder, path in self.packages.items():
            parent, _, name = folder.rpartition("/")
            if path.endswith(".py") or name not in self.modules[parent]:
                self.modules[parent][name] = path
        self._projects = self._find_projects(sources)
        # Folders that hold nothing but importable code, unlike the top of a project.
        self.source_roots = [
            root
            for project, roots in self._projects.items()
            for root in roots
            if root != Root("", project)
        ]
        self._search_paths: dict[tuple[str, ...], SearchPath] = {}

    def _find_projects(self, sources: Sources) -> dict[str, list[Root]]:
        projects: dict[str, list[Root]] = {"": []}
        for path in [path for path in sources.tree.paths if path.endswith(_MANIFESTS)]:
            folder, _, file = path.rpartition("/")
            is_module = file == "setup.py" and folder and folder in self.packages
            if file in _MANIFESTS and not is_module:
                projects.setdefault(folder, []).extend(declared_roots(sources, path))
        for folder in self.modules:
            above = folders_above(folder) if folder.endswith("/src") else []
            if above and not any(one in self.packages for one in above if one):
                projects.setdefault(above[0], [])
        for project, roots in projects.items():
            roots.sort(key=lambda root: -len(root.package))
            roots += Root("", inside(project, "src")), Root("", project)
            roots[:] = [root for root in dict.fromkeys(roots) if root.folder in self.modules]
        return projects

    def search_path(self, path: str) -> SearchPath:
        """Where a file's absolute imports are looked for. Files of one package share the answer."""
        above = folders_above(path)
        own = [folder for folder in above if folder in self._projects]
        outside_packages = above[: above.index(own[0]) + 1]
        # A folder in a package is never on the path, or its `json.py` would hide the real one.
        for index, folder in enumerate(outside_packages[:-1]):
            if folder in self.packages:
                outside_packages = above[index + 1 : above.index(own[0]) + 1]
        key = tuple(outside_packages)
        if key not in self._search_paths:
            self._search_paths[key] = self._search_path(outside_packages, own)
        return self._search_paths[key]

    def _search_path(self, folders: list[str], own: list[str]) -> SearchPath:
        known = [root for project in own for root in self._projects[project]]
        guessed = [Root("", folder) for folder in folders if Root("", folder) not in known]
        nearest, rest = self._projects[own[0]], known[len(self._projects[own[0]]) :]
        # Below a source root a plain folder is a namespace package, and elsewhere holds scripts.
        if any(is_below(folders[0], root.folder) for root in nearest if root.folder != own[0]):
            roots = [*nearest, *guessed, *rest]
        else:
            roots = [*guessed[:1], *nearest, *guessed[1:], *rest]
        others = [project for project in self._projects if project not in own]
        near = set(folders_above(f"{own[0]}/"))
        others.sort(key=lambda other: -len(near.intersection(folders_above(f"{other}/"))))
        for other in others:
            declared = [root for root in self._projects[other] if root != Root("", other)]
            has_own_folder = Root("", inside(other, "src")) in declared
            roots += declared if has_own_folder else self._projects[other]
        return SearchPath(
            tuple(roots),
            frozenset(root.folder for root in guessed),
            frozenset(root.folder for root in known),
        )
