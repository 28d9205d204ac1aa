import click

from archline.app.diff import diff_graphs
from archline.cli import graph_changes
from archline.cli.console import show
from archline.cli.sessions import current_session


@click.command("diff")
@click.argument("old")
@click.argument("new", required=False)
@click.option("--format", type=click.Choice(["text", "json", "markdown"]), default="text")
def command(old: str, new: str | None, format: str) -> None:
    """Show what changed in a graph, by node, edge and field.

    OLD and NEW are files or REV:path. One file is compared with HEAD, and one REV:path with the
    file as it is now.
    """
    diff = diff_graphs(current_session(), old, new)
    if format == "json":
        show(graph_changes.as_json(diff.changes))
    elif not diff.changes:
        show("No changes.\n")
    elif format == "text":
        show(graph_changes.as_text(diff.changes))
    else:
        markdown = graph_changes.as_table(diff.changes)
        picture = diff.picture()
        if picture:
            markdown += f"\n{picture}"
        show(markdown)
