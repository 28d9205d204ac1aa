"""Reading the old form of property list in which Xcode writes `project.pbxproj`."""

import re
from typing import Any

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.support.lexed_manifests import manifest_text
from archline.checker.languages.support.manifests import Table, as_table

_TOKEN = re.compile(
    r"""(?sx) (?> [\s,;]++ | //[^\n]*+ | /\* .*? (?: \*/ | \Z ) )*+
    (?: (?P<string> " (?> [^"\\] | \\. )*+ " | [^\s,;=(){}"<>]++ )
        (?P<is_key> (?> \s++ | /\* [^\n]{0,500}? \*/ )*+ = )?
      | (?P<mark> . )
      | \Z )
    """
)


def parse_property_list(data: bytes) -> Table:
    """Raises `InvalidInput`."""
    text = manifest_text(data)
    if text.startswith("<?xml"):
        return _parse_xml(text)
    top: list[Any] = []
    opened: list[Any] = [top]
    key = None
    for token in _TOKEN.finditer(text):
        mark = token["mark"]
        inner = opened[-1]
        wants_key = isinstance(inner, dict) and key is None
        if token["is_key"] and wants_key:
            key = _unquoted(token["string"])
        elif (mark == "}" and wants_key) or (mark == ")" and isinstance(inner, list)):
            opened.pop()
            if not opened:
                raise _fault(text, token)
        elif token.lastgroup:
            if wants_key or token["is_key"] or mark not in (None, "{", "("):
                raise _fault(text, token)
            value = _value(token)
            if key is None:
                inner.append(value)
            else:
                inner[key] = value
            key = None
            if mark:
                opened.append(value)
    if len(opened) > 1 or not top:
        raise InvalidInput("it is not a valid project: it ends too early", text.count("\n") or 1)
    return as_table(top[0])


def _value(token: re.Match[str]) -> object:
    if token["mark"] == "{":
        return {}
    if token["mark"] == "(":
        return []
    return _unquoted(token["string"])


def _unquoted(string: str) -> str:
    if string.startswith('"'):
        return string[1:-1].replace('\\"', '"')
    return string


def _fault(text: str, token: re.Match[str]) -> InvalidInput:
    line = text.count("\n", 0, token.end()) + 1
    if text.startswith("<<<<<<<", token.end() - 1):
        return InvalidInput("it has a merge conflict marker", line)
    what = token["mark"] or token["string"][:40]
    return InvalidInput(f"it is not a valid project: '{what}' is out of place", line)


def _parse_xml(text: str) -> Table:
    """Some tools, such as older CocoaPods, save a project so."""
    import plistlib  # for start-up time
    from xml.parsers.expat import ExpatError

    try:
        return as_table(plistlib.loads(text.encode()))
    # plistlib has no error of its own for a tag that is out of place, or for a date cut short.
    except (ExpatError, ValueError, LookupError, AttributeError, TypeError) as error:
        line = getattr(error, "lineno", 1)
        raise InvalidInput(f"it is not a valid project: {error}", line) from None
