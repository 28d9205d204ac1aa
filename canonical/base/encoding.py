"""Turning a user's file into text."""

import json

from archline.canonical.base.errors import InvalidInput, require_size


def decode(data: bytes, errors: str = "strict") -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, less its byte order mark (BOM).

    The standard library tells them apart by the BOM, or else by the zero bytes around an ASCII
    first character. Raises `InvalidInput`, with line and column, for bytes that do not fit.
    `errors` is as for `bytes.decode`.
    """
    require_size(len(data))
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding, errors)
    except UnicodeDecodeError as error:
        # The offset is into `error.object`, which lacks a UTF-8 BOM that `data` has.
        before = error.object[: error.start].decode(encoding, "replace")
        byte = error.object[error.start]
        cause = f"byte 0x{byte:02x} is not valid {encoding_name(data)}; save the file as UTF-8"
        raise InvalidInput.at(before, len(before), cause) from None


def encoding_name(data: bytes) -> str:
    """What a message calls the encoding that `decode` reads: "UTF-8", "UTF-16" or "UTF-32"."""
    codec = json.detect_encoding(data)
    return codec.removesuffix("-sig").removesuffix("-le").removesuffix("-be").upper()
