"""What a move may change in a script, though its imports stay true."""

import re
from collections.abc import Iterator

from archline.checker.refactor.moving.move import Caution, Move
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of
from archline.checker.refactor.moving.rewriters.typescript.layout import Layout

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
        if _is_compiled(after, new_path) and not _is_compiled(before, path):
            newly_compiled.append(new_path)
    for path in newly_compiled[:1]:
        yield Caution(f"a tsconfig includes {path} now, and none did before")


def _is_compiled(layout: Layout, path: str) -> bool:
    if not path.endswith((".ts", ".tsx", ".mts", ".cts")):
        return False
    return layout.tsconfigs.governing(path).includes(path)
