"""`require`, in a rule by files: each source file must import something in its `allow`."""

from collections.abc import Iterable, Iterator
from typing import Self

from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.judging.per_file import PerFileConstraint
from archline.checker.matrix.model import Entry
from archline.checker.model.codes import Code
from archline.checker.model.examples import files_example
from archline.checker.model.findings import Finding

_RULE = '"source":{"path":"app/pay.py"},"allow":[{"path":"app/audit.py"}],"require":true'

MISSING_IMPORT = Code(
    "SRC_MISSING_IMPORT",
    "error",
    category="boundaries",
    lies_in="code",
    meaning='A rule by path with `"require": true` matches a source file that imports nothing in '
    "the rule's `allow`.",
    why="Some dependencies are duties, such as every handler using the audit log.",
    fix="Add the import, or narrow the rule's `source`.",
    bad=files_example(_RULE, "# app/audit.py\n# app/pay.py\n"),
    good=files_example(_RULE, "# app/audit.py\n# app/pay.py\nfrom . import audit\n"),
)


class RequiredImports(PerFileConstraint):
    is_a_duty = True
    fields = {}

    def is_stated_by(self, entry: Entry) -> bool:
        return entry.names_files and entry.values.get("require") is True

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        for rule in filter(dependencies.are_complete_for, self.entries):
            selectors = rule.selectors("allow")
            for captures, sources in self.finder.groups(rule.sources):
                scope = self.scope(rule, dependencies, captures)
                expected = self.finder.parts(selectors, captures)
                wanted = " or ".join(each.describe(captures) for each in selectors)
                for item in scope.judged(sorted(self.finder.parts(sources, captures))):
                    steps = dependencies.leaving.get(item, ())
                    meeting = [step for step in steps if dependencies.targets[step] in expected]
                    if item not in expected and not scope.existing(meeting):
                        words = f"{dependencies.names[item]} must import {wanted}"
                        breach = Breach.of_rule(rule, MISSING_IMPORT, words)
                        yield dependencies.finding_about(item, breach, "add the import")

    def asks_as_much(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        more = set(self._accepted(rule)).difference(old._accepted(old_rule))
        return not any(map(change.was_there, more))

    def _accepted(self, rule: Entry) -> Iterable[int]:
        return self.finder.all_matches(rule.selectors("allow"))


CONSTRAINT: type[Constraint] = RequiredImports
