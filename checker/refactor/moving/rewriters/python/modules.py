"""What Python's modules are called before and after a move. `lookup` says what a place is."""

import ast
import re
from keyword import iskeyword
from posixpath import basename, commonpath, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.overlay import OverlayTree
from archline.checker.files.paths import folders_above, joined, starting_with
from archline.checker.matrix.on_files.file_names import module_of
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.python.lookup import Lookup


class Modules:
    def __init__(self, move: Move) -> None:
        self.move = move
        self.before = Lookup(move.before)
        self.source = move.source
        self.destination = move.destination
        if not move.is_of_folder:
            self.source = module_of(move.source)
            self.destination = module_of(move.destination)

    def new_place(self, place: str) -> str:
        if place == self.source:
            return self.destination
        return self.move.new_path(place)

    def may_change(self, path: str) -> bool:
        """Whether a file moves, imports what does, or may reach that as its package's attribute."""
        if self.move.moves(path):
            return True
        if path == joined(dirname(self.source), "__init__.py"):
            return basename(self.source) in self.move.text(path)
        imports = self.move.before.imports_of(path)
        own = [found.expected_at or found.target for found in imports if found.kind != "external"]
        if any(map(self.move.moves, own)):
            return True
        # A namespace package has no file for the scan to show.
        name = basename(self.source)
        for written in self.move.before.parsed(path).imports:
            is_named = name in written.name.split(".") or name in written.detail
            if is_named and self.move.is_of_folder:
                return True
        if not own:
            return False
        text = self.move.text(path)
        return bool(self._attribute.search(text)) or ("import *" in text and name in text)

    @cached_property
    def _attribute(self) -> re.Pattern[str]:
        return re.compile(rf"\.{re.escape(basename(self.source))}\b")

    def place_of(self, importer: str, name: str) -> str | None:
        """Where an absolute or relative name leads before the move, if to the repository."""
        return self.before.place_of(importer, name)

    def respelled(self, importer: str, name: str) -> str:
        """What an importer must write for the same module afterwards, in the same style."""
        place = self.place_of(importer, name)
        if place is None:
            return name
        if self.new_place(place) == place and not self.move.moves(importer):
            return name
        return self.name_for(importer, self.new_place(place), like=name)

    def name_for(self, importer: str, new_place: str, *, like: str) -> str:
        """A name that leads to a place after the move. `like` is what the importer wrote before."""
        new_importer = self.move.new_path(importer)
        if self.after.place_of(new_importer, like) == new_place:
            return like
        if like.startswith("."):
            relative = self._relative_name(new_importer, new_place)
            if relative:
                return relative
        finder = self.after.finder_for(new_importer)
        old_root = self.before.root_of(importer, like)
        spellings = [finder.package_name(new_place), _words_below(old_root, new_place)]
        if old_root == dirname(importer):  # a script, which finds the modules beside it
            spellings.reverse()
        spellings.append(_words_below(self._root_of_packages(new_place), new_place))
        spellings += [_words_below(folder, new_place) for folder in folders_above(new_place)]
        for spelling in filter(_is_dotted_name, spellings):
            if finder.place_of(".".join(spelling)) == new_place:
                return ".".join(spelling)
        raise CannotMove(f"no name would lead from {new_importer} to the module {new_place}")

    def is_top_level(self, importer: str, new_place: str) -> bool:
        """Whether a module will lie in no package."""
        if self._is_package(self.move.new_path(importer), dirname(new_place)):
            return False
        name = basename(new_place)
        return self.after.place_of(self.move.new_path(importer), name) == new_place

    @cached_property
    def new_packages(self) -> list[str]:
        """An `__init__.py` for each new folder in a package, or in the place of the old package."""
        tree = self.move.tree
        old_packages = self.before.packages_around(self.source)
        markers: list[str] = []
        for folder in reversed(folders_above(self.destination)):
            if not folder or starting_with(tree.paths, f"{folder}/"):
                continue
            around = dirname(folder)
            is_inside = (
                around in self.before.packages_around(folder)
                or joined(around, "__init__.py") in markers
            )
            is_beside = bool(old_packages) and around == dirname(old_packages[-1])
            if is_inside or (is_beside and basename(folder) != "src"):
                markers.append(joined(folder, "__init__.py"))
        return markers

    @cached_property
    def after(self) -> Lookup:
        written = dict.fromkeys(self.new_packages, b"")
        return Lookup(self.move.scanner_of(OverlayTree(self.move.unedited.tree, written)))

    def _relative_name(self, importer: str, place: str) -> str | None:
        """None if no package holds both, since dots cannot lead out of the outermost one."""
        folder = dirname(importer)
        shared = commonpath([folder, place])
        if shared == place and not starting_with(self.after.tree.paths, f"{place}/"):
            shared = dirname(place)
        rest = place.removeprefix(shared).strip("/").split("/")
        if not self._is_package(importer, shared) or not (rest == [""] or _is_dotted_name(rest)):
            return None
        levels_up = folder.removeprefix(shared).count("/")
        return "." * (levels_up + 1) + ".".join(rest)

    def _is_package(self, importer: str, folder: str) -> bool:
        if self.after.finder_for(importer).package_name(folder):
            return True
        return self._root_of_packages(f"{folder}/") is not None

    def _root_of_packages(self, new_path: str) -> str | None:
        """The folder that will hold the outermost package around a path, if it lies in any."""
        regular = self.after.packages_around(new_path)
        for folder in reversed(folders_above(new_path)):
            if folder in regular or folder in self._used_as_packages:
                return dirname(folder)
        return None

    @cached_property
    def _used_as_packages(self) -> set[str]:
        return set(map(self.move.new_path, self.before.used_as_packages())) - {""}


def _words_below(root: str | None, place: str) -> list[str]:
    if root is None or root not in folders_above(place):
        return []
    return place.removeprefix(root).strip("/").split("/")


def full_name(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    """The module that an import's name would be: `..a.b` for `from ..a import b`."""
    if isinstance(statement, ast.Import):
        return alias.name
    return member_of(module_in(statement), alias.name)


def module_in(statement: ast.ImportFrom) -> str:
    return "." * statement.level + (statement.module or "")


def member_of(package: str, name: str) -> str:
    if package.endswith("."):
        return package + name
    return f"{package}.{name}"


def _is_dotted_name(words: list[str]) -> bool:
    return bool(words) and all(map(str.isidentifier, words)) and not any(map(iskeyword, words))
