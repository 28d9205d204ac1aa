"""Go: an import names a package, which `go.mod` and `go.work` place in a folder."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.go.imports import Flag, parse
from archline.checker.languages.go.resolver import Resolver


def _inspector(text: str, suffix: str) -> Inspects[None]:
    from archline.checker.languages.go.inspector import GoInspector  # for start-up time

    return GoInspector(text, suffix)


SUPPORT: LanguageSupport[None, Flag] = LanguageSupport(
    parse=parse, resolver=Resolver, inspector=_inspector
)
