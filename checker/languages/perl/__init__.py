"""Perl: `use A::B` loads `A/B.pm` from a folder of the search path."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.perl.imports import Declaration, parse
from archline.checker.languages.perl.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_cr_if_no_lf
from archline.checker.languages.support.loading.loads import Load

SUPPORT: LanguageSupport[Load, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_cr_if_no_lf,
    load_detail=Load._make,
    load_declaration=Declaration._make,
    inspector=inspector_in(__name__),
)
