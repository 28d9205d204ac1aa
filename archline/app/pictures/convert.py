"""Writing a diagram in another notation."""

from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile, NoSuchDiagram, pick_diagram, split_name
from archline.checker.model.export import plain_records
from archline.checker.model.findings import Finding
from archline.checker.notations import writers
from archline.checker.notations.reading import read_diagram_file
from archline.checker.notations.registry import Interest, notation_of
from archline.checker.rules.form.faults import NOT_CANONICAL, finding_of
from archline.hooks.trees.named import tree_for_named_files
from archline.hooks.workspace import Workspace

TARGET_NOTATIONS = tuple(writers.TARGETS)

# Every other setting depends on where the file lies.
_PORTABLE_SETTINGS = {"order", "format"}


class Conversion(NamedTuple):
    text: str
    path: str
    diagram_name: str
    first_of: int | None  # how many diagrams the file holds, if the first was taken unasked
    findings: list[Finding]  # from reading the diagram
    dropped_settings: list[str]


class NothingToConvert(ArchlineError):
    """The name leads to no diagram that can be read. `findings` may say why."""

    def __init__(self, message: str, findings: list[Finding]) -> None:
        super().__init__(message)
        self.findings = findings


def convert(session: Session, name: str, notation: str) -> Conversion:
    """The diagram in `notation`. `name` is a file's, or ends in `#2` for its second diagram."""
    file_name = name
    number = ""
    if not session.surroundings.exists(name):
        file_name, number = split_name(name)
    source = _read_file(session, file_name)
    findings = [finding_of(fault) for fault in source.faults]
    findings = [finding for finding in findings if finding.code is not NOT_CANONICAL]

    first_of = None
    if not number and len(source.diagrams) > 1:
        first_of = len(source.diagrams)
        diagram = source.diagrams[0]
    else:
        try:
            diagram = pick_diagram(source.path + number, {source.path: source}.get)
        except NoSuchDiagram as why:
            raise NothingToConvert(f"{name} {why}", findings) from None

    nodes, edges = plain_records(diagram)
    return Conversion(
        text=writers.write(nodes, edges, notation),
        path=source.path,
        diagram_name=diagram.name,
        first_of=first_of,
        findings=[finding for finding in findings if finding.diagram == diagram.name],
        dropped_settings=_dropped_settings(diagram),
    )


def _read_file(session: Session, name: str) -> DiagramFile:
    workspace = Workspace.around(session.surroundings, [name])  # it may be another repository's
    path = workspace.path_of(name)
    if not (session.surroundings.is_file(name) or workspace.is_off_disk(path)):
        raise ArchlineError(f"{name}: no such file")
    tree = tree_for_named_files(workspace)
    return read_diagram_file(tree, path, notation_of(path), Interest.DEMANDED)


def _dropped_settings(diagram: Diagram) -> list[str]:
    return sorted(diagram.settings.keys() - _PORTABLE_SETTINGS)
