"""Which suffix a name may leave out, and which it must have, by the tools that load its file."""

from archline.checker.files.paths import beside
from archline.checker.languages.typescript.files import DECLARATION_ENDINGS
from archline.checker.languages.typescript.forms import Written
from archline.checker.languages.typescript.names import (
    is_relative,
    without_bundler_syntax,
)
from archline.checker.refactor.moving.move import Move
from archline.checker.refactor.moving.rewriters.typescript.endings import (
    full_places,
    new_places,
)
from archline.checker.refactor.moving.rewriters.typescript.layout import SCRIPT_SUFFIXES, Layout
from archline.checker.refactor.moving.rewriters.typescript.module_systems import becomes_module
from archline.checker.refactor.moving.rewriters.typescript.pages import HTML_SUFFIXES


class Suffixes:
    """Each method takes an import with the file that holds it, and the `file` that it leads to."""

    def __init__(self, move: Move, before: Layout, after: Layout) -> None:
        self._move = move
        self._before = before
        self._after = after

    def places_for(self, path: str, written: Written, place: str, file: str) -> list[str]:
        """The paths that may stand for the file where `place` did, the best first."""
        new_file = self._move.new_path(file)
        if self.must_be_completed(path, written, file):
            return self.full_places(path, written, file)
        if place == file and self._names_sources(path, written):
            return [new_file]
        if self._move.moves(place) and self._move.is_of_folder:
            return [self._move.new_path(place), *new_places(place, file, new_file)]
        return new_places(place, file, new_file)

    def full_places(self, path: str, written: Written, file: str) -> list[str]:
        places = full_places(self._move.new_path(file))
        if self._names_sources(path, written) and not file.endswith(DECLARATION_ENDINGS):
            return places[::-1]
        return places

    def _names_sources(self, path: str, written: Written) -> bool:
        """Whether a name ends as its file does, and not as what is compiled from that."""
        new_path = self._move.new_path(path)
        if written.detail == "reference" or path.endswith(HTML_SUFFIXES):
            return True
        if written.detail == "url":  # a bundler follows it, unless the compiler writes the files
            return not self._after.tsconfigs.governing(new_path).places("outDir")
        return self._after.may_name_sources(new_path)

    def needs_suffixes(self, path: str, written: Written) -> bool:
        """An ES module does, unless one of a bundler's aliases shows that Node never loads it."""
        new_path = self._move.new_path(path)
        if written.detail != "import":
            return False
        if self._after.compiles_for_node(new_path) or self._after.is_for_deno(new_path):
            return True
        is_of_node = written.name.startswith("#") or bool(
            self._before.package_named(path, written.name)
        )
        return is_of_node and new_path.endswith(SCRIPT_SUFFIXES)

    def must_be_completed(self, path: str, written: Written, file: str) -> bool:
        """Whether a relative name implies its suffix, in a file that becomes an ES module."""
        if written.detail != "import" or not is_relative(written.name):
            return False
        if not becomes_module(self._move, self._before, self._after, path):
            return False
        return beside(path, without_bundler_syntax(written.name)) not in full_places(file)
