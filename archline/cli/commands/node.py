import click

from archline.cli import storing
from archline.cli.console import show, tell
from archline.cli.sessions import session_for_file
from archline.cli.storing import edit, parse_fields

_id_argument = click.argument("id", type=storing.as_text)


@click.group("node")
def command() -> None:
    """Add, change, rename or remove a node.

    It loses no other writer's work, and prints the graph's new rev.
    """


@command.command("add")
@storing.file_argument
@_id_argument
@storing.fields_argument
@storing.rev_option
def add(file: str, id: str, fields: tuple[str, ...], rev: str | None) -> None:
    """Add a node."""
    values = parse_fields(fields)
    edit(file, rev, lambda editor: editor.add_node(id, values))


@command.command("set")
@storing.file_argument
@_id_argument
@storing.fields_argument
@storing.unset_option
@storing.rev_option
def set_(
    file: str, id: str, fields: tuple[str, ...], unset: tuple[str, ...], rev: str | None
) -> None:
    """Change a node's fields. A number is written exactly as given."""
    values = parse_fields(fields)
    edit(file, rev, lambda editor: editor.set_node(id, values, unset))


@command.command("rm")
@storing.file_argument
@_id_argument
@click.option("--cascade", is_flag=True, help="Remove its edges too, and move its members up.")
@storing.rev_option
def remove(file: str, id: str, cascade: bool, rev: str | None) -> None:
    """Remove a node."""
    edit(file, rev, lambda editor: editor.remove_node(id, cascade=cascade))


@command.command("rename")
@storing.file_argument
@_id_argument
@click.argument("new_id", type=storing.as_text)
@storing.rev_option
def rename(file: str, id: str, new_id: str, rev: str | None) -> None:
    """Give a node a new id. Its edges, its matrix, other levels and the baseline follow."""
    from archline.app.moving.rename import (  # the other edits need no checker
        RenameRequest,
        rename_node,
    )

    with storing.refusals(file):
        result = rename_node(session_for_file(file), RenameRequest(file, id, new_id, rev))
    show(result.rev + "\n")
    for name in result.rewritten:
        tell(f"Updated {name}.")
    for note in result.notes:
        tell(f"Note: {note}.")
    for place in result.to_edit:
        tell(f"{place}: rename {id} to {new_id} in this text diagram too.")
