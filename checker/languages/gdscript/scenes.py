"""What a scene (`.tscn`) or a resource (`.tres`) refers to."""

import re

from archline.checker.languages.api import ParsedFile, Span
from archline.checker.languages.gdscript.facts import Declaration, Reference
from archline.checker.languages.gdscript.lexers import SAVED_LEXER
from archline.checker.languages.support.masked import MaskedText

_HEADING = re.compile(r"^\[(gd_scene|gd_resource|ext_resource|node) [^\n]*+", re.MULTILINE)
_ATTRIBUTE = re.compile(r' (path|uid|instance_placeholder) ?= ?(?=")')


def parse_scene(text: str) -> ParsedFile[Reference, Declaration]:
    masked = SAVED_LEXER.mask(text)
    imports = []
    declarations = []
    for heading in _HEADING.finditer(masked.text):
        attributes = _attributes(masked, Span(*heading.span()))
        uid = ""
        if "uid" in attributes:
            uid = masked.at(attributes["uid"])
        if "path" in attributes and heading[1] == "ext_resource":
            imports.append(masked.written(attributes["path"], Reference("preload", uid)))
        elif "instance_placeholder" in attributes:
            imports.append(masked.written(attributes["instance_placeholder"], Reference("load")))
        elif uid and heading[1].startswith("gd_"):
            declarations.append(Declaration("uid", uid))
    return ParsedFile(imports, declarations, masked.fault())


def _attributes(masked: MaskedText, heading: Span) -> dict[str, Span]:
    attributes = {}
    for attribute in _ATTRIBUTE.finditer(masked.text, *heading):
        if attribute.end() in masked.strings:
            attributes[attribute[1]] = masked.strings[attribute.end()].content
    return attributes
