"""Reading a manifest that is written like code, such as `deps.edn` or `Package.swift`."""

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.languages.support.lexing import Lexer
from archline.checker.languages.support.masked import MaskedText


def manifest_text(data: bytes) -> str:
    """The text, with LF for any line end, and U+FFFD for a byte that does not fit."""
    return text_to_lf(decode(data, "replace"))


def masked_if_sound(lexer: Lexer, text: str) -> MaskedText:
    """Raises `InvalidInput` for an unclosed literal, an unmatched bracket or a conflict marker."""
    masked = lexer.mask(text)
    fault = masked.fault()
    if fault:
        raise InvalidInput(fault.cause, fault.line)
    return masked
