"""The tree for a command that reads the files it is given, and few others."""

from archline.checker.files.tree import Tree
from archline.hooks.trees.disk import FolderTree, working_tree
from archline.hooks.workspace import Workspace


def tree_for_named_files(workspace: Workspace) -> Tree:
    """The disk alone, which takes no call to git, unless the disk may not tell the whole truth."""
    if workspace.is_sparse:
        return working_tree(workspace)
    return FolderTree(workspace)
