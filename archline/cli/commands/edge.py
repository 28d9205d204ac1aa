import click

from archline.cli import storing
from archline.cli.storing import edit, parse_fields

_start_argument = click.argument("start", metavar="FROM", type=storing.as_text)
_end_argument = click.argument("end", metavar="TO", type=storing.as_text)
_where_option = click.option(
    "--where", multiple=True, metavar="KEY=TEXT", help="Pick one of several parallel edges."
)


@click.group("edge")
def command() -> None:
    """Add, change or remove an edge.

    It loses no other writer's work, and prints the graph's new rev.
    """


@command.command("add")
@storing.file_argument
@_start_argument
@_end_argument
@storing.fields_argument
@storing.rev_option
def add(file: str, start: str, end: str, fields: tuple[str, ...], rev: str | None) -> None:
    """Add an edge between two nodes that exist."""
    values = parse_fields(fields)
    edit(file, rev, lambda editor: editor.add_edge(start, end, values))


@command.command("set")
@storing.file_argument
@_start_argument
@_end_argument
@storing.fields_argument
@_where_option
@storing.unset_option
@storing.rev_option
def set_(
    file: str,
    start: str,
    end: str,
    fields: tuple[str, ...],
    where: tuple[str, ...],
    unset: tuple[str, ...],
    rev: str | None,
) -> None:
    """Change an edge's fields."""
    wanted = parse_fields(where)
    values = parse_fields(fields)
    edit(file, rev, lambda editor: editor.set_edge(start, end, wanted, values, unset))


@command.command("rm")
@storing.file_argument
@_start_argument
@_end_argument
@storing.fields_argument
@_where_option
@storing.rev_option
def remove(
    file: str,
    start: str,
    end: str,
    fields: tuple[str, ...],
    where: tuple[str, ...],
    rev: str | None,
) -> None:
    """Remove an edge. Fields pick among parallel edges, as --where does."""
    wanted = parse_fields(where + fields)
    edit(file, rev, lambda editor: editor.remove_edge(start, end, wanted))
