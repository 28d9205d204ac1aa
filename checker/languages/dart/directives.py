"""The `import`, `export`, `part` and `part of` directives of a Dart file."""

import re
from collections.abc import Iterator
from typing import Literal, cast

from archline.checker.languages.api import ParsedFile, Span, WrittenImport, without_bad_bytes
from archline.checker.languages.dart.lexer import LEXER
from archline.checker.languages.support.masked import MaskedText

Keyword = Literal["import", "export", "part", "part of"]

# No other code has a string right after one of these words.
_DIRECTIVE = re.compile(r'(?:import|export|part(?:\s++of)?)\s*+(?=")')
_END_OF_NAME = re.compile(r"[\w$]")
_CONDITION = re.compile(r'\s*+if\s*+\([^();]*+\)\s*+(?=")')
_SPACE = re.compile(r"\s*+")
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,5})\}|(.))")


def parse(text: str, suffix: str) -> ParsedFile[Keyword, None]:
    masked = LEXER.mask(text)
    fault = masked.fault()
    imports = []
    for directive in _DIRECTIVE.finditer(masked.text):
        start = directive.start()
        if start and _END_OF_NAME.match(masked.text, start - 1):
            continue
        keyword = cast(Keyword, " ".join(directive[0].split()))
        for name, span in _uris(masked, directive.end()):
            if name is None:
                fault = fault or masked.fault_at(span.start, "a URI cannot have `$` in it")
            else:
                imports.append(WrittenImport(masked.line_at(start), name, span, keyword))
    return ParsedFile(imports, fault=fault)


def _uris(masked: MaskedText, position: int) -> Iterator[tuple[str | None, Span]]:
    """A directive's URI, and that after each of its conditions. It is None if it is computed."""
    while position in masked.strings:
        start = masked.strings[position].content.start
        pieces = []
        is_computed = False
        while position in masked.strings:  # strings side by side are one
            literal = masked.strings[position]
            piece = masked.at(literal.content)
            if masked.source[position] != "r":
                is_computed = is_computed or "$" in piece.replace("\\$", "")
                piece = _ESCAPE.sub(_unescaped, piece)
            pieces.append(piece)
            position = _after_space(masked.text, literal.span.end)
        span = Span(start, literal.content.end)
        if is_computed:
            yield None, span
        else:
            yield "".join(pieces), span
        condition = _CONDITION.match(masked.text, position)
        if condition is None:
            return
        position = condition.end()


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    assert space
    return space.end()


def _unescaped(escape: re.Match[str]) -> str:
    if escape[4]:
        return escape[4]
    code = int(escape[1] or escape[2] or escape[3], 16)
    return without_bad_bytes(chr(code))
