"""What a move may change in a script, though its imports stay true."""

import re
from collections.abc import Iterator

from archline.checker.refactor.moving.move import Caution, Move
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of
from archline.checker.refactor.moving.rewriters.typescript.layout import (
    SCRIPT_SUFFIXES,
    TYPED_SUFFIXES,
    Layout,
)

_OWN_PLACE = re.compile(r"\b__dirname\b|\bimport\.meta\.dirname\b")


def cautions(move: Move, before: Layout, after: Layout) -> Iterator[Caution]:
    newly_compiled = []
    for path in filter(move.moves, move.files_in("typescript")):
        new_path = move.new_path(path)
        folder, new_folder = folders_of(move, path)
        found = _OWN_PLACE.search(move.text(path))
        is_as_deep = move.is_of_folder and folder.count("/") == new_folder.count("/")
        if found and folder != new_folder and not is_as_deep:
            yield Caution(f"{new_path} uses `{found[0]}`, which is another folder now")
        if after.is_compiled(new_path) and not before.is_compiled(path):
            newly_compiled.append(new_path)
    for path in newly_compiled[:1]:
        yield Caution(f"a tsconfig includes {path} now, and none did before")
    yield from _of_new_suffix(move, after)


def _of_new_suffix(move: Move, after: Layout) -> Iterator[Caution]:
    """What a script needs once it is TypeScript."""
    if not move.source.endswith(SCRIPT_SUFFIXES) or not move.destination.endswith(TYPED_SUFFIXES):
        return
    for path in move.files_in("typescript"):
        if not path.endswith(SCRIPT_SUFFIXES) or move.moves(path):
            continue
        if after.is_compiled(path) or after.may_name_sources(path):
            continue
        if any(found.target == move.source for found in move.before.imports_of(path)):
            words = f"{path} imports {move.destination} now, and no tsconfig compiles it"
            yield Caution(f"{words}, so it needs a bundler or a loader")
            return
