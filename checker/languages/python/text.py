"""Turning a Python file's bytes into text, by Python's own rules for encodings and line ends."""

import codecs
import io
import re
import tokenize

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.languages.api import KEEP_BAD_BYTES, ParseFault, bad_byte_cause

_UTF_8 = ("utf-8", "utf-8-sig")


def decode_python(data: bytes) -> tuple[str, ParseFault | None]:
    """The text, with LF line ends and no NUL, and why Python would refuse it.

    A refused file is read like any other language's. Its fault is only a warning, so a forbidden
    import would otherwise pass.
    """
    try:
        return _as_python_reads(data), None
    except InvalidInput as refusal:
        text = text_to_lf(decode(data, KEEP_BAD_BYTES))
        return text.replace("\0", ""), ParseFault(refusal.line or 1, refusal.cause)


def _as_python_reads(data: bytes) -> str:
    """Raises `InvalidInput` where Python would refuse the file."""
    encoding, cookie_line = _declared_encoding(data)
    if not _can_hold_source(encoding):
        cause = f"the declared encoding {encoding} is not one that Python source can have"
        raise InvalidInput(cause, cookie_line)
    try:
        text = text_to_lf(data.decode(encoding))
    except UnicodeDecodeError as error:
        raise _bad_byte(error, encoding) from None
    except UnicodeError:  # some codecs, such as idna, do not say where
        raise InvalidInput(f"the text is not valid {encoding}", cookie_line) from None
    if "\0" in text:
        raise InvalidInput.at(text, text.index("\0"), "the file has a NUL byte")
    return text


def _declared_encoding(data: bytes) -> tuple[str, int]:
    """The file's encoding, and the last line that was read to find it."""
    file = io.BytesIO(data)
    head = file.readline() + file.readline()  # Python looks no further
    if head.isascii() and b"coding" not in head:  # for the row "check, Home Assistant, cold"
        return "utf-8", 1
    # Other bytes are replaced, so that a bad one is reported as that and not as a bad cookie.
    text = head.removeprefix(codecs.BOM_UTF8)
    bom = head.removesuffix(text)
    lines = iter((bom + re.sub(rb"[\0\x80-\xff]", b"?", text)).splitlines(keepends=True))
    lines_read: list[bytes] = []

    def next_line() -> bytes:
        lines_read.append(next(lines, b""))
        return lines_read[-1]

    try:
        encoding, _ = tokenize.detect_encoding(next_line)
    except (SyntaxError, LookupError, UnicodeError) as error:  # Python 3.14 tries the codec out
        name = re.findall(r"coding[:=][ \t]*([-\w.]+)", lines_read[-1].decode())[0]
        cause = f"Python refuses its coding cookie for {name} ({error})"
        raise InvalidInput(cause, len(lines_read)) from None
    return encoding, len(lines_read)


def _can_hold_source(encoding: str) -> bool:
    """Whether it is an encoding of text, and one that leaves its own cookie readable."""
    try:
        return b"# coding".decode(encoding) == "# coding"
    except (LookupError, ValueError):
        return False


def _bad_byte(error: UnicodeDecodeError, encoding: str) -> InvalidInput:
    byte = error.object[error.start]
    line = len(error.object[: error.start + 1].splitlines())
    if encoding in _UTF_8:
        return InvalidInput(bad_byte_cause(byte, "UTF-8"), line)
    return InvalidInput(f"byte 0x{byte:02x} is not valid in the declared encoding {encoding}", line)
