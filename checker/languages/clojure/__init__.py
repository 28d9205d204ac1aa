"""Clojure and ClojureScript: required namespaces, loaded files and imported classes."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.clojure.code import parse
from archline.checker.languages.clojure.references import Declaration, Reference
from archline.checker.languages.clojure.resolver import Resolver


def _inspector(text: str, suffix: str) -> Inspects[Reference]:
    from archline.checker.languages.clojure.inspector import ClojureInspector  # for start-up time

    return ClojureInspector(text, suffix)


SUPPORT: LanguageSupport[Reference, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=_inspector,
    load_detail=Reference._make,
    load_declaration=Declaration._make,
)
