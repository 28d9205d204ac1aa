from typing import BinaryIO

import click

from archline.app.verify import verify_json
from archline.canonical.base.errors import MAX_FILE_BYTES, ArchlineError, InvalidInput
from archline.checker.reporters.json import dump
from archline.cli.console import ExitCode, exit_code, show


@click.command("verify")
@click.argument("file", type=click.File("rb"), default="-", metavar="[FILE or -]")
def command(file: BinaryIO) -> ExitCode:
    """Check diagram text given as JSON, for other programs.

    Reads {"diagram": TEXT, "notation": NAME, "matrix": {...}}, or for levels {"diagrams":
    [{"name": NAME, "diagram": TEXT, "parent": NAME}, ...]}, and prints the JSON report.
    """
    try:
        verification = verify_json(file.read(MAX_FILE_BYTES + 1))
    except InvalidInput as error:
        raise ArchlineError(f"{file.name}: {error}") from None
    show(dump(verification.report))
    return exit_code(failed=verification.fails)
