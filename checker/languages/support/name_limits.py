"""How long and how deeply nested a name may be, in the languages of the JVM and of .NET.

A name is sought in each scope around it, and by each of its starts. Without these limits, that
would take time and memory by the square of a file's size.
"""

from collections.abc import Iterable, Iterator

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.support.dotted_names import DottedName
from archline.checker.languages.support.scopes import Scope
from archline.checker.languages.support.syntax_trees import line_of

MOST_WORDS = 200
MOST_SCOPES = 500

TOO_LONG = f"a dotted name has more than {MOST_WORDS} parts"
_TOO_DEEP = f"scopes are nested more than {MOST_SCOPES} deep"


def is_too_long(name: str) -> bool:
    return name.count(".") >= MOST_WORDS


def within_limits(names: Iterable[DottedName]) -> Iterator[DottedName]:
    """The same names. Raises `LimitExceeded` at the first that is too long or lies too deep."""
    scope = None
    for name in names:
        if len(name.words) > MOST_WORDS:
            raise LimitExceeded(TOO_LONG, line_of(name.nodes[0]))
        if name.scope is not scope:
            scope = name.scope
            if _depth_of(scope) > MOST_SCOPES:
                raise LimitExceeded(_TOO_DEEP, line_of(name.nodes[0]))
        yield name


def _depth_of(scope: Scope) -> int:
    depth = 0
    while scope.outer:
        scope = scope.outer
        depth += 1
    return depth
