import textwrap

import click

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import did_you_mean
from archline.checker.model.codes import Code, tool_of
from archline.checker.outside.codes import code_named
from archline.checker.rules.catalog import CODES, matrix_keys
from archline.cli.console import show

_WIDTH = 88
_NAME_WIDTH = 30


@click.command("explain")
@click.argument("code", required=False)
def command(code: str | None) -> None:
    """Say what a finding's code means, and how to fix it.

    UML022 is enough for UML022_CYCLE. With no CODE, lists them all. CODE may also be a key of a
    matrix, such as `only`.
    """
    if code is None:
        show("".join(f"{known.name:<{_NAME_WIDTH}} {known.severity}\n" for known in CODES.values()))
    elif code in matrix_keys():
        parts = []
        for owner, meaning in matrix_keys()[code].items():
            parts.append(f"{code} (a key of {owner})\n\n{textwrap.fill(meaning, _WIDTH)}\n")
        show("\n".join(parts))
    elif tool_of(code):
        show(_explanation(code_named(code)))
    else:
        show(_explanation(_find_code(code)))


def _find_code(code: str) -> Code:
    """The one code that has this name, or whose name starts with these words."""
    wanted = code.upper()
    matches = [name for name in CODES if name == wanted or name.startswith(f"{wanted}_")]
    if len(matches) != 1:
        raise ArchlineError(f"no code is named {code}; {did_you_mean(wanted, list(CODES))}")
    return CODES[matches[0]]


def _explanation(code: Code) -> str:
    severity = "as reported" if code.tool else code.severity
    parts = [
        f"{code.name} ({severity})",
        textwrap.fill(code.meaning, _WIDTH),
        textwrap.fill(f"Why it matters: {code.why}", _WIDTH),
    ]
    if code.bad:  # a code from outside may have no examples
        parts.append("Bad:\n" + textwrap.indent(code.bad.rstrip(), "    "))
        parts.append("Good:\n" + textwrap.indent(code.good.rstrip(), "    "))
    parts.append(textwrap.fill(f"Fix: {code.fix}", _WIDTH))
    return "\n\n".join(parts) + "\n"
