"""Which diagrams a change affects. A commit is never blocked by one that it does not."""

from collections.abc import Collection, Set
from functools import cached_property

from archline.checker.config.model import OWN_FILE, SHARED_FILE, Config, ConfigError, load_config
from archline.checker.debt import BASELINE_FILE
from archline.checker.files.globs import covered, id_matcher
from archline.checker.files.paths import folders_above
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import LANGUAGES, Language, language_of
from archline.checker.matrix import MATRIX_SUFFIX
from archline.checker.matrix.reader import Matrix
from archline.checker.model.diagram_file import split_name
from archline.checker.notations.registry import SUFFIXES
from archline.checker.project.outline import Outline
from archline.checker.project.project import BOUNDARIES_FILE, Project
from archline.checker.project.selection import Scope, everything
from archline.hooks.git.change import Change
from archline.hooks.trees.listed import ListedTree


def affected(project: Project, change: Change, base: Tree, passed: Collection[str] = ()) -> Scope:
    """`base` is the tree before the change. The `passed` files count as edited."""
    before = project_before(project, change, base)
    if (
        before.config[1:] != project.config[1:]
        or OWN_FILE in passed
        or BASELINE_FILE in change.paths
    ):
        return in_view_of(
            everything(project)._replace(needs_diagram=False), project, before, change
        )

    touched = change.paths.union(passed)
    drawn = _redrawn(project, before, touched, change)
    files = drawn | _other_levels(project, drawn | touched) | _ruled(project, before, touched)
    matrices = {m for m in project.matrix_files if m in touched or _cites(project, m, touched)}
    redrawn = _redrawn(project, before, change.paths, change) if passed else drawn
    # A new matrix takes its diagrams away from another one.
    taken = {file for matrix in change.added for file in project.governed.get(matrix, ())}
    for file in (redrawn | taken).union(filter(project.is_diagram_file, change.deleted)):
        if file not in change.added:
            matrices |= _matrices_losing_nodes(file, before, project, change)

    moved = sorted(change.added | change.deleted)
    others = (file for file in project.drawn_files if file not in files)
    code = _CodeChange(project, change, touched)
    bound = [
        file
        for file in others
        if _is_bound(project.outline(file), moved, change.edited)
        or code.reaches(project.outline(file))
    ]
    boundaries = project.has_boundaries and (BOUNDARIES_FILE in touched or code.reaches_any())
    scope = Scope(sorted(files), bound, sorted(matrices), boundaries)
    return in_view_of(scope, project, before, change)


def in_view_of(scope: Scope, project: Project, before: Project, change: Change) -> Scope:
    """`scope`, with what the rules need to know about the change."""
    deleted = filter(before.is_diagram_file, sorted(change.deleted))
    dropped = [
        file for file in deleted if not project.is_diagram_file(change.renames.get(file, ""))
    ]
    baseline = BASELINE_FILE in change.paths
    return scope._replace(before=before, renames=change.renames, baseline=baseline, dropped=dropped)


class _CodeChange:
    """The part of a change that can alter what imports what."""

    def __init__(self, project: Project, change: Change, touched: Set[str]) -> None:
        self._project = project
        self._moved = change.added | change.deleted
        self._touched = touched

    def reaches(self, outline: Outline) -> bool:
        if not outline.reconciled_roots:
            return False
        # A file that comes or goes can be unowned, or take an import away from another file.
        moved = sorted(self._moved.intersection(self._sources))
        return (
            any(any(covered(ref, self._sources)) for ref in outline.refs)
            or any(any(covered(root, moved)) for root in outline.reconciled_roots)
            or any(self._has_files(outline, language) for language in self._manifest_languages)
        )

    def reaches_any(self) -> bool:
        return bool(self._sources or self._manifest_languages)

    @cached_property
    def _sources(self) -> list[str]:
        zones = self._project.scanner.zones
        return sorted(path for path in self._touched if language_of(path) and zones.is_judged(path))

    @cached_property
    def _manifest_languages(self) -> list[Language]:
        paths = (path for path in self._touched if not path.endswith((*SUFFIXES, MATRIX_SUFFIX)))
        names = {path.rpartition("/")[2] for path in paths}
        return [
            language
            for language in LANGUAGES.values()
            if any(any(map(id_matcher(manifest), names)) for manifest in language.manifests)
        ]

    def _has_files(self, outline: Outline, language: Language) -> bool:
        owned = (path for ref in outline.refs for path in covered(ref, self._project.tree.paths))
        return any(path.endswith(language.suffixes) for path in owned)


