"""Putting a graph file on disk into canonical form."""

import os

from archline.canonical.files import replace_file
from archline.canonical.reader import GraphFile
from archline.checker.tree import Tree
from archline.hooks.workspace import Workspace


def open_graph(tree: Tree, path: str) -> tuple[bytes, GraphFile]:
    data = tree.read(path)
    return data, GraphFile(data, crlf=b"\r\n" in data and tree.expects_crlf(path))


def rewrite(workspace: Workspace, path: str, data: bytes, file: GraphFile) -> None:
    """Replace `data`, which `file` was read from, with its canonical form."""
    scratch = workspace.state_folder()
    if scratch:
        os.makedirs(scratch, exist_ok=True)
    replace_file(workspace.confined(path), file.formatted(), seen=data, scratch=scratch)
