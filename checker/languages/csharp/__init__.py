"""C#: `using`s and qualified names, by the namespaces and types that files declare."""

from archline.checker.languages.api import (
    LanguageSupport,
    ParseFault,
    decode_unicode,
    inspector_in,
)
from archline.checker.languages.csharp.names import Usage
from archline.checker.languages.csharp.parsing import parse
from archline.checker.languages.csharp.resolver import Resolver
from archline.checker.languages.support.names.declared_names import Declaration


def _decode(data: bytes) -> tuple[str, ParseFault | None]:
    """The text with LF for every line end, and without the Ctrl-Z that may close it."""
    text, fault = decode_unicode(data)
    for line_end in "\r\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    return text.removesuffix("\x1a"), fault


SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=inspector_in(__name__),
    decode=_decode,
    load_detail=Usage._make,
    load_declaration=Declaration._make,
)
