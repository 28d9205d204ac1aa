"""The names in the clause of an `import` or an `export`: all between the keyword and `from`."""

import re

from archline.checker.languages.typescript.literals import unescaped

_TOKEN = re.compile(
    r"""(?sx)
      // [^\n]*+ | /\* .*? \*/
    | (?P<token> " (?: [^"\\] | \\. )* " | ' (?: [^'\\] | \\. )* ' | [{}*,] | [^\s{}*,/"']++ )
    """
)


def names_in(clause: str) -> list[str]:
    """The names as the other module exports them. A namespace is "*"."""
    names = []
    is_in_braces = False
    item: list[str] = []
    for token in filter(None, _TOKEN.findall(f"{clause}\n,")):
        if token not in ("{", "}", ","):
            item.append(token)
            continue
        if item and is_in_braces:
            names.append(_exported_name(item))
        elif "*" in item:
            names.append("*")
        elif item and token != "{":  # before a brace, it is the `type` of `import type {`
            names.append("default")
        item = []
        if token != ",":
            is_in_braces = token == "{"
    return names


def _exported_name(item: list[str]) -> str:
    """`a` for `a`, `type a`, `a as b` and `type a as b`."""
    name = item[0]
    if len(item) in (2, 4):
        name = item[1]
    return unescaped(name.strip("\"'"))
