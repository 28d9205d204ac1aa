"""Python: import statements, the dotted names that use them, and the packages of new folders."""

from collections.abc import Iterator

from archline.checker.refactor.moving.move import Change, Edit, Move, NewFile, Rewriter
from archline.checker.refactor.moving.rewriters.python.cautions import cautions
from archline.checker.refactor.moving.rewriters.python.collisions import require_a_free_name
from archline.checker.refactor.moving.rewriters.python.from_imports import from_import_edits
from archline.checker.refactor.moving.rewriters.python.modules import Modules
from archline.checker.refactor.moving.rewriters.python.offers import Offers
from archline.checker.refactor.moving.rewriters.python.plain_imports import PlainImports
from archline.checker.refactor.moving.rewriters.python.source import Source


def rewrite(move: Move) -> Iterator[Change]:
    if not any(map(move.moves, move.files_in("python"))):
        return
    modules = Modules(move)
    offers = Offers(modules)
    require_a_free_name(modules, offers)
    yield from cautions(modules)
    for path in modules.new_packages:
        yield NewFile(path, "")
    for path in filter(modules.may_change, move.files_in("python")):
        source = Source(path, move.text(path))
        offers.require_no_implicit_use(source)
        yield from from_import_edits(source, modules, offers)
        yield from PlainImports(source, modules, offers).edits()
        yield from _call_edits(source, modules)


def _call_edits(source: Source, modules: Modules) -> Iterator[Edit]:
    """`import_module("a.b")`. The proof refuses the forms of a call that are not rewritten."""
    text = source.text
    for written in modules.move.before.parsed(source.path).imports:
        start, end = written.span
        is_string = text[start - 1 : start] in ("'", '"') and text[start:end] == written.name
        # `__import__` returns the outermost package, which may come to be another.
        if not is_string or "__import__" in source.line(written.line):
            continue
        if written.detail == [] or written.detail == "__package__":
            name = modules.respelled(source.path, written.name)
            if name != written.name:
                yield Edit(source.path, written.span, name)


REWRITER: Rewriter = rewrite
