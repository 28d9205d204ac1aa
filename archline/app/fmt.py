"""Putting a graph file on disk into canonical form."""

from archline.canonical.format.reader import GraphFile
from archline.checker.files.tree import Tree
from archline.hooks.workspace import Workspace


def open_graph(tree: Tree, path: str) -> tuple[bytes, GraphFile]:
    data = tree.read(path)
    return data, GraphFile(data, crlf=b"\r\n" in data and tree.expects_crlf(path))


def rewrite(workspace: Workspace, tree: Tree, path: str, data: bytes, file: GraphFile) -> None:
    """Make the file canonical. `file` was read from `data`, which may be out of date by now.

    The store's journal gets no entry: formatting a stale save must not make it look deliberate.
    """
    # `fmt --check` imports this module, and never writes.
    from archline.canonical.base.files import replace_file
    from archline.canonical.base.lock import write_lock
    from archline.canonical.store.history import History

    target = workspace.confined(path)
    scratch = History(workspace.state_folder("history"), target).scratch()
    with write_lock(target):
        if tree.read(path) != data:
            data, file = open_graph(tree, path)
        replace_file(target, file.formatted(), seen=data, scratch=scratch)
