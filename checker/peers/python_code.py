"""What the translators of Python's linters share: the modules that exist, and their selectors."""

import posixpath
from collections.abc import Sequence

from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.languages.python.manifests import PROJECT_FILES
from archline.checker.peers.rule_parts import Selector

_SUFFIXES = (".py", ".pyi", ".pyx")


class PythonCode:
    """The Python code that a tree has today. A module is known by its path, with no suffix."""

    def __init__(self, tree: Tree) -> None:
        self.packages: set[str] = set()  # the folders that have an `__init__` file
        self.folders: set[str] = set()  # those that have Python anywhere below them
        self.modules: set[str] = set()  # the folders too, which can be imported as well
        for path in tree.paths:
            stem, suffix = posixpath.splitext(path)
            if suffix not in _SUFFIXES:
                continue
            self.folders.update(folders_above(path))
            if posixpath.basename(stem) == "__init__":
                self.packages.add(posixpath.dirname(stem))
            else:
                self.modules.add(stem)
        self.modules |= self.folders


def python_path(tree: Tree, folders: Sequence[str]) -> list[str]:
    """Those of a linter's `folders` that archline might not search once its config is gone."""
    unusual = []
    for folder in dict.fromkeys(folders):
        is_project = any(tree.has(joined(folder, name)) for name in PROJECT_FILES)
        if not is_project and posixpath.basename(folder) not in ("", "src"):
            unusual.append(folder)
    return unusual


def python_in(folder: str) -> Selector:
    """A package may hold scripts for the browser too, of which these linters know nothing."""
    return {"path": posixpath.join(folder, "**/*.py*")}
