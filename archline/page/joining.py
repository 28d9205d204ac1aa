"""The page's modules as one script.

A page opened from file:// can import none, and the live page opens sooner with one request.
This knows only the forms that the page uses: `import { a, b } from "./x.js";`, and `export` before
a function, a class or a constant. The modules must have no cycle.
"""

import json
import posixpath
import re

from archline.page.files import page_text

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def joined_script(entry: str) -> str:
    """The module `entry` and all that it imports, each in a scope of its own."""
    scopes: dict[str, str] = {}
    _add_module(entry, scopes)
    return "const modules = {};\n" + "".join(scopes.values())


def _add_module(name: str, scopes: dict[str, str]) -> None:
    if name in scopes:
        return

    def take_names(statement: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
        _add_module(imported, scopes)
        return f"const {statement[1]} = modules[{json.dumps(imported)}];"

    text = _IMPORT.sub(take_names, page_text(name))
    exported = ", ".join(match[2] for match in _EXPORT.finditer(text))
    body = _EXPORT.sub(r"\1", text)
    scopes[name] = (
        f"modules[{json.dumps(name)}] = (() => {{\n{body}return {{ {exported} }};\n}})();\n"
    )
