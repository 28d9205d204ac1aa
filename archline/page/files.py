"""The files that a browser loads for the page."""

import re
from pathlib import Path

_FOLDER = Path(__file__).parent
# A name comes from a URL. This admits no way out of the folder, and none of its Python.
_NAME = re.compile(r"([a-z]+/)?[a-z][a-z-]*\.(html|js|css|svg)")


def page_file(name: str) -> bytes | None:
    """The bytes of a file such as "index.html" or "canvas/camera.js", or None if there is none."""
    if not _NAME.fullmatch(name):
        return None
    try:
        return (_FOLDER / name).read_bytes()
    except OSError:
        return None


def page_text(name: str) -> str:
    """The text of a file that must exist, with LF line ends however git checked it out."""
    return (_FOLDER / name).read_text(encoding="utf-8")
