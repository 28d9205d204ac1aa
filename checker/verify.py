"""Checking diagram text that a program hands over. No file is touched."""

from collections.abc import Mapping
from typing import Any

from archline.canonical.errors import InvalidInput
from archline.canonical.wording import did_you_mean, quote
from archline.checker import notations
from archline.checker.case import Case
from archline.checker.matrix import InvalidMatrix, Matrix, build_matrix
from archline.checker.report import Report
from archline.checker.reporters.json import as_data
from archline.checker.rules import form
from archline.checker.rules.registry import DRAWING_RULES, run_rules
from archline.checker.tree import MemoryTree

_KEYS = ("diagram", "notation", "matrix")
_SOLE_DIAGRAM = "diagram"
_MATRIX = "matrix"


def verify(request: Mapping[str, Any]) -> dict[str, Any]:
    """The JSON report for `{"diagram": TEXT, "notation"?: …, "matrix"?: {…}}`.

    A faulty diagram or matrix is a finding. A request of the wrong shape raises `InvalidInput`.
    """
    if not isinstance(request, Mapping) or not isinstance(request.get("diagram"), str):
        raise InvalidInput('the request must be an object with the diagram\'s text in "diagram"')
    for key in request:
        if key not in _KEYS:
            raise InvalidInput(f"unknown key {quote(key)}; {did_you_mean(str(key), _KEYS)}")
    if request.get("notation", "auto") not in ("auto", *notations.SUFFIXES_BY_NOTATION):
        raise InvalidInput(f"unknown notation {quote(request['notation'])}")

    tree = MemoryTree({_SOLE_DIAGRAM: request["diagram"].encode(errors="surrogatepass")})
    report = Report(tree.read)
    matrix = _matrix(request.get("matrix"), report)
    source = notations.read_source(tree, _SOLE_DIAGRAM, "graph")
    report.sources.append(source)
    faults = (f for f in source.findings if f.code != form.NOT_CANONICAL.name)
    report.add(finding._replace(diagram=source.file) for finding in faults)
    for diagram in source.diagrams:
        report.cases.append(Case(diagram, matrix, tree, {}))
        report.matrix_paths[diagram.name] = _MATRIX
        report.add(run_rules(DRAWING_RULES, report.cases[-1]))
    return as_data(report, with_graph=True)


def _matrix(value: Any, report: Report) -> Matrix | None:
    try:
        return None if value is None else build_matrix(_MATRIX, value, lambda path: None)
    except InvalidMatrix as invalid:
        report.add(form.invalid_matrix(_MATRIX, invalid))
        return None
