"""A patch from a file's bytes to its canonical ones."""

import difflib
import io
from collections.abc import Iterable, Iterator

from archline.canonical.base.escaping import printable

# difflib can take quadratic time, so past this size the whole file is one hunk.
_MOST_LINES_COMPARED = 5000
_NO_NEWLINE = b"\n\\ No newline at end of file\n"


def unified_diff(path: str, old: bytes, new: bytes) -> bytes:
    # Unlike `splitlines`, this leaves a lone CR inside its line, as `patch` does.
    old_lines = io.BytesIO(old).readlines()
    new_lines = io.BytesIO(new).readlines()
    old_name = f"a/{printable(path)}".encode()
    new_name = f"b/{printable(path)}".encode()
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
