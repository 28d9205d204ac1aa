"""Reading a source file's bytes by Python's own rules for encodings and line ends."""

import codecs
import re

from archline.canonical.base.encoding import UTF16_MARKS, decode
from archline.canonical.base.errors import InvalidInput, require_size

Fault = tuple[int, str]

_COOKIE = re.compile(rb"(?:[ \t\f]*+(?:#.*+)?\n)??[ \t\f]*+#.*?coding[:=][ \t]*+([-\w.]+)")


def source_text(data: bytes) -> tuple[str, Fault | None]:
    """As much text as can be read, with LF line ends and no NUL, and why Python would refuse it."""
    require_size(len(data))
    if data.startswith(UTF16_MARKS):
        text, _ = source_text(decode(data).encode())
        return text, (1, "the file is UTF-16, which Python cannot read; save it as UTF-8")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        text, fault = _decoded(data), None
    except InvalidInput as error:
        text, fault = data.decode("utf-8-sig", "replace"), (error.line or 1, error.cause)
    if (at := text.find("\0")) >= 0:
        fault = fault or (text.count("\n", 0, at) + 1, "the file has a NUL byte")
        text = text.replace("\0", "")
    return text, fault


def _decoded(data: bytes) -> str:
    marked = data.startswith(codecs.BOM_UTF8)
    cookie = _COOKIE.match(data, len(codecs.BOM_UTF8) * marked)
    if not cookie:
        return decode(data)
    name, line = cookie[1].decode(), cookie[0].count(b"\n") + 1
    # Python drops what follows these names, such as the "-unix" that Emacs adds.
    spelled = name.lower().replace("_", "-") + "-"
    if spelled.startswith("utf-8-"):
        return decode(data)
    if marked:
        raise InvalidInput(f"the file has a UTF-8 BOM but declares the encoding {name}", line)
    codec = "latin-1" if spelled.startswith(("latin-1-", "iso-8859-1-", "iso-latin-1-")) else name
    try:
        if b"#\nimport".decode(codec, "replace") == "#\nimport":
            return data.decode(codec)
    except UnicodeDecodeError as error:
        cause = f"byte 0x{data[error.start]:02x} is not valid in the declared encoding {name}"
        raise InvalidInput(cause, data.count(b"\n", 0, error.start) + 1) from None
    except (LookupError, ValueError):
        pass
    raise InvalidInput(f"the declared encoding {name} is not one that Python source can have", line)
