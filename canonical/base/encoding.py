"""Turning a user's file into text."""

from archline.canonical.base.errors import InvalidInput, require_size

_WIDE_WITH_BOM = ("utf-16", "utf-32")  # without one, the name ends in the byte order


def decode(data: bytes, errors: str = "strict") -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, less its byte order mark (BOM).

    Only a BOM tells the last two from a file that a crash has filled with zeros, so they need one.
    Raises `InvalidInput`, with line and column, for bytes that do not fit. `errors` is as for
    `bytes.decode`.
    """
    require_size(len(data))
    encoding = _encoding_of(data)
    if b"\0" in data[:4] and encoding not in _WIDE_WITH_BOM:
        raise InvalidInput("the file is binary, or UTF-16 without a BOM; save it as UTF-8", 1, 1)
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
    return _encoding_of(data).removesuffix("-sig").upper()


def ascii_of(data: bytes) -> bytes:
    """The data, fit to be searched for ASCII, which every encoding keeps, or pads with zeros."""
    return data.replace(b"\0", b"")


def _encoding_of(data: bytes) -> str:
    import json  # a commit that affects no diagram decodes nothing

    return json.detect_encoding(data)
