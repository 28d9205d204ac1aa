"""The dependencies that `build.zig.zon` keeps in folders of the repository."""

import re

from archline.checker.languages.support.lexed_manifests import manifest_text, masked_if_sound
from archline.checker.languages.zig.lexer import LEXER

_WITH_A_PATH = re.compile(
    r'\.(?:(?P<name>\w++)|@(?P<quoted>"++))\s*+=\s*+\.\{[^{}]*?\.path\s*+=\s*+(?P<path>"++)'
)


def local_dependencies(data: bytes) -> dict[str, str]:
    """The folder of each, from that of the manifest."""
    masked = masked_if_sound(LEXER, manifest_text(data))
    folders = {}
    for found in _WITH_A_PATH.finditer(masked.text):
        name = found["name"] or masked.at(masked.strings[found.start("quoted")].content)
        folders[name] = masked.at(masked.strings[found.start("path")].content)
    return folders
