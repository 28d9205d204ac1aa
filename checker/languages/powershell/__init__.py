"""PowerShell: scripts load one another by computed paths, and then share their functions."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.powershell.imports import parse
from archline.checker.languages.powershell.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends
from archline.checker.languages.support.scripts.references import Definition, Reference

SUPPORT: LanguageSupport[Reference, Definition] = LanguageSupport(
    parse=parse,
    decode=decode_with_any_line_ends,
    resolver=Resolver,
    load_detail=Reference._make,
    load_declaration=Definition._make,
    inspector=inspector_in(__name__),
)
