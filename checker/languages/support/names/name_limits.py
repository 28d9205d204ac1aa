"""How long and how deeply nested a name may be, in the languages of the JVM and of .NET.

A name is sought in each scope around it, and by each of its starts. Without these limits, that
would take time and memory by the square of a file's size.
"""

from collections.abc import Iterable, Iterator

from archline.checker.languages.api import ParseFault
from archline.checker.languages.support.names.dotted_names import DottedName
from archline.checker.languages.support.names.scopes import Scope
from archline.checker.languages.support.syntax_trees import line_of

MOST_WORDS = 200
MOST_SCOPES = 500

TOO_LONG = f"a dotted name has more than {MOST_WORDS} parts"
_TOO_DEEP = f"scopes are nested more than {MOST_SCOPES} deep"


def is_too_long(name: str) -> bool:
    return name.count(".") >= MOST_WORDS


class NameLimits:
    """Keeps the names of one file within the limits. `fault` tells of the first that is not."""

    def __init__(self) -> None:
        self.fault: ParseFault | None = None

    def within(self, names: Iterable[DottedName]) -> Iterator[DottedName]:
        """The names that are not too long, up to the first that lies too deep."""
        scope = None
        for name in names:
            if name.scope is not scope:
                scope = name.scope
                if _depth_of(scope) > MOST_SCOPES:
                    self.report(line_of(name.nodes[0]), _TOO_DEEP)
                    return
            if len(name.words) > MOST_WORDS:
                self.report(line_of(name.nodes[0]), TOO_LONG)
            else:
                yield name

    def report(self, line: int, cause: str) -> None:
        if self.fault is None:
            self.fault = ParseFault(line, cause)


def _depth_of(scope: Scope) -> int:
    depth = 0
    while scope.outer:
        scope = scope.outer
        depth += 1
    return depth
