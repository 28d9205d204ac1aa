"""Moves after which every import would still lead to its file, and yet the code would not build."""

import posixpath

from archline.canonical.base.wording import quote
from archline.checker.files.paths import beside
from archline.checker.languages.typescript.files import DECLARATION_ENDINGS
from archline.checker.languages.typescript.names import split_name
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of, is_inside
from archline.checker.refactor.moving.rewriters.typescript.layout import Layout

_TYPED_SUFFIXES = (".ts", ".tsx", ".mts", ".cts")


def refuse_hazards(move: Move, before: Layout, after: Layout) -> None:
    for path in filter(move.moves, move.files_in("typescript")):
        _keep_twins_together(move, path)
        if path.endswith(_TYPED_SUFFIXES):
            _keep_in_the_build(move, before, after, path)
        if move.new_path(before.package_of(path)) != after.package_of(move.new_path(path)):
            _keep_dependencies(move, before, after, path)
            _keep_module_system(move, before, after, path)
    for path in move.files_in("typescript"):
        _keep_below_root(move, before, after, path)


def _keep_twins_together(move: Move, path: str) -> None:
    """These are found by the name of the file itself, so no import can say where they are."""
    if move.is_of_folder:
        return
    for twin in move.before.companions(path):
        cause = f"{twin} must stay beside it under the same name; move their folder"
        raise CannotMove.at(path, 1, cause)
    mock = beside(path, f"__mocks__/{posixpath.basename(path)}")
    if move.tree.has(mock):
        raise CannotMove.at(path, 1, f"its mock {mock} would no longer be found; move that first")


def _keep_in_the_build(move: Move, before: Layout, after: Layout, path: str) -> None:
    new_path = move.new_path(path)
    old = before.tsconfigs.governing(path)
    new = after.tsconfigs.governing(new_path)
    if not old.includes(path):
        return
    must_be_listed = path.endswith(DECLARATION_ENDINGS) or old.value("composite") is True
    if must_be_listed and not new.includes(new_path):
        raise CannotMove.at(path, 1, f"no tsconfig would include {new_path}")


def _keep_below_root(move: Move, before: Layout, after: Layout, path: str) -> None:
    """The compiler takes no source from outside `rootDir`."""
    new_path = move.new_path(path)
    old = before.tsconfigs.governing(path)
    new = after.tsconfigs.governing(new_path)
    if not path.endswith(_TYPED_SUFFIXES) or not new.places("rootDir"):
        return
    if not new.includes(new_path):
        return
    [root, *_] = new.places("rootDir")
    [old_root, *_] = old.places("rootDir") or [before.package_of(path)]
    for found in move.before.imports_of(path):
        file = found.target
        if found.kind != "file" or file.endswith(DECLARATION_ENDINGS):
            continue
        if not file.endswith(_TYPED_SUFFIXES) or not is_inside(file, old_root):
            continue
        if not is_inside(move.new_path(file), root):
            cause = f"{move.new_path(file)} would lie outside its `rootDir`, {root}"
            raise CannotMove.at(path, found.line, cause)


def _keep_dependencies(move: Move, before: Layout, after: Layout, path: str) -> None:
    folder, new_folder = folders_of(move, path)
    for written in move.before.parsed(path).imports:
        package, _ = split_name(written.name)
        if not before.workspaces.is_installed(package, folder):
            continue
        root = after.package_of(move.new_path(path))
        is_its_own = after.files.name_of_package(root) == package
        if not is_its_own and not after.workspaces.is_installed(package, new_folder):
            manifest = posixpath.join(root, "package.json")
            cause = f"it imports {quote(package)}; add that to {manifest} first"
            raise CannotMove.at(path, written.line, cause)


def _keep_module_system(move: Move, before: Layout, after: Layout, path: str) -> None:
    """Node goes by the package's `type` to tell what a `.js` file is."""
    was = before.files.package_json(before.package_of(path)).get("type")
    will_be = after.files.package_json(after.package_of(move.new_path(path))).get("type")
    if was == "module" or will_be != "module" or not move.new_path(path).endswith(".js"):
        return
    has_require = any(each.detail == "require" for each in move.before.parsed(path).imports)
    if has_require or "module.exports" in move.text(path):
        cause = "it is CommonJS, and its new package is of the type `module`; name it `.cjs`"
        raise CannotMove.at(path, 1, cause)
