"""The dependencies that `build.zig.zon` keeps in folders of the repository."""

import re

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.api import decode_unicode
from archline.checker.languages.zig.lexer import LEXER

_WITH_A_PATH = re.compile(
    r'\.(?:(?P<name>\w++)|@(?P<quoted>"++))\s*+=\s*+\.\{[^{}]*?\.path\s*+=\s*+(?P<path>"++)'
)


def local_dependencies(data: bytes) -> dict[str, str]:
    """The folder of each, from that of the manifest."""
    text, _ = decode_unicode(data)
    masked = LEXER.mask(text)
    fault = masked.fault()
    if fault:
        raise InvalidInput(fault.cause, fault.line)
    folders = {}
    for found in _WITH_A_PATH.finditer(masked.text):
        name = found["name"] or masked.at(masked.strings[found.start("quoted")].content)
        folders[name] = masked.at(masked.strings[found.start("path")].content)
    return folders
