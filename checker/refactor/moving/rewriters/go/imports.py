"""The import paths of a Go file, and the names by which it uses those packages."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Span, WrittenImport
from archline.checker.refactor.moving.move import CannotMove, Edit, Move
from archline.checker.refactor.moving.rewriters.go.packages import Packages
from archline.checker.refactor.moving.rewriters.shared.relative_paths import (
    folders_of,
    is_dotted,
    is_inside,
    spelled_like,
)

_Import = WrittenImport[None]


class Importer:
    def __init__(self, move: Move, packages: Packages, path: str) -> None:
        self._move = move
        self._packages = packages
        self._path = path
        self._folder, self._new_folder = folders_of(move, path)
        self._imports = move.before.parsed(path).imports

    def edits(self) -> Iterator[Edit]:
        for written in self._imports:
            folder = self._packages.imported_by(self._path, written)
            name = written.name
            if folder is None:
                self._keep_required(written)
            else:
                name = self._new_import_path(written, folder)
            if name != written.name or self._folder != self._new_folder:
                self._keep_visible(written, name)
            if name != written.name:
                yield Edit(self._path, written.span, name)
            if folder is not None and self._packages.new_folder(folder) != folder:
                yield from self._qualifier_edits(written, folder)

    def _new_import_path(self, written: _Import, folder: str) -> str:
        packages = self._packages
        new_folder = packages.new_folder(folder)
        if is_dotted(written.name):
            if joined(self._new_folder, written.name) == new_folder:
                return written.name
            return spelled_like(written.name, self._new_folder, new_folder)
        home = packages.before.home_of(folder)
        new_home = packages.after.home_of(new_folder)
        if home is None or (new_folder == folder and new_home == home):
            return written.name
        if new_home is None:
            raise CannotMove.at(self._path, written.line, f"{new_folder} would be in no module")
        if new_home != self._move.new_path(home):
            return self._in_another_module(written, new_folder, new_home)
        # A `replace` may give the module another name than its own.
        module = written.name.removesuffix(folder.removeprefix(home).lstrip("/"))
        return joined(module, new_folder.removeprefix(new_home).lstrip("/"))

    def _in_another_module(self, written: _Import, new_folder: str, new_home: str) -> str:
        after = self._packages.after
        name = after.import_path(new_folder)
        targets = after.resolve(self._move.new_path(self._path), written._replace(name=name))
        if targets[0].kind != "file":
            module = quote(after.manifest(new_home).module)
            cause = f"its build does not take the module {module} from this repository"
            raise CannotMove.at(self._path, written.line, cause)
        return name

    def _keep_visible(self, written: _Import, name: str) -> None:
        """Only the code below the parent of an `internal` folder may import from it."""
        was_hidden = _is_hidden(written.name, self._packages.before.import_path(self._folder))
        importer = self._packages.after.import_path(self._new_folder)
        if _is_hidden(name, importer) and not was_hidden:
            cause = f"{quote(name)} would be internal to another part of the code"
            raise CannotMove.at(self._path, written.line, cause)

    def _keep_required(self, written: _Import) -> None:
        """A file that changes its module needs the same outside modules there."""
        home = self._packages.before.home_of(self._folder)
        new_home = self._packages.after.home_of(self._new_folder)
        if home is None or new_home is None or new_home == self._move.new_path(home):
            return
        for module in folders_above(f"{written.name}/"):
            if module in self._packages.before.manifest(home).requires:
                if module in self._packages.after.manifest(new_home).requires:
                    return
                cause = f"it imports {quote(module)}; require that in {joined(new_home, 'go.mod')}"
                raise CannotMove.at(self._path, written.line, cause)

    def _qualifier_edits(self, written: _Import, folder: str) -> Iterator[Edit]:
        """Where the new name could clash with another, the import keeps the old as an alias."""
        name = self._packages.name_of(folder)
        new_name = self._packages.new_name_of(folder)
        source = self._packages.source(self._path)
        if new_name == name or source.alias_of(written):
            return
        mentions = source.mentions.get(name, [])
        # A variable that hides the package must be declared, and is no qualifier there.
        if all(each.is_qualifier for each in mentions) and not self._is_taken(new_name):
            for mention in mentions:
                yield Edit(self._path, mention.span, new_name)
        else:
            opening_quote = written.span.start - 1
            space = " " if source.masked.endswith("import", 0, opening_quote) else ""
            yield Edit(self._path, Span(opening_quote, opening_quote), f"{space}{name} ")

    def _is_taken(self, name: str) -> bool:
        """An import that is in use is among the file's own mentions."""
        if name in self._packages.source(self._path).mentions:
            return True
        return name in self._packages.declared_in(self._folder)


def _is_hidden(name: str, importer: str) -> bool:
    parent, is_internal, _ = f"/{name}/".rpartition("/internal/")
    return bool(is_internal) and not is_inside(f"/{importer}", parent)
