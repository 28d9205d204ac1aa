"""The name by which an import reaches its file after a move, in the style that it had."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from archline.canonical.base.cached import cached_property
from archline.canonical.base.wording import quote
from archline.checker.files.paths import beside
from archline.checker.languages.api import Target
from archline.checker.languages.typescript.forms import CONTEXT, Written
from archline.checker.languages.typescript.globs import split_glob
from archline.checker.languages.typescript.names import (
    can_only_be_alias,
    has_scheme,
    is_relative,
    split_name,
    without_bundler_syntax,
)
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.shared.relative_paths import (
    folders_of,
    followed,
    is_inside,
    spelled_like,
)
from archline.checker.refactor.moving.rewriters.typescript.endings import (
    place_named,
    split_suffix,
)
from archline.checker.refactor.moving.rewriters.typescript.layout import Layout
from archline.checker.refactor.moving.rewriters.typescript.prefixes import (
    Prefix,
    declared_prefixes,
    exported_prefixes,
    prefixes_in,
)
from archline.checker.refactor.moving.rewriters.typescript.suffixes import Suffixes

# A framework writes these beside each route, wherever the route is.
_ROUTE_TYPES = re.compile(r"(?:^|/)(?:\$types|\+types)\b")


class Spellings:
    """Each spelling that comes to mind is tried on the resolver of the tree after the move."""

    def __init__(self, move: Move, before: Layout, after: Layout) -> None:
        self._move = move
        self._before = before
        self._after = after
        self._suffixes = Suffixes(move, before, after)

    def new_name(self, path: str, written: Written) -> str:
        targets = self._before.resolve(path, written)
        name = without_bundler_syntax(written.name)
        if isinstance(written.detail, list):
            return self._new_pattern(path, written, targets)
        if not targets or not _place_of(targets[0]):
            return written.name.replace(name, self._without_file(path, written, name), 1)

        file = _place_of(targets[0])
        # The resolver forgives a suffix that a compiler would not, so a new one is tried first.
        keeps_suffix = split_suffix(file)[1] == split_suffix(self._move.new_path(file))[1]
        first = (
            [name]
            if keeps_suffix and not self._suffixes.must_be_completed(path, written, file)
            else []
        )
        for candidate in chain(first, self._candidates(path, written, name, file), [name]):
            respelled = written._replace(name=written.name.replace(name, candidate, 1))
            if not self._leads_to(targets, path, respelled):
                continue
            is_true = not self._is_a_new_guess(path, written, respelled, file)
            if is_true and self._suits_other_tools(path, name, candidate, file):
                return respelled.name
        cause = f"no name in the style of {quote(name)} would lead to {self._move.new_path(file)}"
        raise CannotMove.at(path, written.line, cause)

    def _leads_to(self, targets: list[Target], path: str, written: Written) -> bool:
        """Whether an import of the file `path` will lead to where these targets will be."""
        wanted = {(each.kind, self._move.new_path(_place_of(each))) for each in targets}
        found = self._after.resolve(self._move.new_path(path), written)
        return wanted == {(each.kind, _place_of(each)) for each in found}

    def _is_a_new_guess(self, path: str, written: Written, respelled: Written, file: str) -> bool:
        """The resolver takes a missing `lib/a.js` to be built from `src/a.js`, or from `a.js`.

        That holds only for a file that was found so before, and that stays among those sources.
        """
        move = self._move
        new_path = move.new_path(path)
        if not move.moves(file) and respelled == written:
            return False
        if not self._after.is_guessed(new_path, respelled):
            return False
        if not self._before.is_guessed(path, written):
            return True
        package = self._before.package_of(file)
        first, is_folder, _ = file.removeprefix(package).lstrip("/").partition("/")
        sources = posixpath.join(package, first) if is_folder else package
        return not is_inside(move.new_path(file), move.new_path(sources))

    def _suits_other_tools(self, path: str, name: str, candidate: str, file: str) -> bool:
        """The resolver asks the tsconfig first, and a bundler or Node never does."""
        if is_relative(candidate):
            return True
        new_path = self._move.new_path(path)
        if candidate != name and self._after.is_from_outside(new_path, candidate):
            return False
        if file not in self._before.by_bundler(path, name):
            return True
        return self._move.new_path(file) in self._after.by_bundler(new_path, candidate)

    def _without_file(self, path: str, written: Written, name: str) -> str:
        """A path keeps its end, be that a folder, in node_modules, or yet to be written."""
        if not _is_path(written, name) or _ROUTE_TYPES.search(name):
            return name
        return followed(self._move, name, *folders_of(self._move, path))

    def _candidates(self, path: str, written: Written, name: str, file: str) -> Iterator[str]:
        move = self._move
        new_path = move.new_path(path)
        new_folder = posixpath.dirname(new_path)
        if _is_path(written, name):
            old = beside(path, name.replace("\\", "/"))
            for place in self._suffixes.places_for(path, written, old, file):
                yield spelled_like(name, new_folder, place)
                yield spelled_like(name.rstrip("/"), new_folder, place)
            return

        old_place = place_named(name, file)
        places = self._suffixes.places_for(path, written, old_place or split_suffix(file)[0], file)
        own = prefixes_in(name, old_place or "")
        package = self._before.package_named(path, name)
        if package:
            own = [prefix for prefix in own if prefix.name.startswith(f"{package}/")]
        for place in places:
            yield from _names_for(place, own)
        # The alias may have supplied a suffix that another name must spell out.
        if self._suffixes.needs_suffixes(path, written) and old_place != file:
            places = self._suffixes.full_places(path, written, file)
        for prefix in self._other_prefixes(new_path, name, move.new_path(file)):
            yield from filter(None, map(prefix.name_for, places))
        # A relative path into another package is no stand-in for that package's name.
        package_of = self._after.package_of
        if not package or package_of(new_path) == package_of(move.new_path(file)):
            for place in places:
                yield spelled_like(".", new_folder, place)

    def _other_prefixes(self, importer: str, name: str, file: str) -> list[Prefix]:
        """The aliases that the project declares or uses, the closest to their files first."""
        prefixes = list(declared_prefixes(self._after, importer))
        if self._may_name_its_package(importer, name, file):
            prefixes += exported_prefixes(self._after, file)
        prefixes += self._prefixes_in_use
        return sorted(prefixes, key=lambda prefix: -len(prefix.place.partition("*")[0]))

    def _may_name_its_package(self, importer: str, name: str, file: str) -> bool:
        """Only an import of a part of one package may come to name a part of another."""
        package, subpath = split_name(name)
        folder = posixpath.dirname(importer)
        root = self._after.package_of(file)
        if subpath == "." or self._after.workspaces.folder_of(package, folder) is None:
            return False
        new_package = self._after.files.name_of_package(root)
        if root == self._after.package_of(importer):
            return False
        return new_package == package or self._after.workspaces.is_installed(new_package, folder)

    @cached_property
    def _prefixes_in_use(self) -> list[Prefix]:
        """They show the aliases of bundlers and frameworks, however those are declared."""
        prefixes: dict[Prefix, None] = {}
        for path in self._move.files_in("typescript"):
            for written in self._move.before.parsed(path).imports:
                if can_only_be_alias(written.name) and not isinstance(written.detail, list):
                    for target in self._before.resolve(path, written):
                        place = place_named(written.name, _place_of(target)) or ""
                        prefixes.update(dict.fromkeys(prefixes_in(written.name, place)[:1]))
        return list(prefixes)

    def _new_pattern(self, path: str, written: Written, targets: list[Target]) -> str:
        """For a glob or a context. The proof refuses one that would select other files."""
        if self._leads_to(targets, path, written):
            return written.name
        start, rest = split_glob(written.name)
        if written.detail[0] == CONTEXT:
            start, rest = written.name, ""
        if is_relative(start):
            return followed(self._move, start, *folders_of(self._move, path)) + rest
        for target in targets[:1]:
            folder = place_named(start, _place_of(target)) or ""
            for name in _names_for(self._move.new_path(folder), prefixes_in(start, folder)):
                return posixpath.join(name, rest).rstrip("/")
        return written.name


def _names_for(place: str, prefixes: Iterable[Prefix]) -> Iterator[str]:
    for prefix in prefixes:
        name = prefix.name_for(place)
        if name:
            yield name


def _is_path(written: Written, name: str) -> bool:
    """Whether a name starts from the importer's folder."""
    if written.detail in ("reference", "url"):
        return not (name.startswith("/") or has_scheme(name) or can_only_be_alias(name))
    return written.detail != "elsewhere" and is_relative(name.replace("\\", "/"))


def _place_of(target: Target) -> str:
    """The path at which a target is, or should be. It is empty for one from outside."""
    if target.kind == "file":
        return target.name
    return target.expected_at
