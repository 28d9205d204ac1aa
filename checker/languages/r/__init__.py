"""R: scripts `source` one another by path, and the files of a package share their names."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.r.imports import Declaration, parse
from archline.checker.languages.r.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends
from archline.checker.languages.support.loading.loads import Load


def _inspector(text: str, suffix: str) -> Inspects[Load]:
    from archline.checker.languages.r.inspector import RInspector  # for start-up time

    return RInspector(text, suffix)


SUPPORT: LanguageSupport[Load, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_any_line_ends,
    load_detail=Load._make,
    load_declaration=Declaration._make,
    inspector=_inspector,
)
