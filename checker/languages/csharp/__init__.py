"""C#: `using`s and qualified names, by the namespaces and types that files declare."""

from archline.checker.languages.api import LanguageSupport
from archline.checker.languages.csharp.names import Usage, parse
from archline.checker.languages.csharp.resolver import Resolver
from archline.checker.languages.support.declared_names import Declaration

SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    load_detail=Usage._make,
    load_declaration=Declaration._make,
)
