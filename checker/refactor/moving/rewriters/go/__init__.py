"""Go: import paths follow a package's folder, and so does its name where it was the folder's."""

from collections.abc import Iterator

from archline.checker.refactor.moving.move import Edit, Move, Rewriter, Vouched
from archline.checker.refactor.moving.rewriters.go.directives import directive_edits
from archline.checker.refactor.moving.rewriters.go.file_names import refuse_new_meanings
from archline.checker.refactor.moving.rewriters.go.imports import Importer
from archline.checker.refactor.moving.rewriters.go.manifests import manifest_edits
from archline.checker.refactor.moving.rewriters.go.packages import Packages
from archline.checker.refactor.moving.rewriters.go.strays import Stray


def rewrite(move: Move) -> Iterator[Edit | Vouched]:
    packages = Packages(move)
    refuse_new_meanings(move, packages)
    yield from manifest_edits(move)
    for path in packages.strays:
        yield from Stray(move, packages, path).changes()
    for folder in packages.files:
        if packages.new_folder(folder) != folder:
            yield from _clause_edits(packages, folder)
    for path in move.files_in("go"):
        yield from Importer(move, packages, path).edits()
        yield from directive_edits(move, packages, path)


def _clause_edits(packages: Packages, folder: str) -> Iterator[Edit]:
    name = packages.name_of(folder)
    new_name = packages.new_name_of(folder)
    for path in packages.files[folder]:
        source = packages.source(path)
        if source.package in (name, f"{name}_test") and path not in packages.strays:
            yield Edit(path, source.package_span, new_name + source.package.removeprefix(name))


REWRITER: Rewriter = rewrite
