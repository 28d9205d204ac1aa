"""Which files the server may read and write: a workspace's diagrams, and nothing else."""

import os
from collections.abc import Callable
from http import HTTPStatus

from archline.canonical.graph.document import SUFFIX, is_graph_name
from archline.checker.model.diagram_file import path_in_name
from archline.checker.notations.registry import is_diagram_name
from archline.hooks.workspace import Workspace, is_within
from archline.server.answers import Refused, cause_of


class ServedFiles:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._git_folder = _git_folder(workspace)

    def locate(self, path: str) -> str:
        """The real name of the graph file that a request's path stands for. Raises `Refused`."""
        return self._locate(path, is_graph_name, f"*{SUFFIX}")

    def path_of_diagram(self, name: str) -> str:
        """The path in a diagram's name, such as `a.puml#2`, in any notation. Raises `Refused`."""
        path = path_in_name(name)
        if is_graph_name(path):
            self.locate(path)
        else:
            self._locate(path, is_diagram_name, "diagram")
        return path

    def _locate(self, path: str, is_served: Callable[[str], bool], kind: str) -> str:
        if not is_served(path) or "\0" in path:
            raise Refused(HTTPStatus.NOT_FOUND, f"only {kind} files are served")
        require_straight_down(path)
        try:
            real = self._workspace.confined(path)
        except PermissionError as error:
            raise Refused(HTTPStatus.FORBIDDEN, cause_of(error)) from None

        if self._belongs_to_git(path, real):
            raise Refused(HTTPStatus.FORBIDDEN, "git's own files are not served")
        if not is_served(real):
            message = f"it is a link to something other than a {kind} file"
            raise Refused(HTTPStatus.FORBIDDEN, message)
        if os.path.exists(real) and not os.path.isfile(real):
            raise Refused(HTTPStatus.NOT_FOUND, "it is not a regular file")
        return real

    def _belongs_to_git(self, path: str, real: str) -> bool:
        real_path = os.path.relpath(real, self._workspace.root)
        steps = path.split("/") + real_path.split(os.sep)
        return any(step.casefold() == ".git" for step in steps) or is_within(real, self._git_folder)


def require_straight_down(path: str) -> None:
    for step in path.replace("\\", "/").split("/"):
        if step in ("", ".", ".."):
            message = "a path goes straight down from the repository's root"
            raise Refused(HTTPStatus.FORBIDDEN, message)


def _git_folder(workspace: Workspace) -> str:
    """The real name of git's own folder, which need not be called .git."""
    folder = None
    if workspace.git is not None:
        folder = workspace.git.answer("rev-parse", "--git-common-dir")
    return os.path.realpath(workspace.on_disk(folder or ".git"))
