"""Haskell: an import names a module, which lies under the source folders of a package."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.haskell.imports import Origin, parse
from archline.checker.languages.haskell.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends

SUPPORT: LanguageSupport[Origin, str] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=inspector_in(__name__),
    decode=decode_with_any_line_ends,
    load_detail=Origin._make,
)
