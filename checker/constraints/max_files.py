"""`maxFiles`: the most source files that may stand directly in one folder."""

import posixpath
from collections.abc import Iterator

from archline.canonical.base.schema import Count
from archline.canonical.base.wording import plural
from archline.checker.constraints.max_lines import TOO_LARGE
from archline.checker.matrix.constraint import Constraint
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.judging.limits import Excess, Limit
from archline.checker.matrix.model import Entry
from archline.checker.matrix.on_files.file_imports import FileImports
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place


class MaxFiles(Limit):
    fields = {"maxFiles": Count("The most source files in each folder, not counting subfolders.")}
    needs_imports = False

    def excesses(self, dependencies: Dependencies) -> Iterator[Excess]:
        if not isinstance(dependencies, FileImports):
            return
        for rule in self.entries:
            most = self.most(rule)
            by_folder: dict[str, list[str]] = {}
            for path in dependencies.measured(rule):
                by_folder.setdefault(posixpath.dirname(path) or ".", []).append(path)
            for folder, paths in by_folder.items():
                if len(paths) > most:
                    yield Excess(self._finding(rule, folder, paths), most, frozenset(paths))

    def _finding(self, rule: Entry, folder: str, paths: list[str]) -> Finding:
        most = self.most(rule)
        too_many = plural(len(paths) - most, "file")
        return Finding(
            TOO_LARGE,
            Place(folder, None),
            f"the folder has {plural(len(paths), 'source file')}, {self.verdict_words(rule)}",
            subject=Subject(folder=folder, limit=self.key, rule=rule.name),
            fix=Fix(f"move {too_many} or more to another folder, or {rule.way_out}"),
            evidence={
                **rule.evidence,
                "limit": self.key,
                "most": most,
                "amount": len(paths),
                "path": folder,
                "counted": paths,
            },
            reason=rule.reason,
            own_severity=rule.values.get("severity"),
            amount=len(paths),
        )


CONSTRAINT: type[Constraint] = MaxFiles
