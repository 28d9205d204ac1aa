"""Turning a Python file's bytes into text, by Python's own rules for encodings and line ends."""

import io
import tokenize

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import to_lf
from archline.checker.languages.api import KEEP_BAD_BYTES, Fault, bad_byte_cause

_UTF_8 = ("utf-8", "utf-8-sig")


def decode_python(data: bytes) -> tuple[str, Fault | None]:
    """The text, with LF line ends and no NUL, and why Python would refuse it.

    A stray byte is a fault, but the imports around it still count. Raises `InvalidInput` for a
    coding cookie that cannot be followed.
    """
    fault = None
    if b"\0" in data:
        line = len(data[: data.index(b"\0") + 1].splitlines())
        fault = Fault(line, "the file has a NUL byte")
        data = data.replace(b"\0", b"")
    if b"\r" in data:
        data = to_lf(data).replace(b"\r", b"\n")

    text, encoding = _decode(data)
    try:
        text.encode()  # fails at the first run of bad bytes
    except UnicodeEncodeError as bad:
        fault = _bad_byte_fault(text, bad.start, encoding)
        if bad.start == 0:
            text = text[bad.end :]  # or they would pass for letters of the first statement
    return text, fault


def _decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    lines = io.BytesIO(data)

    def next_line() -> bytes:
        # `tokenize` would refuse the whole file for one bad byte in the lines that it looks at.
        return lines.readline().decode(errors="replace").encode()

    def refusal(cause: str) -> InvalidInput:
        cookie_line = len(data[: lines.tell()].splitlines())
        return InvalidInput(cause, cookie_line)

    try:
        encoding, _ = tokenize.detect_encoding(next_line)
    except SyntaxError as error:
        raise refusal(f"Python refuses its coding cookie ({error.msg})") from None
    try:
        text = data.decode(encoding, KEEP_BAD_BYTES)
    except (LookupError, ValueError):
        raise refusal(_unfit(encoding)) from None
    if encoding not in _UTF_8 and "coding" not in text:  # it has garbled even its own cookie
        raise refusal(_unfit(encoding))
    return text, encoding


def _unfit(encoding: str) -> str:
    return f"the declared encoding {encoding} is not one that Python source can have"


def _bad_byte_fault(text: str, offset: int, encoding: str) -> Fault:
    line = text.count("\n", 0, offset) + 1
    byte = ord(text[offset]) & 0xFF  # as KEEP_BAD_BYTES stores it
    if encoding in _UTF_8:
        return Fault(line, bad_byte_cause(byte, "UTF-8"))
    return Fault(line, f"byte 0x{byte:02x} is not valid in the declared encoding {encoding}")
