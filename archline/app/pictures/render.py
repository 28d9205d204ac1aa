"""Drawing a diagram as SVG or as one HTML file, and redrawing the pictures that are committed."""

import os
from collections.abc import Sequence
from typing import Literal, NamedTuple

from archline.app.pictures import composing
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_if_present, replace_file
from archline.canonical.base.line_ends import to_lf
from archline.canonical.base.wording import some
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram
from archline.checker.pictures.layout.layers import layers_of
from archline.checker.pictures.reading import figure_of
from archline.checker.pictures.seal import is_anothers_work, is_sealed, sealed
from archline.hooks.trees.disk import working_tree
from archline.hooks.trees.named import tree_for_named_files
from archline.page.standalone import standalone_page

Format = Literal["svg", "html"]


class RenderRequest(NamedTuple):
    format: Format = "svg"
    view: composing.View = composing.View()
    since: str | None = None
    theme: composing.Theme = "auto"

    @property
    def is_plain(self) -> bool:
        return self == RenderRequest()


class Rendering(NamedTuple):
    data: bytes
    caption: str  # what it hides, if anything
    unchecked: str = ""  # why it has no findings, if the check could not run


def diagrams_to_render(session: Session, name: str | None) -> Sequence[Diagram]:
    """Those of the named file. With no name: those that name a picture, or else the only one."""
    workspace = session.workspace
    if name is not None:
        if session.surroundings.is_folder(name):
            raise ArchlineError(f"{name} is a folder; name a diagram's file")
        return composing.diagrams_named(tree_for_named_files(workspace), workspace.path_of(name))
    with session.working_project() as project:
        paths = project.diagrams.drawn_paths
        files = list(map(project.diagrams.judged, paths))
        diagrams = [diagram for file in files for diagram in file.diagrams]
        with_picture = [diagram for diagram in diagrams if "picture" in diagram.settings]
        graphs = [file for file in files if file.notation == "graph"]
        broken = [file for file in graphs if file.is_unreadable]
        if with_picture and not broken:
            return with_picture
        candidates = broken[:1] or graphs or files
        if len(candidates) == 1:
            return composing.diagrams_named(project.tree, candidates[0].path)
    if not files:
        raise ArchlineError(
            "there is no diagram here; name a file, or draft one with `archline init`"
        )
    names = [workspace.name_of(file.path) for file in files]
    raise ArchlineError(f"there are several diagrams; name one of {some(names)}")


def render(session: Session, diagram: Diagram, request: RenderRequest) -> Rendering:
    """The diagram with its findings."""
    earlier = None
    if request.since is not None:
        earlier = composing.earlier_diagram(session, diagram, request.since)
    assessment = composing.Assessment()
    unchecked = ""
    try:
        assessment = composing.assess(session, diagram.name)
    except ArchlineError as error:
        unchecked = str(error)
    picture = composing.compose(diagram, assessment, request.view, earlier)
    return Rendering(
        file_of(picture, request.format, request.theme), picture.choice.caption(), unchecked
    )


def file_of(picture: composing.Picture, format: Format, theme: composing.Theme) -> bytes:
    if format == "svg":
        return composing.picture_svg(picture, theme).encode()
    data = composing.data_bytes(composing.picture_data(picture))
    title = picture.whole.title or os.path.basename(picture.diagram.name)
    return standalone_page(data, title, composing.page_css()).encode(errors="backslashreplace")


def redraw(session: Session, diagram: Diagram, path: str, tree: Tree | None = None) -> bool:
    """Write the drawing alone as the committed picture at `path`. False if it was so already.

    `tree` is the one that the diagram was read from, if that is not the disk.
    """
    project = session.open_project(tree or working_tree(session.workspace))
    rival = project.diagrams.other_with_picture(path, diagram.file)
    if rival is not None:
        raise ArchlineError(f"{path} is the picture of {rival} too; give each graph its own")
    file = _picture_file(session, path)
    before = read_if_present(file)
    if before is not None and is_anothers_work(before):
        raise ArchlineError(f"{path} was not drawn by archline; name another file, or delete it")

    assessment = composing.Assessment(layers=layers_of(diagram, project))
    svg = composing.picture_svg(composing.compose(diagram, assessment, composing.View()))
    data = sealed(svg, figure_of(diagram))
    if before is not None and to_lf(before) == data:
        return False
    os.makedirs(os.path.dirname(file), exist_ok=True)
    replace_file(file, data, seen=before)
    return True


def _picture_file(session: Session, path: str) -> str:
    """The setting may come with someone else's commit, so it must not lead just anywhere."""
    file = session.workspace.writable(path)
    if not file.endswith(".svg"):
        raise ArchlineError(f"{path} is a link to something other than an SVG file")
    if ".git" in session.workspace.path_of(file).casefold().split("/"):
        raise ArchlineError(f"{path} is among git's own files")
    return file


def write_rendering(session: Session, name: str, data: bytes) -> None:
    file = session.surroundings.absolute(name)
    if not os.path.isdir(os.path.dirname(file)):
        raise ArchlineError(f"{name}: there is no folder {os.path.dirname(name)}")
    before = read_if_present(file)
    if before is not None and is_sealed(before):
        raise ArchlineError(f"{name} is a graph's committed picture; name another file")
    replace_file(file, data, seen=before)
