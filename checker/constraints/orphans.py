"""`orphans`: each source must depend on something, or have something depend on it."""

from collections.abc import Iterable, Iterator

from archline.canonical.base.schema import Choice
from archline.checker.constraints.reachable_from import UNREACHABLE_NODE
from archline.checker.matrix.constraint import Constraint, Reach
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.judging.per_file import PerFileConstraint
from archline.checker.matrix.model import Entry
from archline.checker.matrix.on_files.file_names import is_package_marker
from archline.checker.model.codes import Code
from archline.checker.model.examples import files_example
from archline.checker.model.findings import Finding

_RULE = '"source":{"path":"app"},"orphans":"deny"'

ORPHAN = Code(
    "SRC_ORPHAN",
    "error",
    category="code",
    lies_in="code",
    meaning="A rule denies `orphans`, and a source file neither imports nor is imported.",
    why="Such a file has most likely been left behind.",
    fix="Delete the file, or leave it out of the rule's `source` with `not`.",
    bad=files_example(_RULE, "# app/main.py\nimport json\n# app/old.py\n"),
    good=files_example(_RULE, "# app/main.py\nfrom . import old\n# app/old.py\n"),
)


class Orphans(PerFileConstraint):
    is_a_duty = True
    fields = {"orphans": Choice(["deny"], "Each source imports something, or is imported.")}

    def reading_for(self, rule: Entry) -> tuple[Iterable[int], Reach]:
        return (), "everything"

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        code = dependencies.pick(for_edges=UNREACHABLE_NODE, for_imports=ORPHAN)
        for rule in filter(dependencies.are_complete_for, self.entries):
            scope = self.scope(rule, dependencies)
            steps = scope.existing(range(len(dependencies.sources)))
            tied = {dependencies.sources[step] for step in steps}
            tied.update(dependencies.targets[step] for step in steps)
            lone = set(scope.judged(set(self.sources_of(rule)) - tied))
            if lone:
                lone = _without_companions(lone, tied, dependencies)
            for item in sorted(lone):
                words = f"{dependencies.names[item]} depends on nothing, and nothing on it"
                breach = Breach.of_rule(rule, code, words)
                yield dependencies.finding_about(item, breach, "use it or delete it")


def _without_companions(lone: set[int], tied: set[int], dependencies: Dependencies) -> set[int]:
    """Less those that go with another file, as in a Go package. An `__init__.py` ties none."""
    left = set(lone)
    for item in tied | lone:
        companions = list(dependencies.companions(item))
        left.difference_update(companions)
        if not all(is_package_marker(dependencies.names[each]) for each in companions):
            left.discard(item)
    return left


CONSTRAINT: type[Constraint] = Orphans
