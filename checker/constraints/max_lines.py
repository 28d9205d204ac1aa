"""`maxLines`: the most lines that each source file may have."""

from collections.abc import Iterator

from archline.canonical.base.schema import Count
from archline.canonical.base.wording import plural
from archline.checker.matrix.constraint import Constraint
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.judging.limits import Excess, Limit
from archline.checker.matrix.model import Entry
from archline.checker.matrix.on_files.file_imports import FileImports
from archline.checker.model.codes import Code
from archline.checker.model.examples import files_example
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place

_RULE = '"source":{"path":"app"},"maxLines":2'

TOO_LARGE = Code(
    "SRC_TOO_LARGE",
    "error",
    category="code",
    lies_in="code",
    meaning="A source file has more lines than a rule's `maxLines`, or a folder more source files "
    "than its `maxFiles`. One that is in the baseline may shrink, and is reported if it grows.",
    why="What keeps growing has taken on several jobs, and each change to one must mind the rest.",
    fix="Move a part with a job of its own to a new file or folder. If it has to be that large, "
    "leave it out of the rule's `source` with `not`.",
    bad=files_example(_RULE, "# app/shop.py\nprice = 1\ntax = 2\nstock = 3\n"),
    good=files_example(_RULE, "# app/shop.py\nprice = 1\ntax = 2\n# app/shelf.py\nstock = 3\n"),
)


class MaxLines(Limit):
    fields = {"maxLines": Count("The most lines in each source file, blank ones and comments too.")}
    needs_imports = False

    def excesses(self, dependencies: Dependencies) -> Iterator[Excess]:
        if not isinstance(dependencies, FileImports):
            return
        for rule in self.entries:
            most = self.most(rule)
            for path in dependencies.measured(rule):
                lines = dependencies.line_count(path)
                if lines is not None and lines > most:
                    yield Excess(self._finding(rule, path, lines), most)

    def _finding(self, rule: Entry, path: str, lines: int) -> Finding:
        most = self.most(rule)
        too_many = plural(lines - most, "line")
        return Finding(
            TOO_LARGE,
            Place(path, None),
            f"the file has {plural(lines, 'line')}, {self.verdict_words(rule)}",
            # With no rule in it, a record follows its file to where another rule applies.
            subject=Subject(file=path, limit=self.key),
            fix=Fix(f"move {too_many} or more to another file, or {rule.way_out}"),
            evidence={
                **rule.evidence,
                "limit": self.key,
                "most": most,
                "amount": lines,
                "path": path,
            },
            reason=rule.reason,
            own_severity=rule.values.get("severity"),
            amount=lines,
        )


CONSTRAINT: type[Constraint] = MaxLines
