"""Moves after which every import would still lead to its file, and yet the code would not build."""

import posixpath

from archline.canonical.base.wording import quote
from archline.checker.files.paths import beside, joined
from archline.checker.languages.typescript.files import DECLARATION_ENDINGS
from archline.checker.languages.typescript.members import PNPM_WORKSPACE, WORKSPACE_MANIFESTS
from archline.checker.languages.typescript.names import split_name
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of, is_inside
from archline.checker.refactor.moving.rewriters.typescript.layout import TYPED_SUFFIXES, Layout

_MEMBER_LISTS = {
    PNPM_WORKSPACE: "packages",
    "package.json": "workspaces",
    "deno.json": "workspace",
    "deno.jsonc": "workspace",
}


def refuse_hazards(move: Move, before: Layout, after: Layout) -> None:
    _keep_members(move, before, after)
    for path in filter(move.moves, move.files_in("typescript")):
        _keep_twins_together(move, path)
        _require_jsx(move, after, path)
        if path.endswith(TYPED_SUFFIXES):
            _keep_in_the_build(move, before, after, path)
        if move.new_path(before.package_of(path)) != after.package_of(move.new_path(path)):
            _keep_dependencies(move, before, after, path)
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
    if not before.is_compiled(path):
        return
    must_be_listed = path.endswith(DECLARATION_ENDINGS) or old.value("composite") is True
    if must_be_listed and not after.is_compiled(new_path):
        raise CannotMove.at(path, 1, f"no tsconfig would include {new_path}")


def _require_jsx(move: Move, after: Layout, path: str) -> None:
    """A config that extends another may have the option from outside the repository."""
    new_path = move.new_path(path)
    if path.endswith(".tsx") or not new_path.endswith(".tsx") or not after.is_compiled(new_path):
        return
    config = after.tsconfigs.governing(new_path)
    if config.value("jsx") is None and "extends" not in after.files.manifest(config.path):
        raise CannotMove.at(path, 1, f"as {new_path}, it needs the option `jsx` in {config.path}")


def _keep_below_root(move: Move, before: Layout, after: Layout, path: str) -> None:
    """The compiler takes no source from outside `rootDir`."""
    new_path = move.new_path(path)
    old = before.tsconfigs.governing(path)
    new = after.tsconfigs.governing(new_path)
    if not path.endswith(TYPED_SUFFIXES) or not new.places("rootDir"):
        return
    if not new.includes(new_path):
        return
    [root, *_] = new.places("rootDir")
    [old_root, *_] = old.places("rootDir") or [before.package_of(path)]
    for found in move.before.imports_of(path):
        file = found.target
        if found.kind != "file" or file.endswith(DECLARATION_ENDINGS):
            continue
        if not file.endswith(TYPED_SUFFIXES) or not is_inside(file, old_root):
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


def _keep_members(move: Move, before: Layout, after: Layout) -> None:
    """A package that no pattern of its workspace takes in is neither installed nor linked."""
    for folder in filter(move.moves, before.files.package_folders):
        new_folder = move.new_path(folder)
        for manifest in before.files.above(posixpath.dirname(folder), *WORKSPACE_MANIFESTS):
            root, new_root = folders_of(move, manifest)
            if not before.workspaces.members(root).has(folder):
                continue
            if not after.workspaces.members(new_root).has(new_folder):
                raise _outside_workspace(before, root, new_folder)


def _outside_workspace(before: Layout, root: str, folder: str) -> CannotMove:
    cause = f"{folder} would lie outside the workspace"
    for name, key in _MEMBER_LISTS.items():
        manifest = joined(root, name)
        if manifest in before.files.paths and key in before.files.text(manifest):
            return CannotMove(f"{cause}; add it to `{key}` in {manifest} first")
    return CannotMove(f"{cause}; add it to `packages` in {joined(root, 'lerna.json')} first")
