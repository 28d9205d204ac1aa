from collections.abc import Iterator

import click

from archline.app.languages import standings
from archline.app.scan import ScanResult, scan
from archline.cli import language_table
from archline.cli.sessions import session_with_progress
from archline.cli.viewing import format_option, present


@click.command("scan")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(exists=True))
@format_option
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@click.option(
    "--languages", is_flag=True, help="List the languages: which are installed, and which are here."
)
def command(paths: tuple[str, ...], format: str, no_cache: bool, languages: bool) -> None:
    """List the imports of source files, tests included.

    Needs no toolchain, virtual environment or node_modules, and runs nothing.
    """
    if languages:
        _list_languages(paths, format)
        return
    with session_with_progress(paths, use_cache=not no_cache) as session:
        result = scan(session, paths)
    present(format, _as_data(result), _as_lines(result))


def _list_languages(paths: tuple[str, ...], format: str) -> None:
    with session_with_progress(paths, use_cache=False) as session:
        found = standings(session, paths)
    present(format, language_table.as_data(found), language_table.as_lines(found))


def _as_data(result: ScanResult) -> dict[str, object]:
    unreadable = []
    for file in result.unreadable:
        unreadable.append({"file": file.path, "line": file.line, "cause": file.cause})
    return {
        "imports": result.evidence_of("file"),
        "external": result.evidence_of("external"),
        "unresolved": result.evidence_of("unresolved"),
        "unreadable": unreadable,
        "zones": result.zones,
    }


def _as_lines(result: ScanResult) -> Iterator[str]:
    for found in result.imports:
        notes: list[str] = []
        if found.kind != "file":
            notes.append(found.kind)
        if found.type_only:
            notes.append("type only")
        line = f"{found.source}:{found.line}: {found.target}"
        if notes:
            line += f" ({', '.join(notes)})"
        yield line
    for file in result.unreadable:
        yield f"{file.path}:{file.line}: unreadable: {file.cause}"
