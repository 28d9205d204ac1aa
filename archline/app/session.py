"""Opening the working tree as a project."""

import contextlib
from collections.abc import Iterator, Sequence

from archline.checker.config.model import load_config
from archline.checker.files.cache import Cache
from archline.checker.project.project import Project
from archline.hooks.cache import DiskCache
from archline.hooks.trees.disk import working_tree
from archline.hooks.workspace import Workspace


@contextlib.contextmanager
def working_project(
    names: Sequence[str] = (), *, use_cache: bool = True
) -> Iterator[tuple[Workspace, Project]]:
    """The project that the `names` of a command line lie in."""
    workspace = Workspace.around(names)
    tree = working_tree(workspace)
    cache = DiskCache(workspace) if use_cache else Cache()
    yield workspace, Project(tree, load_config(tree), cache=cache)
    cache.save()
