"""The ways to write a name, and the things that may stand next to one.

The patterns here are parts of others, some of which are verbose, so they hold no bare space or `#`.
"""

import re

from archline.checker.notations.text.characters import is_character

QUOTED = r'["“”][^"“”]*+["“”]'
# Combining marks are not `\w`, so any character outside ASCII but a space or a quote counts.
LETTER = r"(?>[\w$@]|[^\x00-\x7f\s“”«»])"
# `Order`, `shop.Order`, `shop::Order` or `shop\Order`
WORD = rf"(?:\.|::)?{LETTER}++(?>(?>\.|::|\\\\?){LETTER}++)*+"

# A slash after a use case or an actor marks its business form.
_INTERFACE = rf"\(\)\s*+(?:{QUOTED}|{WORD})"  # () name
_COMPONENT = r"\[[^\[\]]++\]"  # [name]
_USE_CASE = rf"\((?:{QUOTED}|[^()]++)\)/?"  # (name)
_ACTOR = r":[^:]++:/?"  # :name:
SHAPED = f"{_INTERFACE}|{_COMPONENT}|{_USE_CASE}|{_ACTOR}"

STEREOTYPE = r"<<(?>[^>]|>(?!>))*+>>++|«[^»]*+»"
URL = r"\[\[(?>[^\]]|\](?!\]))*+\]\]++"  # [[address]]
COLOUR = r"\#++(?:\[\w++\])?(?>[\w#\\|/.;-]|:(?=[\w#]))*+"  # #red, ##[bold]red, #back:red;line:blue

_QUOTES = ('"', "“", "”")
_KINDS_BY_BRACKET = {"[": "component", "(": "usecase", ":": "actor"}
_ESCAPE = re.compile(r"<U\+(?P<code_point>[0-9a-fA-F]{4,6})>|\\[nlr\\]")


def shape_of(written: str) -> str | None:
    """The kind that a name's brackets imply, if it has any."""
    if written.startswith("()"):
        return "interface"
    return _KINDS_BY_BRACKET.get(written[:1])


def is_quoted(written: str) -> bool:
    return written.startswith(_QUOTES)


def bare_name(written: str) -> str:
    """A name without its brackets and quotes."""
    name = written
    if name.startswith("()"):
        name = name.removeprefix("()").lstrip()
    elif shape_of(name) and not name.startswith("::"):
        name = name.removesuffix("/")[1:-1].strip()
    if len(name) > 1 and name.startswith(_QUOTES) and name.endswith(_QUOTES):
        return name[1:-1]
    return name


def label_text(written: str) -> str:
    """The label with its escapes read: line breaks, backslashes and `<U+0041>`."""
    return _ESCAPE.sub(_unescaped, written)


def _unescaped(escape: re.Match[str]) -> str:
    if escape["code_point"]:
        code_point = int(escape["code_point"], 16)
        if is_character(code_point):
            return chr(code_point)
        return escape[0]
    if escape[0] == "\\\\":
        return "\\"
    return "\n"
