"""GDScript, with Godot's scenes and resources: paths, `class_name` and autoloads link them."""

from archline.checker.languages.api import LanguageSupport, ParsedFile, inspector_in
from archline.checker.languages.gdscript.facts import Declaration, Reference
from archline.checker.languages.gdscript.resolver import Resolver
from archline.checker.languages.gdscript.scenes import parse_scene
from archline.checker.languages.gdscript.scripts import parse_script
from archline.checker.languages.support.line_ends import decode_with_any_line_ends


def _parse(text: str, suffix: str) -> ParsedFile[Reference, Declaration]:
    if suffix == ".gd":
        return parse_script(text)
    return parse_scene(text)


def _package_in(name: str) -> str:
    return name.partition("/")[0]


SUPPORT: LanguageSupport[Reference, Declaration] = LanguageSupport(
    parse=_parse,
    resolver=Resolver,
    decode=decode_with_any_line_ends,
    load_detail=Reference._make,
    load_declaration=Declaration._make,
    inspector=inspector_in(__name__),
    package_in=_package_in,
)
