"""Turning a user's file into text."""

import codecs

from archline.canonical.base.errors import InvalidInput, require_size

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_UTF32_MARKS = (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)


def decode(data: bytes) -> str:
    """Read UTF-8, with or without a BOM, or UTF-16 with one. Anything else would be a guess."""
    require_size(len(data))
    if data.startswith(_UTF32_MARKS):
        raise InvalidInput("the file is UTF-32; save it as UTF-8", 1, 1)
    encoding = "UTF-16" if data.startswith(UTF16_MARKS) else "UTF-8"
    if encoding == "UTF-8" and b"\0" in data[:4]:
        raise InvalidInput("the file is binary, or UTF-16 without a BOM; save it as UTF-8", 1, 1)
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        cause = f"byte 0x{data[error.start]:02x} is not valid {encoding}; save the file as UTF-8"
        raise InvalidInput.at(before, len(before), cause) from None
