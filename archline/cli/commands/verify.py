from typing import BinaryIO

import click

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import MAX_FILE_BYTES, ArchlineError, InvalidInput
from archline.canonical.jsontext.exact import parse_commented_json
from archline.checker.engine.verify import verify
from archline.checker.reporters.json import dump
from archline.cli.console import ExitCode, show


@click.command("verify")
@click.argument("file", type=click.File("rb"), default="-", metavar="[FILE or -]")
def command(file: BinaryIO) -> ExitCode:
    """Check diagram text given as JSON, for other programs.

    Reads {"diagram": TEXT, "notation": NAME, "matrix": {...}}, or for levels {"diagrams":
    [{"name": NAME, "diagram": TEXT, "parent": NAME}, ...]}, and prints the JSON report.
    """
    try:
        report = verify(parse_commented_json(decode(file.read(MAX_FILE_BYTES + 1))).value)
    except InvalidInput as error:
        raise ArchlineError(f"{file.name}: {error}") from None
    show(dump(report))
    return ExitCode.FINDINGS if report["verdict"] == "fail" else ExitCode.PASSED
