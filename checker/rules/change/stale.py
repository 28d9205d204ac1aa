"""An old copy of a graph, saved over newer work."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.canonical.base.wording import quote, shell_word, some
from archline.checker.model.findings import Code, Finding
from archline.checker.model.place import Place

if TYPE_CHECKING:
    from collections.abc import Sequence

    from archline.canonical.stale.detect import StaleSave
    from archline.canonical.stale.revisions import Step

_STALE_SAVE = """\
$ cp docs/shop.graph.json old-copy
$ archline node set docs/shop.graph.json web label=Shopfront
$ git commit -am 'Relabel web' --author 'Agent <agent@example.com>'
$ sed 's/"Shop"/"Tea shop"/' old-copy > docs/shop.graph.json
"""
_COMMIT = "$ git add docs\n$ archline check --staged\n"

# It needs a history, so its examples are shell steps, run in a copy of examples/shop.
STALE_REV = Code(
    "STALE_REV",
    "error",
    meaning="A staged graph undoes recent changes and keeps none of them, as an old copy does "
    "when it is saved over newer work. It is only a warning where an amend or a change of mind "
    "would look the same.",
    why="The file is still valid, so nothing else would show that the work is gone.",
    fix="Run `archline recover FILE` to merge the lost work back and keep the new edits, or "
    "`archline accept FILE` if undoing it is meant.",
    bad=_STALE_SAVE + _COMMIT,
    good=_STALE_SAVE + "$ archline recover docs/shop.graph.json\n" + _COMMIT,
)


def stale_rev(path: str, save: StaleSave, author: str) -> Finding:
    message = (
        f"this looks like an old copy: it undoes {describe(save.undone)}, in {some(save.records)}"
    )
    evidence = {
        "commits": [step.name for step in save.undone if step.kind != "write"],
        "writes": [step.name for step in save.undone if step.kind == "write"],
        "records": list(save.records),
        "edits": list(save.own),
    }
    file = shell_word(path)
    help = (
        f"to get that work back and keep the new edits, run `archline recover {file}`; "
        f"if undoing it is meant, run `archline accept {file}`"
    )
    if evidence["writes"]:
        help += ", as it is after discarding writes with `git restore`, which can look the same"
    finding = STALE_REV.at(Place(path, 1), message, evidence, help)
    return finding._replace(severity="error" if save.is_error(author) else "warning", diagram=path)


def describe(steps: Sequence[Step]) -> str:
    commits = [
        f"{step.kind} {step.name[:7]} {quote(step.subject)} by {step.author}"
        for step in steps
        if step.kind != "write"
    ]
    count = len(steps) - len(commits)
    writes = f"{count} uncommitted write{'' if count == 1 else 's'}" if count else ""
    return " and ".join(filter(None, (some(commits), writes)))
