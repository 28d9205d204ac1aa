import sys
from typing import Literal

import click

from archline.cli.console import is_terminal


@click.command("render")
@click.argument("file", required=False)
@click.option(
    "-o", "--output", metavar="OUT", help="A *.svg or *.html file to write, or - to print SVG."
)
@click.option("--focus", metavar="ID", help="Only this node, what it uses and what uses it.")
@click.option(
    "--depth",
    type=click.IntRange(min=1),
    metavar="N",
    help="With --focus, how many steps from it. Otherwise, how many levels of containers.",
)
@click.option("--since", metavar="REF", help="Mark what this branch adds, changes and removes.")
@click.option(
    "--edges",
    type=click.Choice(["auto", "all", "overview"]),
    default="auto",
    help="By default, a dense graph is drawn as an overview.",
)
@click.option(
    "--theme",
    type=click.Choice(["auto", "light", "dark"]),
    default="auto",
    help="By default, an SVG follows its reader's system.",
)
def command(
    file: str | None,
    output: str | None,
    focus: str | None,
    depth: int | None,
    since: str | None,
    edges: Literal["auto", "all", "overview"],
    theme: Literal["auto", "light", "dark"],
) -> None:
    """Draw a diagram, with its findings, as SVG or as one HTML file.

    With no option, redraws the picture that the graph's settings name, or else prints SVG.
    For a file of several diagrams, FILE#2 is the second.
    """
    # `archline --help` imports every command.
    from archline.app.pictures.composing import View
    from archline.app.pictures.render import RenderRequest
    from archline.cli.rendering import format_of, render_named

    view = View(edges=edges, focus=focus, depth=depth)
    request = RenderRequest(format_of(output), view, since, theme)
    render_named(file, output, request, may_print=output == "-" or not is_terminal(sys.stdout))
