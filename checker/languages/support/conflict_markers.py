"""The lines that git leaves in a file which it could not merge."""

import re
from collections.abc import Iterator

CONFLICT_CAUSE = "the file has a merge conflict marker"

_MARKER = r"(?m)^(?:<{7}|>{7})(?: |$)"


def first_conflict_marker(text: str) -> int | None:
    """Its offset."""
    if "<<<<<<<" not in text and ">>>>>>>" not in text:  # much quicker than the search
        return None
    marker = re.search(_MARKER, text)
    if marker is None:
        return None
    return marker.start()


def conflict_markers_in_bytes(data: bytes) -> Iterator[int]:
    """The offset of each."""
    for marker in re.finditer(_MARKER.encode(), data):
        yield marker.start()
