"""The proof that a move leaves each file with the dependencies that it had."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

from archline.canonical.base.wording import quote
from archline.checker.files.paths import beside
from archline.checker.languages.resolution import Import
from archline.checker.languages.scanner import Scanner
from archline.checker.matrix.on_files.file_names import is_package_marker
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters import REWRITERS


class _Link(NamedTuple):
    kind: str
    target: str
    type_only: bool


def prove(move: Move, after: Scanner, vouched: Mapping[str, Set[str]]) -> None:
    """Raises `CannotMove` at the first dependency that is lost, gained or changed.

    `vouched` has the new paths of the targets that may differ, by the importer's old path.
    """
    for path in move.source_files:
        new_path = move.new_path(path)
        fault = after.parsed(new_path).fault
        if fault and not move.before.parsed(path).fault:
            raise CannotMove.at(new_path, fault.line, f"it could not be read again: {fault.cause}")
        _compare(move, after, path, vouched.get(path, set()))


def _compare(move: Move, after: Scanner, path: str, vouched: Set[str]) -> None:
    """Files of one package use one another with no import, so a companion stands in for a link."""
    new_path = move.new_path(path)
    old = {_link(found, move): found for found in move.before.imports_of(path)}
    new = {_link(found): found for found in after.imports_of(new_path)}
    if old.keys() == new.keys():
        return
    still_used = {*vouched, *after.companions(new_path), *_through_packages(new, after)}
    for link, found in old.items():
        if link not in new and link.target not in still_used:
            raise CannotMove.at(path, found.line, _why_lost(move, found))
    used_before = {*move.before.companions(path), *_packages_on_the_way(old.values(), move.before)}
    used_before = {*vouched, *map(move.new_path, used_before)}
    for link, found in new.items():
        if link not in old and link.target not in used_before:
            cause = f"it would come to depend on {found.target}"
            if found.kind == "unresolved":
                cause = f"its import of {quote(found.target)} would lead to no file"
            raise CannotMove.at(path, found.line, cause)


def _packages_on_the_way(imports: Iterable[Import], scanner: Scanner) -> Iterator[str]:
    """Python runs the `__init__.py` of each package around a module that it imports."""
    for found in imports:
        if found.kind == "file" and found.target.endswith(".py"):
            yield from filter(is_package_marker, scanner.companions(found.target))


def _through_packages(links: Iterable[_Link], scanner: Scanner) -> Iterator[str]:
    """`from shop import cart` may mean what `shop/__init__.py` takes from the module `cart`."""
    for link in links:
        if link.kind == "file" and link.target.endswith("__init__.py"):
            yield from (found.target for found in scanner.imports_of(link.target))


def _link(found: Import, move: Move | None = None) -> _Link:
    """What an import leads to, under the name that it has once `move` is made."""
    target = found.target
    if found.kind == "unresolved" and found.expected_at:
        target = found.expected_at
    elif found.kind != "file" and target.startswith("../"):  # it leaves the repository
        return _Link(found.kind, beside(found.source, target), found.type_only)
    elif found.kind != "file":
        return _Link(found.kind, target, found.type_only)
    if move:
        target = move.new_path(target)
    return _Link(found.kind, target, found.type_only)


def _why_lost(move: Move, found: Import) -> str:
    kind = move.before.sources.kind_of(found.source)
    if kind and kind.language not in REWRITERS:
        return f"it refers to {found.target}, and archline cannot rewrite {kind.title}"
    return f"its import of {found.target} would lead elsewhere, or nowhere"
