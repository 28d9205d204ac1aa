"""A Go file that changes its package. Only one that stands alone can do so safely."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.refactor.moving.move import CannotMove, Edit, Move, Vouched
from archline.checker.refactor.moving.rewriters.go.packages import Packages, name_for
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of

_ADVICE = "move the whole package instead"


class Stray:
    def __init__(self, move: Move, packages: Packages, path: str) -> None:
        self._move = move
        self._packages = packages
        self._path = path
        self._source = packages.source(path)
        self._folder, self._new_folder = folders_of(move, path)

    def changes(self) -> Iterator[Edit | Vouched]:
        if "never built" in self._move.before.parsed(self._path).declarations:
            return  # it is run by itself, and is part of neither package
        name = self._new_package()
        self._part_from_old_package()
        self._part_from_importers()
        self._join_new_package(name)
        self._avoid_a_cycle()
        yield Edit(self._path, self._source.package_span, name)
        for importer in self._move.files_in("go"):  # each links to all the files of a package
            yield Vouched(importer, self._path)

    def _new_package(self) -> str:
        name = self._packages.name_of(self._new_folder)
        if not name and "main" in self._source.declared:
            name = self._source.package
        name = name or name_for(self._new_folder) or self._packages.name_of(self._folder)
        if self._source.package.endswith("_test"):
            return f"{name}_test"
        return name

    def _part_from_old_package(self) -> None:
        aliases = map(self._source.alias_of, self._move.before.parsed(self._path).imports)
        if "_" in aliases and not self._path.endswith("_test.go"):
            raise self._refusal(self._path, "_", "its package would lose an import's side effects")
        if "init" in self._source.declared:
            raise self._refusal(self._path, "init", "`init` would run at another time")
        siblings = self._files_of(self._folder, self._source.package)
        for sibling in siblings:
            self._refuse_use(self._path, sibling)
            self._refuse_use(sibling, self._path)
        for helper in self._files_of(self._folder, self._source.package.removesuffix("_test")):
            names = self._packages.source(helper).declared & self._source.selected
            if helper.endswith("_test.go") and names and helper not in siblings:
                cause = f"it uses {quote(min(names))} of {helper}, which only tests there can see"
                raise CannotMove.at(self._path, 1, cause)
        if siblings and "main" in self._source.declared:
            raise self._refusal(self._path, "main", "its package would lose `main`")

    def _refuse_use(self, user: str, owner: str) -> None:
        declared = self._packages.source(owner).declared - {"init", "main"}
        for name in sorted(declared & self._packages.source(user).mentions.keys()):
            cause = f"it uses {quote(name)} of {owner}, which would be in another package"
            raise self._refusal(user, name, f"{cause}; {_ADVICE}")

    def _part_from_importers(self) -> None:
        staying = self._files_of(self._folder, self._packages.name_of(self._folder))
        is_emptied = all(path.endswith("_test.go") for path in staying)
        for path in self._move.files_in("go"):
            for written in self._move.before.parsed(path).imports:
                if self._packages.imported_by(path, written) != self._folder:
                    continue
                if is_emptied and not self._path.endswith("_test.go"):
                    cause = f"the package that it imports would have no file left; {_ADVICE}"
                    raise CannotMove.at(path, written.line, cause)
                source = self._packages.source(path)
                used = source.selected
                if source.alias_of(written) == ".":
                    used = set(source.mentions)
                for name in sorted(self._source.declared & used):
                    if name[0].isupper():
                        cause = f"it may use {quote(name)} of {self._path}; {_ADVICE}"
                        raise CannotMove.at(path, written.line, cause)

    def _join_new_package(self, package: str) -> None:
        """A new name may clash with a declaration, or hide a built-in or an import."""
        for neighbour in self._files_of(self._new_folder, package):
            other = self._packages.source(neighbour)
            clashes = self._source.declared & other.mentions.keys()
            clashes |= other.declared & self._source.mentions.keys()
            for name in sorted(clashes):
                raise self._refusal(self._path, name, f"{neighbour} has {quote(name)} too")

    def _avoid_a_cycle(self) -> None:
        if self._source.package.endswith("_test"):
            return
        for written in self._move.before.parsed(self._path).imports:
            start = self._packages.imported_by(self._path, written)
            if start is not None and self._new_folder in self._reached_from(start):
                cause = f"its import of {quote(written.name)} would close a cycle"
                raise CannotMove.at(self._path, written.line, cause)

    def _reached_from(self, start: str) -> set[str]:
        """Tests count too, as a package's own tests may not import what imports it."""
        reached = {start}
        pending = [start]
        while pending:
            for path in self._packages.files.get(pending.pop(), ()):
                for written in self._move.before.parsed(path).imports:
                    folder = self._packages.imported_by(path, written)
                    if folder is not None and folder not in reached:
                        reached.add(folder)
                        pending.append(folder)
        return reached

    def _files_of(self, folder: str, package: str) -> list[str]:
        """The others in a folder with that package clause."""
        files = [path for path in self._packages.files.get(folder, ()) if path != self._path]
        return [path for path in files if self._packages.source(path).package == package]

    def _refusal(self, path: str, name: str, cause: str) -> CannotMove:
        [first, *_] = self._packages.source(path).mentions[name]
        return refusal_at(self._move, path, first.span.start, cause)
