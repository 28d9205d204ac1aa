"""R: scripts `source` one another by path, and the files of a package share their names."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.r.imports import Declaration, parse
from archline.checker.languages.r.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends
from archline.checker.languages.support.loading.loads import Load

SUPPORT: LanguageSupport[Load, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_any_line_ends,
    load_detail=Load._make,
    load_declaration=Declaration._make,
    inspector=inspector_in(__name__),
)