def _redrawn(project: Project, before: Project, touched: Set[str], change: Change) -> set[str]:
    """The diagram files whose own text, or included text, is touched."""
    files = set(filter(project.is_diagram_file, touched - change.deleted))
    files.update(file for path in touched for file in project.includers.get(path, ()))
    # A fragment that loses its includer becomes a diagram of its own.
    for file in filter(project.can_include, change.edited | change.deleted):
        kept = () if file in change.deleted else project.outline(file).includes
        dropped = set(before.outline(file).includes).difference(kept)
        files.update(dropped.intersection(project.diagram_files))
    return files


def _other_levels(project: Project, files: Set[str]) -> set[str]:
    """The parents and the children of `files`."""
    related = set[str]()
    for child in project.drawn_files:
        for parent in (split_name(name)[0] for name in project.outline(child).parents):
            if parent in files:
                related.add(child)
            if child in files and project.is_diagram_file(parent) and project.tree.has(parent):
                related.add(parent)
    return related


def _cites(project: Project, path: str, touched: Set[str]) -> bool:
    """Whether a decision record behind one of the matrix's rules is touched."""
    matrix = project.matrix(path)
    if not isinstance(matrix, Matrix):
        return False
    return any(not touched.isdisjoint(matrix.places_of_adr(rule)) for rule in matrix.rules)


def _ruled(project: Project, before: Project, touched: Set[str]) -> set[str]:
    """The diagram files whose matrix is touched."""
    files = {file for matrix in touched for file in project.governed.get(matrix, ())}
    # Deleting a matrix hands its diagrams to another one, or to none.
    for matrix in touched:
        if matrix.endswith(MATRIX_SUFFIX) and not project.tree.has(matrix):
            files.update(set(before.governed.get(matrix, ())).intersection(project.diagram_files))
    return files


def through_links(change: Change, project: Project, listing: ListedTree) -> Change:
    """Git reports a change to a link's target under the target's name alone."""

    def is_read(path: str) -> bool:
        named = path.lower().endswith((*SUFFIXES, ".json", ".jsonc", ".toml"))
        indexes = (project.outline(file).indexes for file in project.drawn_files)
        return named or path in project.includers or any(path in listed for listed in indexes)

    links = listing.links_through(change.paths, is_read)
    return change._replace(edited=change.edited | (links - change.added))


def project_before(project: Project, change: Change, base: Tree) -> Project:
    return project.at(base, _config_before(project, change, base))


def _config_before(project: Project, change: Change, base: Tree) -> Config:
    if change.paths.isdisjoint((OWN_FILE, SHARED_FILE)):
        return project.config
    try:
        return load_config(base)
    except ConfigError:
        return Config(include=())  # it checked nothing, so everything is new


def _matrices_losing_nodes(file: str, before: Project, now: Project, change: Change) -> set[str]:
    """The matrices that may have a pattern left with nothing to match."""
    if not now.matrix_files:
        return set()
    lost = _governed_nodes(before, file)
    if file not in change.deleted:
        lost -= _governed_nodes(now, file)
    return {change.renames.get(matrix, matrix) for matrix, _, _ in lost}


def _governed_nodes(project: Project, file: str) -> set[tuple[str, str, str | None]]:
    """Matrix, id and container of each node: all that a pattern can depend on."""
    return {
        (matrix, name, graph.ids[graph.parents[node]] if node in graph.parents else None)
        for diagram in project.judged_source(file).diagrams
        if (matrix := project.matrix_path(diagram)) and (graph := diagram.graph)
        for node, name in enumerate(graph.ids)
    }


def _is_bound(outline: Outline, moved: list[str], edited: Set[str]) -> bool:
    if not edited.isdisjoint(outline.indexes):
        return True
    if not moved:
        return False
    # A submodule is one path, and the refs that it affects lie below it.
    patterns = [*outline.refs, *outline.units]
    above = {folder for pattern in patterns for folder in folders_above(pattern)}
    return not above.isdisjoint(moved) or any(any(covered(p, moved)) for p in patterns)
