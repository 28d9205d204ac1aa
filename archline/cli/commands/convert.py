import os

import click

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import some
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile, NoSuchDiagram, pick_diagram, split_name
from archline.checker.model.export import plain_records
from archline.checker.notations import writers
from archline.checker.notations.registry import Interest, notation_of, read_source
from archline.checker.reporters.concise import headline
from archline.checker.rules.form.faults import NOT_CANONICAL, finding_of
from archline.cli.console import ExitCode, complain, show, tell
from archline.hooks.trees.disk import FolderTree
from archline.hooks.workspace import Workspace


@click.command("convert")
@click.argument("file")
@click.option("--to", "target", type=click.Choice(writers.TARGETS), required=True)
def command(file: str, target: str) -> ExitCode:
    """Print a diagram in another notation.

    For a file of several diagrams, FILE#2 is the second.
    """
    name, number = (file, "") if os.path.lexists(file) else split_name(file)
    if not os.path.isfile(name):
        raise ArchlineError(f"{name}: no such file")
    workspace = Workspace.around([name])
    path = workspace.path_of(name)
    source = read_source(FolderTree(workspace), path, notation_of(path), Interest.DEMANDED)
    diagram = _chosen(source, number)
    for finding in map(finding_of, source.faults):
        wanted = not isinstance(diagram, Diagram) or finding.diagram == diagram.name
        if wanted and finding.code != NOT_CANONICAL.name:
            show(headline(finding) + "\n", err=True)
    if not isinstance(diagram, Diagram):
        complain(f"{file} {diagram}")
        return ExitCode.FINDINGS
    if settings := sorted(diagram.document.get("archline", {}).keys() - {"order", "format"}):
        tell(f"These settings depend on where the file lies, and are left out: {some(settings)}.")
    show(writers.write(*plain_records(diagram), target).encode())
    return ExitCode.PASSED


def _chosen(source: DiagramFile, number: str) -> Diagram | str:
    if number or len(source.diagrams) < 2:
        try:
            return pick_diagram(source.path + number, {source.path: source}.get)
        except NoSuchDiagram as why:
            return str(why)
    first = source.diagrams[0]
    tell(f"{source.path} holds {len(source.diagrams)} diagrams; this is {first.name}.")
    return first
