"""Java: imports and qualified names, by the packages and types that files declare."""

from archline.checker.languages.api import LanguageSupport
from archline.checker.languages.java.names import Form, parse
from archline.checker.languages.java.resolver import Resolver
from archline.checker.languages.support.declared_names import Declaration

SUPPORT: LanguageSupport[Form, Declaration] = LanguageSupport(
    parse=parse, resolver=Resolver, load_declaration=Declaration._make
)
