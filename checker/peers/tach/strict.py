"""The old `strict = true`, which means an interface made from `__all__`."""

import ast
import re
import warnings

from archline.checker.files.paths import joined
from archline.checker.files.tree import Tree
from archline.checker.peers.tach.config import Interface, Module
from archline.checker.peers.tach.sources import Sources
from archline.checker.peers.translation import Omission

_ENDINGS = ("/__init__.pyi", "/__init__.py", ".pyi", ".py")  # in the order that tach tries them


def strict_interface(declared: Module, sources: Sources, tree: Tree) -> Interface | Omission:
    """It has the names of today's `__all__`, as tach writes it when it next runs."""
    names: list[str] = []
    paths = [
        joined(root, "/".join(declared.pattern)) + ending
        for root in sources.roots
        for ending in _ENDINGS
    ]
    path = next(filter(tree.has, paths), None)
    if path is not None:
        try:
            names = _exported_names(tree.read(path))
        except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
            cause = f"`__all__` cannot be read from {path}"
            return Omission(f"strict of {declared.name}", declared.place, cause)
    of = [re.escape(declared.name).replace(r"\*", ".*")]
    return Interface(names, of, visibility=None, is_exclusive=True, place=declared.place)


def _exported_names(source: bytes) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # such as for a bad escape in a string
        statements = ast.parse(source).body
    names = []
    for statement in statements:
        if not isinstance(statement, ast.Assign) or not isinstance(statement.value, ast.List):
            continue
        if "__all__" not in map(ast.unparse, statement.targets):
            continue
        for element in statement.value.elts:
            if isinstance(element, ast.Constant) and isinstance(element.value, str):
                names.append(re.escape(element.value))
    return names
