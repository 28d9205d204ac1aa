"""The matrix's `scan`: its rules by path judge only some files, and what those import.

`CodeReading` follows the imports, as it is the one to decide which files are read.
"""

from collections.abc import Set
from typing import Self

from archline.canonical.base.schema import Choice, Table
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.judging.scope import Qualifier
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Patterns, Selector

_SCAN = Table(
    {
        "from": Patterns("The files to start from.", forbids=True),
        "stopAt": Patterns("Files that may be imported, but are not read.", forbids=False),
        "typeOnly": Choice(["count", "ignore"], "Whether type-only imports are followed."),
    },
    "The rules that name no node judge only these files and what they import, however far.",
    required=["from"],
)


class Scan(Qualifier):
    fields = {}
    matrix_fields = {"scan": _SCAN}

    def is_as_strict(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        new_scan, old_scan = self.matrix.scan, old.matrix.scan
        if new_scan is None or rule.names_nodes:
            return True
        starts = self._files(new_scan.starts) - self._files(new_scan.stops)
        if old_scan is None or old_rule.names_nodes:
            return set(filter(change.can_depend, old.sources_of(old_rule))) <= starts
        if old_scan.follows_types and not new_scan.follows_types:
            return False
        old_stops = old._files(old_scan.stops)
        freed = (old._files(old_scan.starts) - starts) | self._files(new_scan.stops)
        return not any(map(change.can_depend, freed - old_stops))

    def _files(self, selectors: list[Selector]) -> Set[int]:
        return self.finder.parts(selectors).keys()


CONSTRAINT: type[Constraint] = Scan
