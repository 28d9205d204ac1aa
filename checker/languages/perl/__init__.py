"""Perl: `use A::B` loads `A/B.pm` from a folder of the search path."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.perl.imports import Declaration, parse
from archline.checker.languages.perl.resolver import Resolver
from archline.checker.languages.support.loads import Load, decode_old_line_ends


def _inspector(text: str, suffix: str) -> Inspects[Load]:
    from archline.checker.languages.perl.inspector import PerlInspector  # for start-up time

    return PerlInspector(text, suffix)


SUPPORT: LanguageSupport[Load, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_old_line_ends,
    load_detail=Load._make,
    load_declaration=Declaration._make,
    inspector=_inspector,
)
