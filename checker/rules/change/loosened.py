"""A change that weakens the checks that it is judged by."""

from collections.abc import Iterator, Sequence

from archline.canonical.base.wording import plural
from archline.checker.model.codes import Code
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.inputs import Inputs
from archline.checker.rules.change._weakenings import Weakening, find_weakenings
from archline.checker.rules.rule import Rule

_CHECK = "$ git add .\n$ archline check --staged\n"

# It needs a change, so its examples are shell steps, run in a copy of examples/shop.
RULES_LOOSENED = Code(
    "RULES_LOOSENED",
    "warning",
    category="boundaries",
    lies_in="rules",
    recordable=False,
    is_loosening=True,
    meaning="The change itself weakens the checks. Either the rules from before it give an error "
    "that today's do not, or it adds to the baseline, lowers a severity, widens an exclude, "
    "adds an ignore comment or weakens a matrix. Under the `strict` and "
    "`ai_generated_code` policies it is an error.",
    why="A violation that is committed along with its own excuse would otherwise pass unseen.",
    fix="If it is meant, have it reviewed as a change of its own. Otherwise mend the violation.",
    bad="""$ echo 'severity.UML022_CYCLE = "off"' > archline.toml\n""" + _CHECK,
    good="$ archline node set docs/shop.graph.json web owner=sales\n" + _CHECK,
)


def check(inputs: Inputs) -> Iterator[Finding]:
    change = inputs.change
    if change is None:
        return
    weakenings = list(find_weakenings(inputs, change))
    # A merge brings along another branch's loosening, which that branch has answered for.
    if not weakenings or change.is_merge():
        return
    before = change.before
    if not (before.diagrams.drawn_paths or before.has_boundaries or before.matrices.of_code):
        return  # nothing was checked, so nothing can be checked less
    # A rule can be found weaker both by its nodes and by its files.
    yield from map(_finding, {(each.place, each.words): each for each in weakenings}.values())


def findings_of_lost_errors(errors: Sequence[Finding], change: ChangeContext) -> Iterator[Finding]:
    """For errors that only the rules from before the change give. Those alike make one."""
    if not errors or change.is_merge():
        return
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for error in errors:
        groups.setdefault((error.diagram, error.code.name, error.message), []).append(error)
    yield from map(_lost_error, groups.values())


def _lost_error(alike: Sequence[Finding]) -> Finding:
    error = alike[0]
    message = f"this change hides {error.code.name}: by the old rules, {error.message}"
    if len(alike) > 1:
        message += f", here and in {plural(len(alike) - 1, 'more place')}"
    cited = {
        "code": error.code.name,
        "file": error.place.file,
        "line": error.place.line,
        "message": error.message,
    }
    evidence: dict[str, object] = {"setting": "effect", "error": cited, "count": len(alike)}
    ends = error.blame.dependency
    if ends is not None:
        evidence["edge"] = {"from": ends.source, "to": ends.target}
    return Finding(
        RULES_LOOSENED,
        error.place,
        message,
        subject=Subject(ends=ends, setting="effect", code=error.code.name),
        fix=Fix("mend that, or have the new rules reviewed as a change of their own"),
        evidence=evidence,
        reason=error.reason,
        diagram=error.diagram,
    )


def _finding(weakening: Weakening) -> Finding:
    about = {"setting": weakening.setting}
    if weakening.entry is not None:
        about[weakening.entry.noun] = weakening.entry.name
    evidence: dict[str, object] = dict(about)
    if weakening.ends is not None:
        evidence["edge"] = {"from": weakening.ends.source, "to": weakening.ends.target}
    if weakening.records:
        evidence["records"] = list(weakening.records)
    return Finding(
        RULES_LOOSENED,
        weakening.place,
        f"this change {weakening.words}",
        subject=Subject(ends=weakening.ends, file=None, **about),
        fix=Fix("if that is meant, have it reviewed as a change of its own"),
        evidence=evidence,
        diagram=weakening.diagram,
    )


RULE: Rule = check
