"""What Python's modules are called before and after a move.

A module's *place* is its path less the suffix, and a package's is its folder.
"""

import ast
import keyword
import re
from functools import cache
from posixpath import basename, commonpath, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.overlay import OverlayTree
from archline.checker.files.paths import folders_above, joined, starting_with
from archline.checker.languages.python.resolver import Resolver
from archline.checker.languages.scanner import Scanner
from archline.checker.matrix.on_files.file_names import module_of
from archline.checker.refactor.moving.move import CannotMove, Move


class _Lookup:
    """Where names lead in one tree."""

    def __init__(self, scanner: Scanner) -> None:
        self.tree = scanner.tree
        self.finder_for = cache(Resolver(scanner.codebase_of("python")).finder_for)

    def place_of(self, importer: str, name: str) -> str | None:
        rest = name.lstrip(".")
        if rest == name:
            return self.finder_for(importer).place_of(name)
        levels_up = len(name) - len(rest) - 1
        return joined(dirname(importer), "../" * levels_up + rest.replace(".", "/"))


class Modules:
    def __init__(self, move: Move) -> None:
        self.move = move
        self._before = _Lookup(move.before)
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
        return bool(own) and bool(self._attribute.search(self.move.text(path)))

    @cached_property
    def _attribute(self) -> re.Pattern[str]:
        return re.compile(rf"\.{re.escape(basename(self.source))}\b")

    def place_of(self, importer: str, name: str) -> str | None:
        """Where an absolute or relative name leads before the move, if to the repository."""
        return self._before.place_of(importer, name)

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
        if self._after.place_of(new_importer, like) == new_place:
            return like
        if like.startswith("."):
            relative = self._relative_name(new_importer, new_place)
            if relative:
                return relative
        finder = self._after.finder_for(new_importer)
        words = new_place.split("/")
        spellings = [finder.package_name(new_place), self._from_old_root(importer, like, new_place)]
        spellings += [words[-count:] for count in range(1, len(words) + 1)]
        for spelling in filter(_is_dotted_name, spellings):
            if finder.place_of(".".join(spelling)) == new_place:
                return ".".join(spelling)
        raise CannotMove(f"no name would lead from {new_importer} to the module {new_place}")

    def is_top_level(self, importer: str, new_place: str) -> bool:
        """Whether a module will lie in no package."""
        if self._is_package(self.move.new_path(importer), dirname(new_place)):
            return False
        name = basename(new_place)
        return self._after.place_of(self.move.new_path(importer), name) == new_place

    @cached_property
    def new_packages(self) -> list[str]:
        """An `__init__.py` for each new folder in a package, or in the place of the old package."""
        tree = self.move.tree
        old_packages = [each for each in folders_above(self.source) if _has_marker(self.move, each)]
        markers: list[str] = []
        for folder in reversed(folders_above(self.destination)):
            if not folder or starting_with(tree.paths, f"{folder}/"):
                continue
            around = dirname(folder)
            is_inside = _has_marker(self.move, around) or joined(around, "__init__.py") in markers
            is_beside = bool(old_packages) and around == dirname(old_packages[-1])
            if is_inside or (is_beside and basename(folder) != "src"):
                markers.append(joined(folder, "__init__.py"))
        return markers

    @cached_property
    def _after(self) -> _Lookup:
        written = dict.fromkeys(self.new_packages, b"")
        return _Lookup(self.move.scanner_of(OverlayTree(self.move.unedited.tree, written)))

    def _relative_name(self, importer: str, place: str) -> str | None:
        """None if no package holds both, since dots cannot lead out of the outermost one."""
        folder = dirname(importer)
        shared = commonpath([folder, place])
        if shared == place and not starting_with(self._after.tree.paths, f"{place}/"):
            shared = dirname(place)
        rest = place.removeprefix(shared).strip("/").split("/")
        if not self._is_package(importer, shared) or not (rest == [""] or _is_dotted_name(rest)):
            return None
        levels_up = folder.removeprefix(shared).count("/")
        return "." * (levels_up + 1) + ".".join(rest)

    def _is_package(self, importer: str, folder: str) -> bool:
        tree = self._after.tree
        if self._after.finder_for(importer).package_name(folder):
            return True
        around = filter(None, folders_above(f"{folder}/"))
        return any(tree.has(joined(each, "__init__.py")) for each in around)

    def _from_old_root(self, importer: str, old_name: str, new_place: str) -> list[str]:
        """The words of a place, counted from the folder at which an absolute name started."""
        old_place = self.place_of(importer, old_name) or ""
        root = old_place.removesuffix(old_name.replace(".", "/"))
        if old_name.startswith(".") or not new_place.startswith(root):
            return []
        return new_place.removeprefix(root).split("/")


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


def _has_marker(move: Move, folder: str) -> bool:
    return bool(folder) and move.tree.has(joined(folder, "__init__.py"))


def _is_dotted_name(words: list[str]) -> bool:
    return bool(words) and all(
        each.isidentifier() and not keyword.iskeyword(each) for each in words
    )
