"""The proof that a move leaves each file with the dependencies that it had."""

from archline.canonical.base.wording import quote
from archline.checker.languages.scanner import Import, Scanner
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters import REWRITERS


def prove(move: Move, after: Scanner) -> None:
    """Raises `CannotMove` at the first dependency that is lost, gained or changed."""
    for path in move.source_files:
        new_path = move.new_path(path)
        if not after.can_read(new_path):
            raise CannotMove(f"{new_path} would no longer be read as source code")
        fault = after.parsed(new_path).fault
        if fault and not move.before.parsed(path).fault:
            raise CannotMove.at(new_path, fault.line, f"it could not be read again: {fault.cause}")
        _compare(move, after, path)


def _compare(move: Move, after: Scanner, path: str) -> None:
    """Files of one package use one another with no import, so a companion stands in for a link."""
    new_path = move.new_path(path)
    old = {_link(found, move): found for found in move.before.imports_of(path)}
    new = {_link(found): found for found in after.imports_of(new_path)}
    for link, found in old.items():
        if link not in new and link[1] not in after.companions(new_path):
            raise CannotMove.at(path, found.line, _why_lost(move, found))
    for link, found in new.items():
        if link not in old and link[1] not in map(move.new_path, move.before.companions(path)):
            cause = f"it would come to depend on {quote(found.target)}"
            if found.kind == "unresolved":
                cause = f"its import of {quote(found.target)} would lead to no file"
            raise CannotMove.at(path, found.line, cause)


def _link(found: Import, move: Move | None = None) -> tuple[str, str, bool]:
    """What an import leads to, under the name that it has once `move` is made."""
    target = found.target
    if found.kind == "unresolved" and found.expected_at:
        target = found.expected_at
    elif found.kind != "file":
        return found.kind, target, found.type_only
    if move:
        target = move.new_path(target)
    return found.kind, target, found.type_only


def _why_lost(move: Move, found: Import) -> str:
    kind = move.before.sources.kind_of(found.source)
    if kind and kind.language not in REWRITERS:
        return f"it refers to {found.target}, and archline cannot rewrite {kind.title}"
    return f"its import of {found.target} would lead elsewhere, or nowhere"
