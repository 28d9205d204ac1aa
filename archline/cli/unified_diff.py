"""A patch from a file's bytes to its canonical ones."""

import difflib
import io
from collections.abc import Iterable

from archline.canonical.base.escaping import printable

# difflib can take quadratic time, so past this size the whole file is one hunk.
_MOST_LINES_COMPARED = 5000


def unified_diff(path: str, old: bytes, new: bytes) -> bytes:
    before, after = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    names = [f"{side}/{printable(path)}".encode() for side in "ab"]
    lines: Iterable[bytes]
    if max(len(before), len(after)) <= _MOST_LINES_COMPARED:
        lines = difflib.diff_bytes(difflib.unified_diff, before, after, names[0], names[1])
    else:
        lines = [
            b"--- %b\n+++ %b\n@@ -1,%d +1,%d @@\n" % (names[0], names[1], len(before), len(after)),
            *(b"-" + line for line in before),
            *(b"+" + line for line in after),
        ]
    unended = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + unended for line in lines)
