"""Asking a language's own reader about the files of a move."""

from archline.checker.languages.api import AnyCodebase, Codebase
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.scanner import Scanner
from archline.checker.refactor.moving.move import CannotMove, Move


def codebase_of(scanner: Scanner, language: str) -> AnyCodebase:
    """What a resolver needs, so that it can be asked about a name which is not written yet."""

    def paths_in(wanted: str) -> list[str]:
        if wanted not in LANGUAGES:
            return []
        return [path for path in scanner.paths if path.endswith(LANGUAGES[wanted].suffixes)]

    return Codebase(
        tree=scanner.links.opened,
        paths=paths_in(language),
        parsed=scanner.parsed,
        include_dirs=(),
        report_unreadable=_leave_to_the_scan,
        is_test=scanner.zones.is_test,
        is_judged=scanner.zones.is_judged,
        real_path=scanner.links.real_path,
        paths_in=paths_in,
    )


def _leave_to_the_scan(path: str, line: int, cause: str) -> None:
    """A manifest that cannot be read is a finding of the check, and no concern of a move."""


def plain_files(move: Move) -> list[str]:
    """The files that can be edited: no link, no submodule, and nothing installed by npm."""
    others = {*move.tree.links(), *move.tree.submodules()}
    paths = [path for path in move.tree.paths if path not in others]
    return [path for path in paths if "/node_modules/" not in f"/{path}"]


def refusal_at(move: Move, path: str, offset: int, cause: str) -> CannotMove:
    """A refusal that cites the line of a place in `Move.text(path)`."""
    return CannotMove.at(path, move.text(path).count("\n", 0, offset) + 1, cause)
