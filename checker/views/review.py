"""A report under the new-code gate, written for the reviewers of a pull request."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping

from archline.canonical.base.escaping import markdown_text
from archline.canonical.base.wording import plural, some
from archline.checker.engine.report import Gate, Report
from archline.checker.model.codes import BINDING_STARTS
from archline.checker.model.diagram import Diagram
from archline.checker.model.export import plain_records
from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import Case
from archline.checker.project.project import Project
from archline.checker.reporters.text import grouped
from archline.checker.views.change_picture import change_picture
from archline.checker.views.impact import dependents, owners_of, redrawn_nodes
from archline.checker.views.status import pair_of

_MOST_FINDINGS = 20
_MOST_DIAGRAMS = 5
_VERDICTS = {"pass": "PASS", "pass_with_findings": "WARN", "fail": "BLOCKED"}

# The starts of each category's codes, and whether a diagram has anything of that sort to check.
_CATEGORIES: dict[str, tuple[tuple[str, ...], Callable[[Case], object]]] = {
    "form": ((), lambda case: True),  # and every code that no other category has
    "binding": (
        BINDING_STARTS,
        lambda case: (
            case.refs or any(map(case.diagram.table, ("kinds", "classes", "lanes", "regions")))
        ),
    ),
    "layers": (("UML024", "SRC_LAYER"), lambda case: case.matrix and case.matrix.layers),
    "cycles": (("UML022", "SRC_CYCLE"), lambda case: True),
    "boundaries": (
        (
            "UML023",
            "UML025",
            "SRC_DISALLOWED",
            "SRC_PRIVATE",
            "TOO_MANY",
            "CHAIN_",
            "RULE",
            "MATRIX",
        ),
        lambda case: (
            case.matrix and (case.matrix.rules or case.matrix.limits or case.matrix.deny_by_default)
        ),
    ),
    "levels": (("UML028", "UML029", "UML030"), lambda case: case.diagram.path_setting("parent")),
    "code": (("SRC_",), lambda case: case.code),
    "decisions": (("ADR_",), lambda case: case.matrix and any(r.adr for r in case.matrix.rules)),
}
# The other categories have their evidence from the drawing, and some from the code too.
_EVIDENCE = {
    "binding": "the drawing and the file tree",
    "code": "the code",
    "decisions": "the decision records",
}


def review(report: Report, gate: Gate, paths: Collection[str], renames: Mapping[str, str]) -> str:
    """`paths` are all that the change touches."""
    aside = f"{len(gate.existing) + len(report.recorded):,} known, {len(gate.removed):,} removed"
    lines = [
        f"## Architecture review: {_VERDICTS[gate.verdict]}",
        "",
        f"Since `{gate.base[:7]}`: {markdown_text(gate.reason)}; {aside}.",
        "",
        *_categories(report),
        *_findings(report.findings),
    ]
    old_paths = {new: old for old, new in renames.items()}
    sections = [list(_diagram(case, gate, paths, old_paths)) for case in report.cases]
    sections = [section for section in sections if section]
    lines += (line for section in sections[:_MOST_DIAGRAMS] for line in section)
    if len(sections) > _MOST_DIAGRAMS:
        lines += (
            "",
            f"The change reaches {plural(len(sections) - _MOST_DIAGRAMS, 'more diagram')}.",
        )
    return "\n".join(lines) + "\n"


def _categories(report: Report) -> Iterator[str]:
    yield from ("| Category | Result | Evidence from |", "| --- | --- | --- |")
    in_code = report.judged_boundaries or any(case.code for case in report.cases)
    for name, (_, applies) in _CATEGORIES.items():
        found = [finding for finding in report.findings if _category_of(finding) == name]
        by_boundaries = report.judged_boundaries and name in ("layers", "code")
        if not (found or by_boundaries or any(map(applies, report.cases))):
            yield f"| {name} | N/A | |"
            continue
        both = in_code and name in ("layers", "cycles", "boundaries")
        source = _EVIDENCE.get(name, "the drawing and the code" if both else "the drawing alone")
        yield f"| {name} | {_tally(found) or 'pass'} | {source} |"


def _tally(findings: list[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(plural(count, severity) for severity, count in sorted(counts.items()))


def _category_of(finding: Finding) -> str:
    for name, (starts, _) in _CATEGORIES.items():
        if finding.code.startswith(starts):
            return name
    return "form"


def _where_it_lies(finding: Finding) -> str:
    if finding.code.startswith(("RULE", "MATRIX", "ADR", "BASELINE")):
        return "rules"
    return "code" if finding.code.startswith("SRC_") else "drawing"


def _findings(findings: list[Finding]) -> Iterator[str]:
    groups = sorted(grouped(findings), key=lambda group: group[0].severity)
    if groups:
        yield from ("", "### Findings", "")
    for finding, *others in groups[:_MOST_FINDINGS]:
        about = _where_it_lies(finding)
        places = markdown_text(some([str(each.place) for each in (finding, *others)]))
        yield f"- **{finding.severity}** `{finding.code}` in the {about}, at {places}"
        for label, text in (
            ("", finding.message),
            ("Why: ", finding.reason),
            ("Fix: ", finding.help),
        ):
            if text:
                yield f"  <br>{label}{markdown_text(text)}"
    if len(groups) > _MOST_FINDINGS:
        yield f"- and {len(groups) - _MOST_FINDINGS:,} more; `archline check --since` lists them"


def _diagram(
    case: Case, gate: Gate, paths: Collection[str], old_paths: Mapping[str, str]
) -> Iterator[str]:
    diagram, ids = case.diagram, case.graph.ids
    old = _earlier(gate.before, diagram, old_paths)
    touched = set(owners_of(case, paths).values()) | redrawn_nodes(old, diagram)
    nodes, edges = plain_records(diagram)
    # An import that nobody drew is a change to the architecture all the same.
    undrawn = (
        f for f in gate.added if f.diagram == diagram.name and f.evidence.get("drawn") is False
    )
    pairs = sorted({pair for finding in undrawn if (pair := pair_of(finding))})
    edges += ({"from": start, "to": end, "label": "import, not drawn"} for start, end in pairs)
    picture = change_picture(plain_records(old) if old else ([], []), (nodes, edges))
    if not (touched or picture):
        return
    yield from ("", f"### {markdown_text(diagram.name)}", "")
    if touched:
        chains = [" → ".join(found["chain"]) for found in dependents(case, touched)]
        yield f"Touches {markdown_text(some(sorted(ids[node] for node in touched), 10))}."
        yield f"Blast radius: {markdown_text(some(chains, 8)) or 'nothing else depends on that'}."
    if picture:
        yield from ("", picture.rstrip("\n"))


def _earlier(before: Project, diagram: Diagram, old_paths: Mapping[str, str]) -> Diagram | None:
    number = diagram.name.removeprefix(diagram.file)
    found = before.find_diagram(old_paths.get(diagram.file, diagram.file) + number)
    return found if isinstance(found, Diagram) else None
