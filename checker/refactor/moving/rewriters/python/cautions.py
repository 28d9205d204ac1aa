"""What a move of Python may change at run time, though every import leads where it did."""

from collections.abc import Iterator
from posixpath import dirname

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.scanner import Scanner
from archline.checker.refactor.moving.move import Caution, Move
from archline.checker.refactor.moving.rewriters.python.modules import Modules


def cautions(modules: Modules) -> Iterator[Caution]:
    move = modules.move
    if dirname(move.source) != dirname(move.destination):
        yield from _uses_of_own_path(move)
    yield from _new_cycles(move)
    for path in filter(modules.may_change, move.files_in("python")):
        yield from _no_longer_beside(path, modules)


def _no_longer_beside(path: str, modules: Modules) -> Iterator[Caution]:
    """Python finds the modules beside a script, or a test, with no setting at all."""
    move = modules.move
    new_path = move.new_path(path)
    if modules.before.packages_around(path):
        return
    own_root = dirname([new_path, *modules.after.packages_around(new_path)][-1])
    for written in move.before.parsed(path).imports:
        if modules.before.root_of(path, written.name) != dirname(path):
            continue
        name = modules.respelled(path, written.name)
        root = modules.after.root_of(new_path, name)
        if root is not None and root != own_root:
            folder = root or "the root"
            yield Caution(f"{new_path} finds {name} only if {folder} is on Python's path")
            return


def _uses_of_own_path(move: Move) -> Iterator[Caution]:
    for path in filter(move.moves, move.files_in("python")):
        if "__file__" in move.text(path):
            yield Caution(f"{move.new_path(path)} uses `__file__`, which now is another path")


def _new_cycles(move: Move) -> Iterator[Caution]:
    """Importing a module runs each `__init__.py` on the way, and one may import the importer."""
    for folder in folders_above(move.destination):
        package = joined(folder, "__init__.py")
        if not move.tree.has(package) or folder in folders_above(move.source):
            continue
        for path in _run_by(package, move.before):
            is_outside = not move.moves(path) and folder not in folders_above(path)
            if is_outside and any(map(move.moves, _imported_at_once(path, move.before))):
                cycle = f"{path} now runs {package}, whose imports lead back to it"
                yield Caution(f"{cycle}; that may fail as a circular import")
                break


def _run_by(start: str, scanner: Scanner) -> list[str]:
    """The files that importing one runs, with the packages on their way but for its own."""
    around = set(scanner.companions(start))
    files = [start]
    seen = {start}
    for path in files:  # which grows on the way
        on_the_way = sorted(set(scanner.companions(path)) - around)
        for file in [*_imported_at_once(path, scanner), *on_the_way]:
            if file not in seen and file.endswith(".py"):
                seen.add(file)
                files.append(file)
    return files


def _imported_at_once(path: str, scanner: Scanner) -> Iterator[str]:
    for found in scanner.imports_of(path):
        if found.kind == "file" and not found.type_only and not scanner.is_deferred(found):
            yield found.target
