"""Zig: an import names a file beside the importer, or a module that `build.zig` wires up."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.support.line_ends import decode_with_cr_if_no_lf
from archline.checker.languages.zig.imports import Detail, parse
from archline.checker.languages.zig.resolver import Resolver
from archline.checker.languages.zig.wiring import Wire

SUPPORT: LanguageSupport[Detail, Wire] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_cr_if_no_lf,
    load_detail=Detail._make,
    load_declaration=Wire._make,
    inspector=inspector_in(__name__),
)
