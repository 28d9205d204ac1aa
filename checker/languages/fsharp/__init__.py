"""F#: a name leads to the file that declares it, among those that are compiled earlier."""

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import Inspects, LanguageSupport, ParseFault, decode_unicode
from archline.checker.languages.fsharp.declarations import Declaration
from archline.checker.languages.fsharp.parsing import parse
from archline.checker.languages.fsharp.resolver import Resolver
from archline.checker.languages.fsharp.uses import Usage


def _decode(data: bytes) -> tuple[str, ParseFault | None]:
    """Lines make the structure, so those of a file with only CR must be seen too."""
    text, fault = decode_unicode(data)
    if "\n" not in text:
        text = cr_to_lf(text)
    return text, fault


def _inspector(text: str, suffix: str) -> Inspects[Usage]:
    from archline.checker.languages.fsharp.inspector import FSharpInspector  # for start-up time

    return FSharpInspector(text, suffix)


SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=_inspector,
    decode=_decode,
    load_detail=Usage._make,
    load_declaration=Declaration._make,
)
