"""What the translators of Python's linters share: the modules that exist, and their selectors."""

import posixpath
from collections.abc import Iterable, Sequence
from typing import Any

from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.languages.python.manifests import PROJECT_FILES

Selector = dict[str, Any]
Rule = dict[str, Any]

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


def module(glob: str, *, exact: bool = False) -> Selector:
    if exact:
        return {"module": glob, "exact": True}
    return {"module": glob}


def optional(selectors: Iterable[Selector]) -> list[Selector]:
    return [selector | {"optional": True} for selector in selectors]


def less(selector: Selector, others: Sequence[Selector]) -> Selector:
    """The selector, less what the others choose."""
    if not others:
        return selector
    return selector | {"not": distinct([*selector.get("not", ()), *map(required, others)])}


def required(selector: Selector) -> Selector:
    return {key: value for key, value in selector.items() if key != "optional"}


def distinct(selectors: Iterable[Selector]) -> list[Selector]:
    return list({repr(selector): selector for selector in selectors}.values())


def one_or_list(selectors: Sequence[Selector]) -> Selector | list[Selector]:
    """For the keys that take either. One selector reads better without its brackets."""
    if len(selectors) == 1:
        return selectors[0]
    return list(selectors)


def sentences(texts: Iterable[str]) -> str:
    """The texts as one, with a full stop between them. Blank and repeated ones are left out."""
    joined = ""
    for text in dict.fromkeys(filter(None, texts)):
        if joined and not joined.endswith((".", "!", "?")):
            joined += "."
        joined += " " + text
    return joined.strip()
