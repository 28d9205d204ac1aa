"""A file that moves to another part of a build needs its libraries there."""

from collections.abc import Callable, Iterable
from itertools import chain

from archline.canonical.base.wording import quote
from archline.checker.refactor.moving.move import CannotMove, Move


def keep_libraries(
    move: Move, paths: Iterable[str], neighbours: Iterable[str], library_of: Callable[[str], str]
) -> None:
    """A library is known to be there if one of the files' new neighbours uses it."""
    known = set()
    for neighbour in neighbours:
        for found in move.before.imports_of(neighbour):
            if found.kind != "file":
                known.add(library_of(found.target))
    for found in chain.from_iterable(map(move.before.imports_of, paths)):
        if found.kind == "file" or move.before.is_standard(found):
            continue
        if library_of(found.target) not in known:
            cause = f"it uses {quote(found.target)}, and no file that would be built with it does"
            raise CannotMove.at(found.source, found.line, cause)


def files_used_by(move: Move, path: str) -> dict[str, int]:
    """Those that it links to, with the line, and those that it names with no import."""
    lines = dict.fromkeys(move.before.companions(path), 1)
    for found in reversed(list(move.before.imports_of(path))):
        if found.kind == "file":
            lines[found.target] = found.line
    return lines
