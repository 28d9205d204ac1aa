"""`orphans`: each source must depend on something, or have something depend on it."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain

from archline.canonical.base.schema import Choice
from archline.checker.constraints.reachable_from import UNREACHABLE_NODE
from archline.checker.matrix.constraint import Constraint, Reach
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.judging.per_file import PerFileConstraint
from archline.checker.matrix.judging.scope import Scope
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
        hosts = cache(partial(_hosts, dependencies))
        for rule in filter(dependencies.are_complete_for, self.entries):
            scope = self.scope(rule, dependencies)
            untied = [item for item in self.sources_of(rule) if not _is_tied(item, scope)]
            lone = set(scope.judged(untied))
            for item in sorted(lone.difference(*map(dependencies.companions, lone))):
                if _has_companions(item, dependencies):
                    continue
                if any(_is_tied(host, scope) for host in hosts().get(item, ())):
                    continue
                words = f"{dependencies.names[item]} depends on nothing, and nothing on it"
                breach = Breach.of_rule(rule, code, words)
                yield dependencies.finding_about(item, breach, "use it or delete it")


def _is_tied(item: int, scope: Scope) -> bool:
    dependencies = scope.dependencies
    steps = chain(dependencies.leaving.get(item, ()), dependencies.entering.get(item, ()))
    return any(scope.existing([step]) for step in steps)


def _has_companions(item: int, dependencies: Dependencies) -> bool:
    """Whether other files go with it, as in a Go package. An `__init__.py` ties none."""
    names = [dependencies.names[each] for each in dependencies.companions(item)]
    return not all(map(is_package_marker, names))


def _hosts(dependencies: Dependencies) -> dict[int, list[int]]:
    """For each companion, those of the files that it goes with which import or are imported."""
    hosts: dict[int, list[int]] = {}
    for item in {*dependencies.sources, *dependencies.targets}:
        for companion in dependencies.companions(item):
            hosts.setdefault(companion, []).append(item)
    return hosts


CONSTRAINT: type[Constraint] = Orphans
