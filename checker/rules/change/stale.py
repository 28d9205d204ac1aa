"""An old copy of a graph, saved over newer work."""

from collections.abc import Iterator, Sequence

from archline.canonical.base.wording import plural, quote, some
from archline.canonical.stale.revisions import Origin
from archline.checker.model.codes import Code
from archline.checker.model.findings import SHORT_ID_LENGTH, Finding, Subject
from archline.checker.model.fixes import Command, Fix
from archline.checker.model.place import Place
from archline.checker.project.change_context import StaleFile
from archline.checker.project.inputs import Inputs
from archline.checker.project.project import Project
from archline.checker.rules.rule import Rule

_STALE_SAVE = """\
$ cp docs/shop.graph.json old-copy
$ archline node set docs/shop.graph.json web label=Shopfront
$ git commit -am 'Relabel web' --author 'Agent <agent@example.com>'
$ sed 's/"Shop"/"Tea shop"/' old-copy > docs/shop.graph.json
"""
_COMMIT = "$ archline render && git add docs\n$ archline check --staged\n"

# It needs a history, so its examples are shell steps, run in a copy of examples/shop.
STALE_REV = Code(
    "STALE_REV",
    "error",
    category="form",
    recordable=False,
    meaning="A staged graph undoes recent changes and keeps none of them, as an old copy does "
    "when it is saved over newer work. It is only a warning where nothing shows a second writer, "
    "since an amend or a change of mind would look the same.",
    why="The file is still valid, so nothing else would show that the work is gone.",
    fix="Run `archline recover FILE` to merge the lost work back and keep the new edits, or "
    "`archline accept FILE` if undoing it is meant.",
    bad=_STALE_SAVE + _COMMIT,
    good=_STALE_SAVE + "$ archline recover docs/shop.graph.json\n" + _COMMIT,
)

_TRACES = {
    "layout": "it came back in another layout",
    "positions": "its only new edits are positions",
    "store": "the store wrote that work",
    "author": "that work is someone else's",
    "co-author": "that work has a co-author",
    "size": "that is much to take back by hand",
    "drag": "it takes back a drag, and moves nothing itself",
}


def check(inputs: Inputs) -> Iterator[Finding]:
    if inputs.change is not None:
        for stale in inputs.change.stale_files:
            yield _finding(stale, _place_of(stale, inputs.project))


def _finding(stale: StaleFile, place: Place) -> Finding:
    save = stale.save
    trace = save.trace(stale.author)
    commits = [origin.name for origin in save.undone if origin.kind != "write"]
    writes = [origin.name for origin in save.undone if origin.kind == "write"]
    message = "this looks like an old copy"
    if trace is not None:
        message += f" ({_TRACES[trace]})"
    message += f": it undoes {describe(save.undone)}, in {some(save.loss.records)}"
    advice = "to get that work back and keep the new edits, run {}; if undoing it is meant, run {}"
    if writes:
        advice += ", as it is after discarding writes with `git restore`, which can look the same"
    recover = Command("archline recover", stale.path)
    accept = Command("archline accept", stale.path)
    finding = Finding(
        STALE_REV,
        place,
        message,
        subject=Subject(),
        fix=Fix(advice, recover, accept),
        evidence={
            "commits": commits,
            "writes": writes,
            "records": list(save.loss.records),
            "edits": list(save.loss.own_records),
            "trace": trace,
        },
        diagram=stale.path,
    )
    if trace is None:
        return finding.with_severity("warning")
    return finding


def _place_of(stale: StaleFile, project: Project) -> Place:
    """The lost record, or the nearest that is left. Only a file that is unreadable has none."""
    from archline.canonical.stale.places import path_of  # most commits lose nothing

    for diagram in project.diagrams.judged(stale.path).diagrams:
        return diagram.place_of(path_of(stale.save.loss.place, diagram.document))
    return Place(stale.path, 1)


def describe(origins: Sequence[Origin]) -> str:
    """The commits by name, and the number of uncommitted writes."""
    commits = []
    for origin in origins:
        if origin.kind != "write":
            short_id = origin.name[:SHORT_ID_LENGTH]
            commits.append(f"{origin.kind} {short_id} {quote(origin.subject)} by {origin.author}")
    clauses = []
    if commits:
        clauses.append(some(commits))
    if len(origins) > len(commits):
        clauses.append(plural(len(origins) - len(commits), "uncommitted write"))
    return " and ".join(clauses)


RULE: Rule = check
