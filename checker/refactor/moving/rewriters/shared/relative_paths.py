"""Keeping a relative path true when its start or its end moves."""

import posixpath
import re

from archline.checker.files.paths import joined
from archline.checker.refactor.moving.move import Move

_WILDCARD = re.compile(r"[*?[{]")


def path_between(folder: str, place: str) -> str:
    """The way from a folder to a place, which may lie outside the root. It has no `./`."""
    start = folder.split("/") if folder else []
    end = place.split("/") if place else []
    shared = len(posixpath.commonprefix([start, end]))
    steps = [".."] * (len(start) - shared) + end[shared:]
    return "/".join(steps) or "."


def spelled_like(written: str, folder: str, place: str) -> str:
    """The way from a folder to a place, with the `./`, last slash and separator of `written`."""
    model = written.replace("\\", "/")
    path = path_between(folder, place)
    if is_dotted(model) and not is_dotted(path):
        path = f"./{path}"
    if model.endswith("/"):
        path += "/"
    if "\\" in written:
        return path.replace("/", "\\")
    return path


def is_dotted(path: str) -> bool:
    """Whether a path starts with `.` or `..`."""
    return path.partition("/")[0] in (".", "..")


def followed(move: Move, written: str, folder: str, new_folder: str) -> str:
    """A path from `folder`, as it must be written from `new_folder` after the move."""
    path = written.replace("\\", "/")
    if path.startswith("/"):
        return written
    place = move.new_path(joined(folder, path))
    if joined(new_folder, path) == place:
        return written
    return spelled_like(written, new_folder, place)


def followed_pattern(move: Move, written: str, folder: str, new_folder: str) -> str:
    """The same for a path that may be a glob. The folders that it starts with are followed."""
    wildcard = _WILDCARD.search(written)
    if wildcard is None:
        return followed(move, written, folder, new_folder)
    length = written.replace("\\", "/").rfind("/", 0, wildcard.start()) + 1
    if length == 0:
        return written  # it stands for whatever is around the file that holds it
    return followed(move, written[:length], folder, new_folder) + written[length:]


def folders_of(move: Move, path: str) -> tuple[str, str]:
    """The folder of a file before the move, and after it."""
    return posixpath.dirname(path), posixpath.dirname(move.new_path(path))


def is_inside(path: str, folder: str) -> bool:
    """Whether a path is the folder, or lies in it."""
    return not folder or path == folder or path.startswith(f"{folder}/")
