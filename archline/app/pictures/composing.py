"""What a picture is made from: a diagram, what a check says of it, and an earlier version.

The page and `render` take the rest of their steps from here too.
"""

from collections.abc import Sequence

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import some
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram, diagram_in_memory
from archline.checker.model.diagram_file import DiagramFile, split_name
from archline.checker.model.faults import Unreadable
from archline.checker.notations.reading import read_diagram_file
from archline.checker.notations.registry import Interest, notation_of
from archline.checker.pictures.assessment import Assessment as Assessment
from archline.checker.pictures.assessment import assessment_of
from archline.checker.pictures.layout.layers import layers_of
from archline.checker.pictures.page_data import data_bytes as data_bytes
from archline.checker.pictures.page_data import picture_data as picture_data
from archline.checker.pictures.picture import Earlier as Earlier
from archline.checker.pictures.picture import Picture as Picture
from archline.checker.pictures.picture import compose as compose
from archline.checker.pictures.svg.drawing import more_arrows as more_arrows
from archline.checker.pictures.svg.sheet import picture_svg as picture_svg
from archline.checker.pictures.svg.styles import Theme as Theme
from archline.checker.pictures.svg.styles import page_css as page_css
from archline.checker.pictures.view import View as View
from archline.checker.project.project import Project
from archline.checker.project.selection import select_named
from archline.hooks.git.change import working_change
from archline.hooks.git.since import merge_base
from archline.hooks.trees.listed import CommitTree
from archline.hooks.trees.named import tree_for_named_files


class NothingToShow(ArchlineError):
    """A name leads to no diagram that can be read."""


def open_diagram(session: Session, name: str) -> Diagram:
    """The diagram on disk. `name` is a path, which may end in `#2`. Raises `NothingToShow`."""
    return diagrams_named(tree_for_named_files(session.workspace), name)[0]


def diagrams_named(tree: Tree, name: str) -> Sequence[Diagram]:
    """The one diagram that has the name, or else all those of that file. There is at least one."""
    path = name
    number = ""
    if not tree.has(name):
        path, number = split_name(name)
    if not tree.has(path):
        raise NothingToShow(f"{path}: no such file")
    file = read_diagram_file(tree, path, notation_of(path), Interest.DEMANDED)
    names = {name}
    if number == "#1":
        names.add(path)  # a file's only diagram has no number in its name
    diagrams = [diagram for diagram in file.diagrams if diagram.name in names or not number]
    if not diagrams:
        raise NothingToShow(_why_not(file, name))
    return diagrams


def _why_not(file: DiagramFile, name: str) -> str:
    for fault in file.faults:
        if isinstance(fault, Unreadable) and (file.path == name or fault.diagram == name):
            return f"{fault.place}: {fault.cause}"
    if file.diagrams:
        return f"{name} is not there: {file.path} has {some([each.name for each in file.diagrams])}"
    return f"{name} is no component, class or C4 diagram, flowchart or graph that archline can read"


def assess(session: Session, name: str) -> Assessment:
    """What a check finds in the diagram of that name, which is a `Diagram`'s own."""
    with session.working_project() as project:
        path = name
        if not project.tree.has(name):
            path, _ = split_name(name)
        project = session.open_project(project.tree, named=[path])
        selection = select_named(project, [path])
        if project.diagrams.outline(path).reconciled_roots:
            own_matrices = project.matrices.paths_for_file(path)
            by_path = [each for each in project.matrices.of_code if each in own_matrices]
            selection = selection._replace(code_matrices=by_path)
        report = session.judge(project, selection)
        checked = next((each for each in report.diagrams if each.diagram.name == name), None)
        if checked is None:
            return Assessment()
        names = {each.diagram.name for each in report.diagrams} - {name}
        findings = [finding for finding in report.findings if finding.diagram not in names]
        return assessment_of(checked, findings)._replace(
            layers=layers_of(checked.diagram, project), children=_children(project, checked.diagram)
        )


def _children(project: Project, parent: Diagram) -> dict[str, list[str]]:
    """Each diagram that refines this one, with the ids that the two share."""
    diagrams = project.diagrams
    children = {}
    for path in diagrams.drawn_paths:
        if not diagrams.outline(path).parent_files:
            continue
        for child in diagrams.judged(path).diagrams:
            found = diagrams.find(child.path_setting("parent") or child.name)
            if found is not None and found.name == parent.name != child.name:
                children[child.name] = sorted(child.graph.index.keys() & parent.graph.index.keys())
    return children


def earlier_diagram(session: Session, diagram: Diagram, ref: str) -> Earlier:
    """The diagram where this branch left `ref`. It is empty if it could not be read there."""
    git = session.workspace.require_git("comparing with a branch")
    base = merge_base(git, ref)
    tree = CommitTree(git, base)
    path = diagram.file
    if not tree.has(path):
        path = working_change(git, base).renames.old_path(path)
    number = diagram.name.removeprefix(diagram.file) or "#1"
    try:
        return Earlier(ref, diagrams_named(tree, path + number)[0])
    except NothingToShow:
        return Earlier(ref, diagram_in_memory(path, {"nodes": []}))
