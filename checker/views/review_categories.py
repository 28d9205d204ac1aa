"""The review's table: for each category of check, its result and where its evidence comes from."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from archline.canonical.base.escaping import markdown_text
from archline.canonical.base.wording import some
from archline.checker.engine.report import Report, tally_of
from archline.checker.matrix.model import Matrix
from archline.checker.model.codes import REVIEW_TOOL, Category, Code
from archline.checker.model.diagram import TABLES
from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.views.packet.answers import Judgement
from archline.checker.views.review_tooling import tooling_row


def _always(checked: CheckedDiagram) -> bool:
    return True


def _has_binding(checked: CheckedDiagram) -> bool:
    has_table = any(map(checked.diagram.table, TABLES.values()))
    return has_table or bool(checked.claims or checked.unresolved_refs)


def _has_layers(checked: CheckedDiagram) -> bool:
    return checked.matrix is not None and "layers" in _categories_of(checked.matrix)


def _categories_of(matrix: Matrix) -> set[Category]:
    """Those in which its entries can give findings."""
    categories: set[Category] = {"code"}
    for entry in matrix.entries:
        if entry.noun == "layer" or "layers" in entry.values:
            categories.add("layers")
        elif "acyclic" in entry.values:
            categories.add("cycles")
        else:
            categories.add("boundaries")
        if entry.adr:
            categories.add("decisions")
    return categories


def _has_rules(checked: CheckedDiagram) -> bool:
    matrix = checked.matrix
    return matrix is not None and bool(matrix.rules or matrix.limits or matrix.deny_by_default)


def _has_parent(checked: CheckedDiagram) -> bool:
    return bool(checked.diagram.path_setting("parent"))


def _has_code(checked: CheckedDiagram) -> bool:
    return checked.imports is not None


def _has_decisions(checked: CheckedDiagram) -> bool:
    return checked.matrix is not None and any(rule.adr for rule in checked.matrix.rules)


# The rows, each with whether a diagram has anything of that sort to check.
_APPLIES: dict[Category, Callable[[CheckedDiagram], bool]] = {
    "form": _always,
    "binding": _has_binding,
    "layers": _has_layers,
    "cycles": _always,
    "boundaries": _has_rules,
    "levels": _has_parent,
    "code": _has_code,
    "decisions": _has_decisions,
}
_CHECKED_BY_PATH_LAYERS = ("layers", "code")
_NEED_A_MATRIX = ("layers", "boundaries", "decisions")
_ALSO_CHECKED_IN_CODE = ("layers", "cycles", "boundaries")
_OTHER_EVIDENCE = {
    "binding": "the drawing and the file tree",
    "code": "the code",
    "decisions": "the decision records",
}


def category_table(report: Report, judgement: Judgement | None) -> Iterator[str]:
    yield "| Category | Result | Evidence from |"
    yield "| --- | --- | --- |"
    lacks_rules = any(checked.has_unusable_matrix for checked in report.diagrams)
    by_row: dict[Category, list[Finding]] = {}
    for finding in report.shown:
        by_row.setdefault(_row_of(finding), []).append(finding)
    for category in _APPLIES:
        findings = by_row.get(category, [])
        if findings or _was_checked(category, report):
            result = tally_of(findings) or _result_without_findings(category, report)
            yield f"| {category} | {result} | {_evidence_from(category, report)} |"
        elif category in _NEED_A_MATRIX and lacks_rules:
            yield f"| {category} | not checked: a matrix cannot be used | |"
        else:
            yield f"| {category} | N/A | |"
    tooling = tooling_row(report)
    yield f"| tooling | {tooling.result} | {tooling.evidence} |".replace("|  |", "| |")
    if report.tools:
        yield _outside_row("linters", by_row, list(map(str, report.tools)))
    if judgement is not None and judgement.answers:
        reviewers = dict.fromkeys(answer.reviewer for answer in judgement.answers)
        yield _outside_row("judgement", by_row, list(reviewers))
    elif judgement is not None:
        yield "| judgement | not reviewed: no question applies to this change | |"


def _row_of(finding: Finding) -> Category:
    """A paid record of a linter or a reviewer says nothing about the form of a diagram."""
    tool = finding.subject.names.get("tool")
    if not finding.code.reports_paid_debt or tool is None:
        return finding.code.category
    if tool == REVIEW_TOOL:
        return "judgement"
    return "linters"


def _outside_row(
    category: Category, by_row: Mapping[Category, list[Finding]], sources: Sequence[str]
) -> str:
    result = tally_of(by_row.get(category, []))
    return f"| {category} | {result or 'pass'} | {markdown_text(', '.join(sources))} |"


def _result_without_findings(category: Category, report: Report) -> str:
    """`pass`, unless some of the category's checks did not run."""
    is_drawn = any(map(_APPLIES[category], report.diagrams))
    if (category == "code" or not is_drawn) and not _has_judged_code(report):
        return "not checked: no source file is judged"
    assert report.project
    codes = [code for code in report.project.codes.values() if code.category == category]
    if not report.accounts:
        codes = [code for code in codes if code.lies_in != "code"]
    off = [code.name for code in codes if _is_off(code, report)]
    if not off:
        return "pass"
    if len(off) == len(codes):
        return f"not checked: the config switches off {some(off)}"
    return f"partly checked: the config switches off {some(off)}"


def _has_judged_code(report: Report) -> bool:
    return any(account.scanned for account in report.accounts)


def _is_off(code: Code, report: Report) -> bool:
    """Whether the config switches it off in every file where it could stand."""
    assert report.project
    config = report.project.config
    if not any(code.name in override.severity for override in config.overrides):
        return False
    paths = [checked.diagram.file for checked in report.diagrams]
    if code.lies_in == "code":
        paths = []
        for account in report.accounts:
            paths += account.scanned
    return all(config.severity_of(code.name, path) == "off" for path in paths or [""])


def _was_checked(category: Category, report: Report) -> bool:
    if report.judged_boundaries and category in _CHECKED_BY_PATH_LAYERS:
        return True
    if any(category in _categories_of(matrix) for matrix in report.code_matrices):
        return True
    return any(map(_APPLIES[category], report.diagrams))


def _evidence_from(category: Category, report: Report) -> str:
    if category in _OTHER_EVIDENCE:
        return _OTHER_EVIDENCE[category]
    if report.code_matrices and not report.diagrams:
        return "the code"
    if category in _ALSO_CHECKED_IN_CODE and _has_judged_code(report):
        return "the drawing and the code"
    return "the drawing alone"
