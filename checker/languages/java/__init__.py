"""Java: imports and qualified names, by the packages and types that files declare."""

from archline.checker.languages.api import LanguageSupport, ParseFault, inspector_in
from archline.checker.languages.java.names import Usage, parse
from archline.checker.languages.java.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends
from archline.checker.languages.support.names.declared_names import Declaration


def _decode(data: bytes) -> tuple[str, ParseFault | None]:
    """The text with LF for every line end, and without the Ctrl-Z that may close it."""
    text, fault = decode_with_any_line_ends(data)
    return text.removesuffix("\x1a"), fault


SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=inspector_in(__name__),
    decode=_decode,
    load_detail=Usage._make,
    load_declaration=Declaration._make,
)
