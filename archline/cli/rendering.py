"""Where `render` sends a picture: to the committed file, to another, or to the output."""

import os
from collections.abc import Sequence

import click

from archline.app.pictures.render import (
    Format,
    RenderRequest,
    diagrams_to_render,
    redraw,
    render,
    write_rendering,
)
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import some
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import path_in_name
from archline.cli.console import show, tell
from archline.cli.overlapping import tell_of_overlaps
from archline.cli.sessions import session_with_progress

_FORMATS: dict[str, Format] = {".svg": "svg", ".html": "html", ".htm": "html"}


def format_of(output: str | None) -> Format:
    if output in (None, "-"):
        return "svg"
    _, suffix = os.path.splitext(str(output).lower())
    if suffix not in _FORMATS:
        raise click.UsageError(f"{output}: the name after -o must end in .svg or .html")
    return _FORMATS[suffix]


def render_named(
    name: str | None, output: str | None, request: RenderRequest, *, may_print: bool
) -> None:
    names = [path_in_name(name)] if name else []
    with session_with_progress(names) as session:
        diagrams = diagrams_to_render(session, name)
        if output is None and request.is_plain and "picture" in diagrams[0].settings:
            for diagram in diagrams:
                _redraw(session, diagram)
            return
        diagram = _first(session, diagrams)
        if output and session.workspace.path_of(output) == diagram.path_setting("picture"):
            if not request.is_plain:
                raise ArchlineError(
                    f"{output} is the committed picture, of the drawing alone; name another file"
                )
            _redraw(session, diagram)
            return
        if output is None and not may_print:
            raise click.UsageError(
                "name a file to write, as in -o architecture.svg or -o architecture.html"
            )
        rendering = render(session, diagram, request)
    tell_of_overlaps(session, diagram)
    if rendering.unchecked:
        tell(f"The picture has no findings, since the check could not run: {rendering.unchecked}")
    if output is None or output == "-":
        show(rendering.data)
        return
    write_rendering(session, output, rendering.data)
    tell(f"Wrote {output}.")
    if rendering.caption and request.format == "svg":
        tell(f"{rendering.caption} `--edges all` draws them all.")


def _first(session: Session, diagrams: Sequence[Diagram]) -> Diagram:
    first = diagrams[0]
    files = dict.fromkeys(session.workspace.name_of(diagram.file) for diagram in diagrams)
    if len(files) > 1:
        raise ArchlineError(f"there are several diagrams; name one of {some(list(files))}")
    if len(diagrams) > 1:
        tell(f"{first.file} holds {len(diagrams)} diagrams; this is {first.name}.")
    return first


def _redraw(session: Session, diagram: Diagram) -> None:
    path = diagram.path_setting("picture")
    assert path is not None
    name = session.workspace.name_of(path)
    if redraw(session, diagram, path):
        tell(f"Wrote {name}.")
    else:
        tell(f"{name} is up to date.")
    tell_of_overlaps(session, diagram)
