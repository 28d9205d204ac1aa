"""F#: a name leads to the file that declares it, among those that are compiled earlier."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.fsharp.declarations import Declaration
from archline.checker.languages.fsharp.parsing import parse
from archline.checker.languages.fsharp.resolver import Resolver
from archline.checker.languages.fsharp.uses import Usage


def _inspector(text: str, suffix: str) -> Inspects[Usage]:
    from archline.checker.languages.fsharp.inspector import FSharpInspector  # for start-up time

    return FSharpInspector(text, suffix)


SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=_inspector,
    load_detail=Usage._make,
    load_declaration=Declaration._make,
)
