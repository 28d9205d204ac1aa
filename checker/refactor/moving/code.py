"""The source files and manifests as they are after a move."""

from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.files.overlay import OverlayTree
from archline.checker.languages.grammars import is_installed
from archline.checker.refactor.moving.edited_bytes import edited_bytes
from archline.checker.refactor.moving.move import Caution, Edit, Move, NewFile, Vouched
from archline.checker.refactor.moving.obstacles import require_no_obstacle
from archline.checker.refactor.moving.proof import prove
from archline.checker.refactor.moving.rewriters import REWRITERS


class MovedCode(NamedTuple):
    edited: dict[str, bytes]  # by the old path
    created: dict[str, bytes]
    tree: OverlayTree
    cautions: list[str]


def moved_code(move: Move) -> MovedCode:
    """Raises `CannotMove` unless it has the same dependencies."""
    require_no_obstacle(move)
    edits: dict[str, list[Edit]] = {}
    created = {}
    cautions = list(_unread_manifests(move))
    vouched: dict[str, set[str]] = {}
    for language in filter(is_installed, filter(move.files_in, REWRITERS)):
        for change in REWRITERS[language](move):
            if isinstance(change, NewFile):
                created[change.path] = change.text.encode()
            elif isinstance(change, Vouched):
                vouched.setdefault(change.path, set()).add(move.new_path(change.target))
            elif isinstance(change, Caution):
                cautions.append(change.words)
            else:
                edits.setdefault(change.path, []).append(change)
    edited = {}
    for path in sorted(edits):
        data = edited_bytes(move, path, edits[path])
        if data != move.tree.read(path):
            edited[path] = data
    written = {move.new_path(path): data for path, data in edited.items()}
    tree = OverlayTree(move.unedited.tree, written | created)
    prove(move, move.scanner_of(tree), vouched)
    # Java's rewriter and Kotlin's give the same caution about a package that they share.
    return MovedCode(edited, created, tree, list(dict.fromkeys(cautions)))


def _unread_manifests(move: Move) -> Iterator[str]:
    """An import that only such a file explains leads nowhere, so the proof cannot follow it."""
    for language in filter(is_installed, REWRITERS):
        files = move.files_in(language)
        if not any(map(move.moves, files)):
            continue
        for path, line, _ in move.before.scan(files).unreadable:
            if not move.language_of(path):
                place = f"{move.new_path(path)}:{line}"
                yield f"{place} cannot be read, so names that rest on it may not have followed"
