"""The files of a move, and places in them."""

from archline.checker.refactor.moving.move import CannotMove, Move


def plain_files(move: Move) -> list[str]:
    """The files that can be edited: no link, no submodule, and nothing installed by npm."""
    others = {*move.tree.links(), *move.tree.submodules()}
    paths = [path for path in move.tree.paths if path not in others]
    return [path for path in paths if "/node_modules/" not in f"/{path}"]


def refusal_at(move: Move, path: str, offset: int, cause: str) -> CannotMove:
    """A refusal that cites the line of a place in `Move.text(path)`."""
    return CannotMove.at(path, move.text(path).count("\n", 0, offset) + 1, cause)
