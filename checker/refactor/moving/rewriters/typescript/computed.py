"""Names of which only the start is written, as in `require("./words/" + language)`."""

import posixpath
from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.files.paths import starting_with
from archline.checker.languages.typescript.forms import Written
from archline.checker.languages.typescript.names import is_relative
from archline.checker.refactor.moving.move import CannotMove, Caution, Move
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of, followed
from archline.checker.refactor.moving.rewriters.typescript.layout import Layout
from archline.checker.refactor.moving.rewriters.typescript.prefixes import prefixes_in


class ComputedNames:
    """Each method takes such a start, with the file that holds it."""

    def __init__(self, move: Move, before: Layout, after: Layout) -> None:
        self._move = move
        self._before = before
        self._after = after

    def new_start(self, path: str, written: Written) -> str:
        """It follows its folder."""
        move = self._move
        name, rest = _split(written.name)
        if is_relative(name):
            return followed(move, name, *folders_of(move, path)) + rest
        folder = self._before.folder_named(path, name)
        if folder is None or not self._before.files.has_folder(folder):
            return written.name
        new_folder = move.new_path(folder)
        by_alias = [prefix.name_for(f"{new_folder}/") for prefix in prefixes_in(name, folder)]
        for new_name in filter(None, [name, *by_alias]):
            if self._after.folder_named(move.new_path(path), new_name) == new_folder:
                return new_name + rest
        cause = f"no name in the style of {quote(name)} would lead to {new_folder}"
        raise CannotMove.at(path, written.line, cause)

    def cautions(self, path: str, written: Written) -> Iterator[Caution]:
        """Only at run time is it known whether a file that leaves the folder was one of those."""
        move = self._move
        name, rest = _split(written.name)
        folder = self._before.folder_named(path, name)
        if folder is None:
            return
        for position in starting_with(move.tree.paths, posixpath.join(folder, rest)):
            file = move.tree.paths[position]
            expected = posixpath.join(move.new_path(folder), file.removeprefix(folder).lstrip("/"))
            if file != path and move.new_path(file) != expected:
                place = f"{move.new_path(path)}:{written.line}"
                yield Caution(f"{place} builds a name at run time, which may have led to {file}")
                return


def _split(start: str) -> tuple[str, str]:
    """The folder with its last slash, and what follows."""
    folder, slash, rest = start.rpartition("/")
    return folder + slash, rest
