"""Bash: a script loads others with `source`, or runs them, by paths that it computes."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.bash.imports import parse
from archline.checker.languages.bash.resolver import Resolver
from archline.checker.languages.support.scripts.references import Definition, Reference

SUPPORT: LanguageSupport[Reference, Definition] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    load_detail=Reference._make,
    load_declaration=Definition._make,
    inspector=inspector_in(__name__),
)
