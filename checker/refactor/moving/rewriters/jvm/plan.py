"""The package of each file before and after a move, and the files that a name means."""

from functools import cache
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.jvm.index import Index
from archline.checker.languages.jvm.kinds import ALIAS, FUNCTION, PROPERTY
from archline.checker.languages.jvm.sight import Sight
from archline.checker.languages.support.names.declared_names import TYPE, Declaration
from archline.checker.languages.support.names.dotted_names import last_word, qualified
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.jvm.roots import Roots
from archline.checker.refactor.moving.rewriters.jvm.source import Source
from archline.checker.refactor.moving.rewriters.shared.libraries import files_used_by


class Owner(NamedTuple):
    """A file, with something that it declares at the top level."""

    path: str
    declaration: Declaration

    @property
    def word(self) -> str:
        return last_word(self.declaration.name)

    @property
    def is_type(self) -> bool:
        return self.declaration.kind in (TYPE, ALIAS)


class Plan:
    """Each file is known by its path before the move."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.before = Index(move.before.codebase_of("java"))
        self.after = Index(move.unedited.codebase_of("java"))
        self._sight_before = Sight(self.before)
        self._sight_after = Sight(self.after)
        self.source = cache(self._read_source)
        self.used_by = cache(self._find_used_by)
        self._parts_of = cache(self._split_package)
        self.packages: dict[str, str] = {}
        for path in [*move.files_in("java"), *move.files_in("kotlin"), *move.files_in("scala")]:
            for declaration in move.before.parsed(path).declarations[:1]:
                self.packages[path] = declaration.name
        self.changed = self._find_changed()  # the new package of each file that gets one

    def new_package(self, path: str) -> str:
        return self.changed.get(path, self.packages.get(path, ""))

    def new_name(self, owner: Owner) -> str:
        return qualified(self.new_package(owner.path), owner.word)

    def are_parted(self, path: str, other: str) -> bool:
        """Whether two files have one package, and will have two."""
        were_together = self.packages.get(path) == self.packages.get(other)
        return were_together and self.new_package(path) != self.new_package(other)

    def successors(self, user: str, package: str) -> set[str]:
        """The new packages of those files of a package that a file sees.

        A `package-info.java` counts only if it sees nothing else.
        """
        for part in self._parts_of(package):
            found = set()
            for new_package, files in part.items():
                if any(self.sees(user, path) for path in files):
                    found.add(new_package)
            if found:
                return found
        return set()

    def _split_package(self, package: str) -> list[dict[str, list[str]]]:
        """Its code and then its descriptions, each by their new package."""
        code: dict[str, list[str]] = {}
        descriptions: dict[str, list[str]] = {}
        for path in self.files_by_package.get(package, ()):
            part = descriptions if path.endswith("package-info.java") else code
            part.setdefault(self.new_package(path), []).append(path)
        return [code, descriptions]

    @cached_property
    def touched_packages(self) -> set[str]:
        """Those that lose or gain a file."""
        return {self.packages[path] for path in self.changed} | set(self.changed.values())

    @cached_property
    def files_by_package(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for path, package in self.packages.items():
            files.setdefault(package, []).append(path)
        return files

    @cached_property
    def owners(self) -> dict[str, list[Owner]]:
        """By full name."""
        owners: dict[str, list[Owner]] = {}
        for kind in (TYPE, ALIAS, FUNCTION, PROPERTY):
            for path, declaration in self.before.declared.of_kind(kind):
                owners.setdefault(declaration.name, []).append(Owner(path, declaration))
        return owners

    @cached_property
    def new_owners(self) -> dict[str, list[Owner]]:
        """By the full name after the move."""
        owners: dict[str, list[Owner]] = {}
        for namesakes in self.owners.values():
            for owner in namesakes:
                owners.setdefault(self.new_name(owner), []).append(owner)
        return owners

    def meant(self, user: str, name: str) -> list[Owner]:
        """What a full name means to a file. Java can name only types."""
        owners = [each for each in self.owners.get(name, ()) if self.sees(user, each.path)]
        return [each for each in owners if each.is_type or not user.endswith(".java")]

    def meant_after(self, user: str, name: str) -> list[Owner]:
        owners = [each for each in self.new_owners.get(name, ()) if self.will_see(user, each.path)]
        return [each for each in owners if each.is_type or not user.endswith(".java")]

    def sees(self, user: str, path: str) -> bool:
        """A link shows it too, as a build script may add what no reader can find."""
        return self.is_built_with(user, path) or path in self.used_by(user)

    def will_see(self, user: str, path: str) -> bool:
        return self.will_be_built_with(user, path) or path in self.used_by(user)

    def is_built_with(self, user: str, path: str) -> bool:
        return bool(self._sight_before.closest(user, "", [path], or_stranger=False))

    def will_be_built_with(self, user: str, path: str) -> bool:
        files = [self.move.new_path(path)]
        new_user = self.move.new_path(user)
        return bool(self._sight_after.closest(new_user, "", files, or_stranger=False))

    def _find_changed(self) -> dict[str, str]:
        roots = Roots(self.move, self.packages)
        changed = {}
        for path in filter(self.move.moves, self.packages):
            if not path.endswith((".java", ".kt")) or path.endswith("module-info.java"):
                continue
            package = roots.new_package(path)
            if package == self.packages[path]:
                continue
            fault = self.move.before.parsed(path).fault
            if fault:
                raise CannotMove.at(path, fault.line, f"it cannot be read in full: {fault.cause}")
            changed[path] = package
        return changed

    def _read_source(self, path: str) -> Source:
        return Source(path, self.move.text(path))

    def _find_used_by(self, path: str) -> dict[str, int]:
        return files_used_by(self.move, path)
