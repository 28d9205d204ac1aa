"""Diagram files that are not in canonical form, or cannot be read in full."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.canonical.base.wording import quote
from archline.checker.model.codes import Code
from archline.checker.model.examples import TWO_NODES
from archline.checker.model.faults import (
    Fault,
    IgnoredLine,
    IgnoredLinks,
    NoStructure,
    NotCanonical,
    Unreadable,
)
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Command, Fix, Reformat

if TYPE_CHECKING:  # `fmt` reports faults too, and needs no project for it
    from archline.checker.project.inputs import Inputs
    from archline.checker.rules.rule import Rule

NOT_CANONICAL = Code(
    "NOT_CANONICAL",
    "error",
    category="form",
    recordable=False,
    meaning="A graph file is not byte for byte what `archline fmt` writes.",
    why="With one record a line, grep finds a node and a change to it is a one-line diff. "
    "A file saved in another layout changes every line and hides the real edit.",
    fix="Run `archline fmt`, or give the hook `args: [--fix]`. Only the form changes.",
    bad=TWO_NODES,
    good="""\
# shop.graph.json
{
  "nodes": [
    {"id":"web"},
    {"id":"orders"}
  ],
  "edges": [
    {"from":"web","to":"orders"}
  ]
}
""",
)
GRAPH_INVALID = Code(
    "GRAPH_INVALID",
    "error",
    category="form",
    recordable=False,
    means_unchecked=True,
    hides_findings=True,
    meaning="A diagram cannot be read: bad syntax or encoding, a repeated key or id, a comment, "
    "a conflict marker, an unknown setting, a loop of parents, an edge with no ends, a block "
    "that is never closed, or an include that cannot be followed.",
    why="Any guess at what was meant could lose data, and an unread file is an unchecked one.",
    fix="Correct the line that the finding names. archline leaves such a file as it is.",
    bad='# shop.graph.json\n{"nodes":[{"id":"web","team":"north","team":"south"}]}\n',
    good='# shop.graph.json\n{"nodes":[{"id":"web","team":"south"}]}\n',
)
LIMIT_EXCEEDED = Code(
    "LIMIT_EXCEEDED",
    "error",
    category="form",
    recordable=False,
    means_unchecked=True,
    hides_findings=True,
    meaning="An input is past a limit: a file of 256 MiB, JSON nested 200 deep, a diagram line "
    "of 1 MiB, includes 16 deep, or a regular expression of a kind or a matrix that runs for "
    "5 seconds. PlantUML's macros and Mermaid's links have limits too.",
    why="Within the limits, time and memory grow in step with the input, so no file can stall "
    "a commit.",
    fix="Split the file, flatten the data, or simplify the pattern.",
    bad='# shop.graph.json\n{"nodes":[],"deep":' + "[" * 200 + "]" * 200 + "}\n",
    good='# shop.graph.json\n{"nodes":[],"deep":[[]]}\n',
)
IGNORED_LINE = Code(
    "STRUCTURE_IGNORED_LINE",
    "warning",
    category="form",
    meaning="A statement of a diagram was not understood, and it might hold a node or an edge.",
    why="What was not read was not checked, so a clean verdict would claim too much.",
    fix="Correct the statement, or write it in a plainer form.",
    bad="# shop.puml\ncomponent web\ncomponent orders\nweb -> -> orders\n",
    good="# shop.puml\ncomponent web\ncomponent orders\nweb --> orders\n",
)
NO_NODES = Code(
    "UML026_NO_NODES",
    "error",
    category="form",
    meaning="The diagram has no node, or was put up for checking though it shows no structure, "
    "as a sequence diagram does.",
    why="An empty diagram passes every other check, and proves nothing.",
    fix="Add the nodes, or delete the file.",
    bad='# shop.graph.json\n{"nodes":[]}\n',
    good=TWO_NODES,
)


def check(inputs: Inputs) -> Iterator[Finding]:
    in_full = set(inputs.selection.files)
    for file in inputs.files:
        if file.path in in_full:
            yield from map(finding_of, file.faults)


def finding_of(fault: Fault) -> Finding:
    match fault:
        case NotCanonical():
            finding = _not_canonical(fault)
        case Unreadable():
            finding = _unreadable(fault)
        case IgnoredLine():
            finding = _ignored_line(fault)
        case IgnoredLinks():
            finding = _ignored_links(fault)
        case NoStructure():
            finding = _no_structure(fault)
        case _:
            raise TypeError(f"no code reports a {type(fault).__name__}")
    return finding.in_diagram(fault.diagram)


def _not_canonical(fault: NotCanonical) -> Finding:
    path = fault.place.file
    return Finding(
        NOT_CANONICAL,
        fault.place,
        f"not canonical: {fault.cause}",
        subject=Subject(),
        fix=Fix("run {}", Command("archline fmt", path), edit=Reformat(path)),
        evidence={"cause": fault.cause},
    )


def _unreadable(fault: Unreadable) -> Finding:
    code = GRAPH_INVALID
    if fault.is_past_limit:
        code = LIMIT_EXCEEDED
    fix = Fix("correct it by hand; archline has not touched the file")
    return Finding(code, fault.place, fault.cause, subject=Subject(), fix=fix, evidence={})


def _ignored_line(fault: IgnoredLine) -> Finding:
    text = " ".join(fault.text.split())
    return Finding(
        IGNORED_LINE,
        fault.place,
        f"not understood: {quote(fault.text.strip())}",
        subject=Subject(text=text),
        fix=Fix("any node or edge in it went unchecked: write it in a plainer form"),
        evidence={"text": text},
    )


def _ignored_links(fault: IgnoredLinks) -> Finding:
    return Finding(
        IGNORED_LINE,
        fault.place,
        '"links" holds edges, but only "edges" is read when there are both',
        subject=Subject(text=""),
        fix=Fix('move them to "edges"'),
        evidence={"text": ""},
    )


def _no_structure(fault: NoStructure) -> Finding:
    return Finding(
        NO_NODES,
        fault.place,
        f"this is {fault.family}, which has no structure to check",
        subject=Subject(),
        fix=Fix("draw it as a component or class diagram, or do not ask for it to be checked"),
        evidence={"notation": fault.notation, "family": fault.family},
    )


RULE: Rule = check
