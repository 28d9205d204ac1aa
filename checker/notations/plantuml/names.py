"""The ways to write a name, and the things that may stand next to one."""

import re

QUOTED = r'["“”][^"“”]*+["“”]'
# Combining marks are not `\w`, so any character outside ASCII but a space or a quote counts.
LETTER = r"(?:[\w$@]|[^\x00-\x7f\s“”«»])"
WORD = rf"(?:\.|::)?{LETTER}++(?:(?:\.|::|\\\\?){LETTER}++)*+"
# [component], (use case), :actor: and () interface. A slash marks the business form.
SHAPED = rf"\(\)\s*+(?:{QUOTED}|{WORD})|\[[^\[\]]++\]|\((?:{QUOTED}|[^()]++)\)/?|:[^:]++:/?"
STEREOTYPE = r"<<(?:[^>]|>(?!>))*+>>++|«[^»]*+»"
URL = r"\[\[(?:[^\]]|\](?!\]))*+\]\]++"
COLOUR = r"#++(?:\[\w++\])?(?:[\w#\\|/.;-]|:(?=[\w#]))*+"

_KINDS = (("()", "interface"), ("[", "component"), ("(", "usecase"), (":", "actor"))
_ESCAPE = re.compile(r"<U\+([0-9a-fA-F]{4,6})>|\\[nlr\\]")


def shape_of(written: str) -> str | None:
    """The kind that a name's brackets imply."""
    return next((kind for opening, kind in _KINDS if written.startswith(opening)), None)


def is_quoted(written: str) -> bool:
    return written.startswith(('"', "“", "”"))


def bare(written: str) -> str:
    """A name without its brackets and quotes."""
    if written.startswith("()"):
        written = written[2:].lstrip()
    elif shape_of(written) and not written.startswith("::"):
        written = written.removesuffix("/")[1:-1].strip()
    return (
        written[1:-1]
        if len(written) > 1 and is_quoted(written) and is_quoted(written[-1])
        else written
    )


def label_text(text: str) -> str:
    return _ESCAPE.sub(_unescaped, text)


def _unescaped(found: re.Match[str]) -> str:
    if not found[1]:
        return "\\" if found[0] == "\\\\" else "\n"
    code = int(found[1], 16)
    return found[0] if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF else chr(code)
