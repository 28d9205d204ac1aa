import click

from archline.app.pictures.convert import TARGET_NOTATIONS, NothingToConvert, convert
from archline.canonical.base.wording import some
from archline.checker.reporters.concise import headline
from archline.cli.console import ExitCode, complain, show, tell
from archline.cli.sessions import current_session


@click.command("convert")
@click.argument("file")
@click.option("--to", "target", type=click.Choice(TARGET_NOTATIONS), required=True)
def command(file: str, target: str) -> ExitCode:
    """Print a diagram in another notation.

    For a file of several diagrams, FILE#2 is the second.
    """
    try:
        conversion = convert(current_session(), file, target)
    except NothingToConvert as failure:
        for finding in failure.findings:
            show(headline(finding) + "\n", err=True)
        complain(str(failure))
        return ExitCode.FINDINGS

    if conversion.first_of is not None:
        holds = f"{conversion.path} holds {conversion.first_of} diagrams"
        tell(f"{holds}; this is {conversion.diagram_name}.")
    for finding in conversion.findings:
        show(headline(finding) + "\n", err=True)
    if conversion.dropped_settings:
        settings = some(conversion.dropped_settings)
        tell(f"These settings depend on where the file lies, and are left out: {settings}.")
    show(conversion.text.encode())
    return ExitCode.PASSED
