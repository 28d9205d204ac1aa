"""Go: an import names a package, which `go.mod` and `go.work` place in a folder."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.go.imports import Flag, parse
from archline.checker.languages.go.resolver import Resolver

SUPPORT: LanguageSupport[None, Flag] = LanguageSupport(
    parse=parse, resolver=Resolver, inspector=inspector_in(__name__)
)
