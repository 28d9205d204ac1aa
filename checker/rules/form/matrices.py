"""Matrices that are missing, or cannot be used."""

from collections.abc import Iterable, Iterator

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.canonical.base.wording import field_name
from archline.checker.model.codes import Code
from archline.checker.model.examples import TWO_NODES
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Command, Fix
from archline.checker.model.place import Place
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.inputs import Inputs
from archline.checker.rules.form.faults import LIMIT_EXCEEDED
from archline.checker.rules.rule import Rule

_MATRIX = '# shop.matrix.json\n{"rules":[{"id":"R1","source":"web","%s":["orders"]}]}\n'

MATRIX_INVALID = Code(
    "MATRIX_INVALID",
    "error",
    category="boundaries",
    lies_in="rules",
    recordable=False,
    means_unchecked=True,
    hides_findings=True,
    meaning="A dependency matrix has a fault, or a matrix that is named is missing.",
    why="A misspelt key would switch a rule off in silence, so a faulty matrix applies no rule "
    "and fails the check.",
    fix="Correct the field that the finding names.",
    bad=TWO_NODES + _MATRIX % "alow",
    good=TWO_NODES + _MATRIX % "allow",
)


def check(inputs: Inputs) -> Iterator[Finding]:
    matrices = inputs.project.matrices
    for checked in inputs.drawings:
        if checked.matrix_path and not matrices.exists(checked.matrix_path):
            yield _missing(checked, checked.matrix_path)
    for path in inputs.matrix_paths:
        yield from invalid_matrix(path, matrices.errors(path))


def invalid_matrix(path: str, errors: Iterable[InvalidInput]) -> Iterator[Finding]:
    for error in errors:
        code = MATRIX_INVALID
        if isinstance(error, LimitExceeded):
            code = LIMIT_EXCEEDED
        field = None
        evidence = {}
        if error.path:
            field = field_name(error.path)
            evidence["field"] = field
        yield Finding(
            code,
            Place(path, error.line, error.column),
            error.cause,
            subject=Subject(field=field),
            fix=Fix("no rule of this matrix applies until it is corrected"),
            evidence=evidence,
        )


def _missing(checked: CheckedDiagram, path: str) -> Finding:
    diagram = checked.diagram
    if diagram.path_setting("matrix") is None:
        place = Place(diagram.file, 1)
        named_by = checked.project.config.file
    else:
        place = diagram.place_of(("archline", "matrix"))
        named_by = "this diagram"
    fix = Fix("create it, or correct the path")
    if checked.project.tree.leaves_out(path):
        fix = Fix("it is on disk, but git does not have it: run {}", Command("git add", path))
    return Finding(
        MATRIX_INVALID,
        place,
        f"the matrix {path}, which {named_by} names, is missing",
        subject=Subject(),
        fix=fix,
        evidence={"matrix": path},
        diagram=diagram.name,
    )


RULE: Rule = check
