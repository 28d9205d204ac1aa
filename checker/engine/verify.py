"""Checking diagram text that a program hands over. No file is touched."""

from collections.abc import Mapping
from typing import Any

from archline.canonical.base.schema import Choice, ListOf, NonEmptyString, Shape, String, Table
from archline.checker.config.model import Config
from archline.checker.engine.report import Report
from archline.checker.engine.run import report_of
from archline.checker.files.tree import MemoryTree
from archline.checker.matrix.model import InvalidMatrix, Matrix
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile, pick_diagram
from archline.checker.model.findings import Finding
from archline.checker.notations.reading import read_diagram_file
from archline.checker.notations.registry import NOTATIONS, Interest
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.inputs import Inputs
from archline.checker.project.matrices import GivenMatrix
from archline.checker.project.matrix_format import MATRIX_FORMAT
from archline.checker.project.project import Project
from archline.checker.project.refinement import Levels
from archline.checker.project.selection import Selection
from archline.checker.rules.catalog import CODES
from archline.checker.rules.form.faults import NOT_CANONICAL
from archline.checker.rules.form.matrices import invalid_matrix
from archline.checker.rules.form.no_diagrams import no_diagrams
from archline.checker.rules.groups import rules_in

# What findings call a request's only diagram, and its matrix.
_SOLE_DIAGRAM = "diagram"
_MATRIX = "matrix"
# The other rules need a tree.
_GROUPS = ("form", "drawing")

_Entries = dict[str, Mapping[str, Any]]  # each diagram's part of the request, by its name


def judge_request(request: Mapping[str, Any]) -> Report:
    """The report on a request to `archline.verify`. Raises `InvalidInput` for a wrong shape."""
    entries = _entries(request)
    findings: list[Finding] = []
    matrix = None
    if request.get("matrix") is not None:
        try:
            matrix = MATRIX_FORMAT.build(_MATRIX, request["matrix"], lambda path: None)
        except InvalidMatrix as invalid:
            findings += invalid_matrix(_MATRIX, invalid.errors)
    if not entries:
        findings.append(no_diagrams("list one or more"))

    inputs = _read(entries, matrix, has_levels="diagrams" in request)
    for group in _GROUPS:
        for rule in rules_in(group).values():
            findings += rule(inputs)
    # The text is no file, so its layout does not matter.
    return report_of(inputs, [each for each in findings if each.code is not NOT_CANONICAL])


def _read(entries: _Entries, matrix: Matrix | None, *, has_levels: bool) -> Inputs:
    texts = {
        name: entry["diagram"].encode(errors="surrogatepass") for name, entry in entries.items()
    }
    project = Project(MemoryTree(texts), CODES, config=Config(), matrix=GivenMatrix(_MATRIX))
    files: dict[str, DiagramFile] = {}
    diagrams = []
    for name, entry in entries.items():
        notation = entry.get("notation", "auto")
        if notation == "auto":
            notation = None
        files[name] = read_diagram_file(project.tree, name, notation, Interest.DEMANDED)
        for diagram in files[name].diagrams:
            diagrams.append(CheckedDiagram(diagram, project, _MATRIX, matrix, has_tree=False))

    def parent_name(diagram: Diagram) -> str | None:
        given: str | None = entries[diagram.file].get("parent")
        # A `parent` setting in the text names a file, which a sole diagram cannot be held to.
        if given is None and has_levels:
            return diagram.path_setting("parent")
        return given

    def pick(name: str) -> Diagram:
        return pick_diagram(name, files.get)

    return Inputs(
        project,
        Selection(files=list(files)),
        change=None,
        files=list(files.values()),
        diagrams=diagrams,
        drawings=diagrams,
        matrix_paths=(),
        levels=Levels([each.diagram for each in diagrams], parent_name, pick),
    )


def _entries(request: Any) -> _Entries:
    notations = [name for name, known in NOTATIONS.items() if not known.holds_other_notations]
    text = {
        "diagram": String(expected="the diagram's text"),
        "notation": Choice(["auto", *notations]),
    }
    if not (isinstance(request, Mapping) and "diagrams" in request):
        Table({**text, "matrix": Shape()}, required=["diagram"]).require(request, "the request")
        return {_SOLE_DIAGRAM: request}
    level = Table(
        {"name": NonEmptyString(), **text, "parent": _ParentName()}, required=["name", "diagram"]
    )
    levels = _ListOrTuple(level, unique="name")
    Table({"diagrams": levels, "matrix": Shape()}).require(request, "the request")
    return {entry["name"]: entry for entry in request["diagrams"]}


class _ParentName(Shape):
    expected = "the name of another diagram"

    def accepts(self, value: Any) -> bool:
        return value is None or isinstance(value, str)


class _ListOrTuple(ListOf):
    """A Python program may pass either."""

    def accepts(self, value: Any) -> bool:
        return isinstance(value, list | tuple)
