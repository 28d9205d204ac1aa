"""Clojure and ClojureScript: required namespaces, loaded files and imported classes."""

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import Inspects, LanguageSupport, ParseFault, decode_unicode
from archline.checker.languages.clojure.code import parse
from archline.checker.languages.clojure.references import Declaration, Reference
from archline.checker.languages.clojure.resolver import Resolver


def _decode(data: bytes) -> tuple[str, ParseFault | None]:
    """A lone CR ends a line and a comment too."""
    text, fault = decode_unicode(data)
    return cr_to_lf(text), fault


def _inspector(text: str, suffix: str) -> Inspects[Reference]:
    from archline.checker.languages.clojure.inspector import ClojureInspector  # for start-up time

    return ClojureInspector(text, suffix)


SUPPORT: LanguageSupport[Reference, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=_decode,
    inspector=_inspector,
    load_detail=Reference._make,
    load_declaration=Declaration._make,
)
