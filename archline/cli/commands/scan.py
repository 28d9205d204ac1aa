from typing import Any

import click

from archline.app.session import working_project
from archline.checker.files.globs import any_covers
from archline.checker.languages.scanner import Scan
from archline.checker.rules.code.imports import import_evidence
from archline.cli.console import progress
from archline.cli.viewing import format_option, present


@click.command("scan")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(exists=True))
@format_option
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
def command(paths: tuple[str, ...], format: str, no_cache: bool) -> None:
    """List the imports of source files, in every zone.

    Needs no toolchain, virtual environment or node_modules, and runs nothing.
    """
    with progress(), working_project(paths, use_cache=not no_cache) as (workspace, project):
        wanted = [workspace.path_of(name) for name in paths] or [""]
        scanner = project.scanner
        files = [path for path in scanner.paths if any_covers(wanted, path)]
        scan = scanner.scan(files)
    zones = {path: scanner.zones.of(path) for path in files}
    present(format, _as_data(scan) | {"zones": zones}, _as_lines(scan))


def _as_data(scan: Scan) -> dict[str, Any]:
    sections = {"imports": "file", "external": "external", "unresolved": "unresolved"}
    data: dict[str, Any] = {
        name: [import_evidence(found) for found in scan.imports if found.kind == kind]
        for name, kind in sections.items()
    }
    unreadable = [{"file": path, "line": line, "cause": why} for path, line, why in scan.unreadable]
    return data | {"unreadable": unreadable}


def _as_lines(scan: Scan) -> list[str]:
    lines = []
    for found in scan.imports:
        notes = [found.kind] * (found.kind != "file") + ["type only"] * found.type_only
        line = f"{found.source}:{found.line}: {found.target}"
        lines.append(line + (f" ({', '.join(notes)})" if notes else ""))
    lines += (f"{path}:{line}: unreadable: {cause}" for path, line, cause in scan.unreadable)
    return lines
