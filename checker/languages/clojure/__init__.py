"""Clojure and ClojureScript: required namespaces, loaded files and imported classes."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.clojure.code import parse
from archline.checker.languages.clojure.references import Declaration, Reference
from archline.checker.languages.clojure.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends

SUPPORT: LanguageSupport[Reference, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_any_line_ends,
    inspector=inspector_in(__name__),
    load_detail=Reference._make,
    load_declaration=Declaration._make,
)
