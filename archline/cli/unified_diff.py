"""A patch from a file's bytes to its new ones."""

import difflib
import io
from collections.abc import Iterable, Iterator

from archline.canonical.base.escaping import printable

# difflib can take quadratic time, so past this size the whole file is one hunk.
_MOST_LINES_COMPARED = 5000
_NO_NEWLINE = b"\n\\ No newline at end of file\n"


def unified_diff(path: str, old: bytes, new: bytes) -> bytes:
    return _hunks(f"a/{printable(path)}", f"b/{printable(path)}", old, new)


def move_diff(old_path: str | None, new_path: str, old: bytes, new: bytes) -> bytes:
    """The patch of a file that may also move, or be new, as `git apply` takes it."""
    new_name = printable(new_path)
    old_name = printable(old_path or new_path)
    header = f"diff --git a/{old_name} b/{new_name}\n"
    if old_path is None:
        header += "new file mode 100644\n"
        return header.encode() + _hunks("/dev/null", f"b/{new_name}", old, new)
    if old_path != new_path:
        header += f"rename from {old_name}\nrename to {new_name}\n"
    return header.encode() + _hunks(f"a/{old_name}", f"b/{new_name}", old, new)


def _hunks(old_label: str, new_label: str, old: bytes, new: bytes) -> bytes:
    # Unlike `splitlines`, this leaves a lone CR inside its line, as `patch` does.
    old_lines = io.BytesIO(old).readlines()
    new_lines = io.BytesIO(new).readlines()
    old_name = old_label.encode()
    new_name = new_label.encode()
    lines: Iterable[bytes]
    if max(len(old_lines), len(new_lines)) <= _MOST_LINES_COMPARED:
        lines = difflib.diff_bytes(difflib.unified_diff, old_lines, new_lines, old_name, new_name)
    else:
        lines = _one_hunk(old_lines, new_lines, old_name, new_name)

    patch = bytearray()
    for line in lines:
        patch += line
        if not line.endswith(b"\n"):
            patch += _NO_NEWLINE
    return bytes(patch)


def _one_hunk(
    old_lines: list[bytes], new_lines: list[bytes], old_name: bytes, new_name: bytes
) -> Iterator[bytes]:
    yield b"--- %b\n" % old_name
    yield b"+++ %b\n" % new_name
    yield b"@@ -1,%d +1,%d @@\n" % (len(old_lines), len(new_lines))
    for line in old_lines:
        yield b"-" + line
    for line in new_lines:
        yield b"+" + line
