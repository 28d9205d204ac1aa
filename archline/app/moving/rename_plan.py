"""The new bytes of each file that a rename changes."""

import errno
import os
from collections.abc import Callable, Mapping
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.files import read_if_present
from archline.canonical.base.line_ends import with_line_end
from archline.canonical.format.proof import require_same_graph
from archline.canonical.format.reader import parse_graph
from archline.canonical.format.serialize import as_json, serialize_graph
from archline.canonical.graph.document import require_document, require_graph
from archline.canonical.graph.edits import Editor, EditRefused, replace_ids
from archline.canonical.graph.renames import Rename
from archline.canonical.graph.traits import nodes_with_ids
from archline.canonical.store.file_store import StaleRev
from archline.canonical.store.history import rev_or_new
from archline.checker.files.overlay import OverlayTree
from archline.checker.files.tree import Tree
from archline.checker.project.project import Project
from archline.checker.refactor.renaming import RenamePlan, plan_rename
from archline.hooks.git.process import GitError
from archline.hooks.journal import Rewrite
from archline.hooks.store import WorkspaceStore
from archline.hooks.trees.disk import working_tree
from archline.hooks.workspace import Workspace

OpenProject = Callable[[Tree], Project]


class Planned(NamedTuple):
    graphs: list[Rewrite]  # the one that the user named is first
    others: list[Rewrite]
    in_project: RenamePlan

    @property
    def rewrites(self) -> list[Rewrite]:
        return self.graphs + self.others


class GraphOnDisk(WorkspaceStore):
    """The steps of a store's edit, one by one, for a caller that holds the lock for several."""

    def read_at(self, rev: str | None) -> bytes:
        """The file, if it is at `rev` or that is None. Raises `StaleRev` otherwise."""
        self._require_writable()
        data = read_if_present(self.path)
        if rev is not None and rev != rev_or_new(data):
            raise self.refusal_of(rev)
        if data is None:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), self._name)
        return data

    def refusal_of(self, rev: str) -> StaleRev:
        return self._stale(rev, read_if_present(self.path))

    def renamed(self, data: bytes, rename: Rename, *, is_named: bool) -> Rewrite:
        document = parse_graph(data)
        if is_named or rename.old in nodes_with_ids(require_graph(document)):
            Editor(document).rename_node(*rename)
        else:  # a child may use a node of its parent without declaring it
            replace_ids(document, {rename.old: rename.new})
        document = require_graph(require_document(as_json(document)))
        new_data = serialize_graph(document)
        require_same_graph(document, new_data)
        new_data = with_line_end(new_data, self.line_ending(data))
        return Rewrite(os.path.realpath(self.path), data, new_data)


def plan(
    workspace: Workspace,
    open_project: OpenProject,
    file: str,
    rename: Rename,
    held: Mapping[str, bytes],
) -> Planned:
    """The rename in the graph `file`. `held` stands in for what those files hold, and has that one.

    Files go by their absolute names, past any link.
    """
    named = GraphOnDisk(workspace, file).renamed(held[file], rename, is_named=True)
    tree = _files_on_disk(workspace)
    written = {}
    for path in (*map(workspace.path_of, held), *tree.links()):
        real = workspace.real_name(workspace.on_disk(path))
        if real in held and tree.has(path):
            written[path] = held[real]
    own_paths = [path for path in written if workspace.real_name(workspace.on_disk(path)) == file]
    project = open_project(OverlayTree(tree, written))
    own_paths = list(filter(project.diagrams.is_diagram_path, own_paths))
    # No matrix, level or record has to do with a file that archline does not judge.
    in_project = RenamePlan(graphs=[], new_data={}, to_edit=[], namesakes=[], notes=[])
    if own_paths:
        in_project = plan_rename(project, own_paths, rename)

    graphs = {file: named}
    for path in in_project.graphs:
        if path not in own_paths:
            graph = GraphOnDisk(workspace, workspace.writable(path))
            try:
                graphs[graph.path] = graph.renamed(project.read(path), rename, is_named=False)
            except (EditRefused, InvalidInput) as refusal:
                raise EditRefused(f"{path} shares {rename.old}, but {refusal}") from None
    others: dict[str, Rewrite] = {}
    for path, data in in_project.new_data.items():
        rewrite = Rewrite(workspace.writable(path), project.read(path), data)
        if others.setdefault(rewrite.file, rewrite) != rewrite:
            raise EditRefused(f"{path} is one matrix under two names, which would have to differ")
    changed = [rewrite for rewrite in graphs.values() if rewrite.before != rewrite.after]
    return Planned(changed, list(others.values()), in_project)


def _files_on_disk(workspace: Workspace) -> Tree:
    tree = working_tree(workspace)
    try:
        tree.links()
    except GitError:  # the store works where git does not, as in another user's clone
        return working_tree(Workspace(workspace.root, workspace.surroundings, in_git=False))
    return tree
