"""Manifests are rewritten first, as they decide where the names in source files lead."""

from collections.abc import Iterable

from archline.checker.files.overlay import OverlayTree
from archline.checker.languages.scanner import Scanner
from archline.checker.refactor.moving.edited_bytes import edited_bytes
from archline.checker.refactor.moving.move import Edit, Move


def scanner_with(move: Move, edits: Iterable[Edit]) -> Scanner:
    """A scanner of the tree in which the files have moved, and these edits are made."""
    by_path: dict[str, list[Edit]] = {}
    for edit in edits:
        by_path.setdefault(edit.path, []).append(edit)
    if not by_path:
        return move.unedited
    written = {move.new_path(path): edited_bytes(move, path, by_path[path]) for path in by_path}
    return move.scanner_of(OverlayTree(move.unedited.tree, written))
