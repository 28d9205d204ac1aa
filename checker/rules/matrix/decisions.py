"""The decision records behind a matrix's rules."""

from collections.abc import Iterator

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.files.tree import Tree
from archline.checker.matrix.model import Entry
from archline.checker.model.codes import Code
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.project.decision_records import given_up_as
from archline.checker.project.inputs import Inputs
from archline.checker.rules.rule import Rule

_EXAMPLE = """\
# shop.graph.json
{"nodes":[{"id":"web"},{"id":"stock"}]}
# shop.matrix.json
{"rules":[{"id":"R1","source":"web","deny":["stock"],"adr":"adr/0007.md"}]}
# adr/0007.md
Status: %s
"""

ADR_STALE = Code(
    "ADR_STALE",
    "warning",
    category="decisions",
    lies_in="rules",
    meaning="A rule cites a decision record that is missing, or whose status is superseded, "
    "deprecated or rejected.",
    why="The rule goes on blocking commits for a reason that the team has given up.",
    fix="Point `adr` at the decision that holds now, or remove the rule.",
    bad=_EXAMPLE % "superseded by 0012",
    good=_EXAMPLE % "accepted",
)


def check(inputs: Inputs) -> Iterator[Finding]:
    for path in inputs.matrix_paths:
        matrix = inputs.project.matrices.get(path)
        if matrix is None:
            continue
        for rule in matrix.rules:
            fault = rule.adr and _fault_of_decision(rule, inputs.project.tree)
            if fault:
                yield Finding(
                    ADR_STALE,
                    rule.place("adr"),
                    f"the decision behind {rule}, {rule.adr}, {fault}",
                    subject=Subject(rule=rule.name, adr=rule.adr),
                    fix=Fix("cite the decision that holds now, or remove the rule"),
                    evidence={"rule": rule.name, "adr": rule.adr},
                )


def _fault_of_decision(rule: Entry, tree: Tree) -> str | None:
    """What is wrong with the record that the rule cites, in words that follow its name."""
    path = next(filter(tree.has, rule.adr_paths()), None)
    if path is None:
        return "is missing"
    try:
        text = text_to_lf(decode(tree.read(path)))
    except (OSError, InvalidInput) as error:
        return f"cannot be read: {error}"
    word = given_up_as(text)
    if word is None:
        return None
    return f"is {word}"


RULE: Rule = check
