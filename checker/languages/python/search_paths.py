"""Each Python file's likely `sys.path`."""

from typing import NamedTuple

from archline.checker.files.paths import folders_above
from archline.checker.languages.python.folders import is_below
from archline.checker.languages.python.layout import Layout
from archline.checker.languages.python.manifests import Root
from archline.checker.languages.python.other_projects import OtherProjects


class SearchPath(NamedTuple):
    """Where absolute imports are looked for."""

    folder: str  # the importer's nearest one outside a package
    project: str
    roots: list[Root]
    others: OtherProjects  # whose roots come after those
    has_several_roots: bool  # with theirs
    is_guessed: bool  # whether `folder` is searched only because the importer lies in it
    first: frozenset[Root]  # those that come before the standard library and installed packages
    required: frozenset[Root]  # those of the projects that the importer's manifests require
    linted_from: tuple[str, ...]  # the folders above the importer that have a linter's config

    def roots_that_may_have(self, top: str) -> list[Root]:
        return list(dict.fromkeys(self.roots + self.others.roots_with(top, self.project)))


class SearchPaths:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._projects = layout.projects
        self._known: dict[tuple[tuple[str, ...], tuple[str, ...]], SearchPath] = {}
        self._others = OtherProjects(layout)

    def of(self, path: str) -> SearchPath:
        """Where a file's absolute imports are looked for. Files of one package share the answer."""
        # A folder in a package is never on the path, or its `json.py` would hide the real one.
        outside_packages: list[str] = []
        above = folders_above(path)
        for folder in above:
            outside_packages.append(folder)
            if folder in self._projects:
                break
            if folder in self._layout.packages or folder in self._layout.root_packages:
                outside_packages.clear()
        linted_from = tuple(filter(self._layout.linter_roots.__contains__, above))
        key = (tuple(outside_packages), linted_from)
        if key not in self._known:
            self._known[key] = self._search_path(outside_packages, linted_from)
        return self._known[key]

    def _search_path(self, folders: list[str], linted_from: tuple[str, ...]) -> SearchPath:
        """`folders` goes from the importer's nearest one outside a package up to its project."""
        project = folders[-1]
        nearest = self._projects[project]
        outer: list[Root] = []
        for folder in folders_above(project):
            if folder != project:
                outer += self._projects.get(folder, [])
        own = nearest + outer
        guessed = [Root(folder) for folder in folders if Root(folder) not in own]
        required = self._roots_required_by(folders[0], project)
        linted: list[Root] = []
        for folder in linted_from:
            linted += self._layout.linter_roots[folder]

        # Below a source root a plain folder is a namespace package, and elsewhere holds scripts.
        if _is_below_source_root(folders[0], project, nearest):
            roots = [*nearest, *required, *guessed, *outer]
        elif any(Root(folder) in linted for folder in folders[1:]):
            named = [root for root in guessed if root in linted]
            roots = [*named, *nearest, *required, *guessed, *outer]
        else:
            roots = [*guessed[:1], *nearest, *required, *guessed[1:], *outer]
        roots += linted
        roots = list(dict.fromkeys(roots))
        return SearchPath(
            folder=folders[0],
            project=project,
            roots=roots,
            others=self._others,
            has_several_roots=len(roots) > 1 or self._others.offer_more_than(roots, project),
            is_guessed=Root(folders[0]) in guessed,
            first=frozenset(self._first_roots(folders, outer)),
            required=frozenset(required),
            linted_from=linted_from,
        )

    def _first_roots(self, folders: list[str], outer: list[Root]) -> list[Root]:
        """The roots whose modules hide an installed one of the same name."""
        layout = self._layout
        *below_project, project = folders
        if any(folder in layout.manifests for folder in below_project):
            return []  # code with requirements of its own is run apart from the project around it
        roots = list(self._projects[project])
        declared = layout.declared[project]
        if project not in layout.manifests:
            roots += outer
        elif Root(project) in roots and Root(project) not in declared:
            sources = {root.folder for root in roots if root != Root(project)}
            if not sources.isdisjoint(folders):
                roots.remove(Root(project))  # installed code does not see its project's top
        # `src/` with an `__init__.py` is itself a package.
        return [root for root in roots if root in declared or root.folder not in layout.packages]

    def _roots_required_by(self, folder: str, project: str) -> list[Root]:
        """The roots of the other projects that the manifests above a folder require."""
        roots: list[Root] = []
        if len(self._projects) > 1:
            for other in self._layout.dependencies.projects_required_by(folder):
                if other != project and other in self._projects:
                    roots += self._others.offered[other]
        return roots


def _is_below_source_root(folder: str, project: str, roots: list[Root]) -> bool:
    return any(root.folder != project and is_below(folder, root.folder) for root in roots)
