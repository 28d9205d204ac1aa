"""Checking diagram text that a program hands over. No file is touched."""

from collections.abc import Mapping
from typing import Any

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.config.model import Config
from archline.checker.engine.report import Report
from archline.checker.files.tree import MemoryTree
from archline.checker.matrix.reader import InvalidMatrix, Matrix, build_matrix
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import NoSuchDiagram, pick_diagram
from archline.checker.model.place import NOWHERE
from archline.checker.notations.registry import NOTATIONS, Interest, read_source
from archline.checker.project.checked_diagram import Case
from archline.checker.project.project import Project
from archline.checker.reporters.json import as_data
from archline.checker.rules.drawing import levels
from archline.checker.rules.form import faults as form
from archline.checker.rules.groups import DRAWING_RULES, run_rules

_SOLE_DIAGRAM = "diagram"
_MATRIX = "matrix"


def verify(request: Mapping[str, Any]) -> dict[str, Any]:
    """The JSON report for one diagram's text, or for several levels.

    The request is `{"diagram": TEXT, "notation"?: …, "matrix"?: {…}}` or
    `{"diagrams": [{"name": …, "diagram": TEXT, "parent"?: NAME}], "matrix"?: {…}}`.
    A faulty diagram or matrix is a finding. A request of the wrong shape raises `InvalidInput`.
    """
    entries = _entries(request)
    tree = MemoryTree(
        {name: e["diagram"].encode(errors="surrogatepass") for name, e in entries.items()}
    )
    report = Report(tree.read)
    matrix = _matrix(request.get("matrix"), report)
    findings = [] if entries else [form.no_diagrams(NOWHERE)._replace(help="list one or more")]
    for name, entry in entries.items():
        notation = entry.get("notation", "auto")
        source = read_source(
            tree, name, None if notation == "auto" else notation, Interest.DEMANDED
        )
        report.sources.append(source)
        findings += (
            f for f in map(form.finding_of, source.faults) if f.code != form.NOT_CANONICAL.name
        )
        for diagram in source.diagrams:
            report.cases.append(Case(diagram, matrix, Project(tree, Config())))
            report.matrix_paths[diagram.name] = _MATRIX
            findings += run_rules(DRAWING_RULES, report.cases[-1])

    sources = {source.path: source for source in report.sources}

    def parent_name(diagram: Diagram) -> str | None:
        # A `parent` setting in the text names a file, which a sole diagram cannot be held to.
        own = diagram.path_setting("parent") if "diagrams" in request else None
        given: str | None = entries[diagram.file].get("parent")
        return own if given is None else given

    def find(name: str) -> Diagram | str:
        try:
            return pick_diagram(name, sources.get)
        except NoSuchDiagram as why:
            return str(why)

    relation = levels.Levels(parent_name, find)
    across, report.pairs = levels.check([case.diagram for case in report.cases], relation)
    report.add(findings + across)
    return as_data(report, with_graph=True)


def _entries(request: Any) -> dict[str, Mapping[str, Any]]:
    if not (isinstance(request, Mapping) and "diagrams" in request):
        return {_SOLE_DIAGRAM: _entry(request, "the request", ("diagram", "notation", "matrix"))}
    _require_keys(request, ("diagrams", "matrix"))
    if not isinstance(request["diagrams"], list | tuple):
        raise InvalidInput('"diagrams" must be a list')
    entries: dict[str, Mapping[str, Any]] = {}
    for position, given in enumerate(request["diagrams"]):
        where = f"diagrams[{position}]"
        entry = _entry(given, where, ("name", "diagram", "notation", "parent"))
        name = entry.get("name")
        if not (isinstance(name, str) and name) or name in entries:
            raise InvalidInput(f'{where} needs a "name" that no other diagram has')
        if not isinstance(entry.get("parent"), str | None):
            raise InvalidInput(f"{where}.parent must be the name of another diagram")
        entries[name] = entry
    return entries


def _entry(entry: Any, where: str, keys: tuple[str, ...]) -> Mapping[str, Any]:
    if not isinstance(entry, Mapping) or not isinstance(entry.get("diagram"), str):
        raise InvalidInput(f'{where} must be an object with the diagram\'s text in "diagram"')
    _require_keys(entry, keys)
    known = ("auto", *(name for name in NOTATIONS if name != "markdown"))
    given = entry.get("notation", "auto")
    if given not in known:
        raise InvalidInput(f"unknown notation {quote(given)}; {did_you_mean(str(given), known)}")
    return entry


def _require_keys(entry: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for key in entry:
        if key not in known:
            raise InvalidInput(f"unknown key {quote(key)}; {did_you_mean(str(key), known)}")


def _matrix(value: Any, report: Report) -> Matrix | None:
    try:
        return None if value is None else build_matrix(_MATRIX, value, lambda path: None)
    except InvalidMatrix as invalid:
        report.add(form.invalid_matrix(_MATRIX, invalid))
        return None
