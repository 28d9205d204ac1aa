import click

from archline.cli.console import ExitCode
from archline.cli.formatting import format_named, format_stdin


@click.command("fmt")
@click.argument("paths", nargs=-1, metavar="[PATH]... or -")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if a file is not canonical.")
@click.option("--diff", is_flag=True, help="Like --check, and show what would change.")
def command(paths: tuple[str, ...], check: bool, diff: bool) -> ExitCode:
    """Format *.graph.json files, one node or edge a line.

    With no PATH, formats every *.graph.json of the repository, less what git ignores.
    With -, reads standard input and writes standard output.
    """
    if "-" not in paths:
        return format_named(paths, check=check, diff=diff)
    if len(paths) > 1:
        raise click.UsageError("- cannot be combined with paths")
    return format_stdin(check=check, diff=diff)
