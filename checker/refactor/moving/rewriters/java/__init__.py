"""Java: the package line follows the folder, and every name keeps its meaning."""

import posixpath
from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.languages.support.names.declared_names import NOT_PUBLIC, TYPE
from archline.checker.languages.support.names.dotted_names import last_word
from archline.checker.refactor.moving.move import CannotMove, Change, Move, Rewriter
from archline.checker.refactor.moving.rewriters.java.access import keep_access
from archline.checker.refactor.moving.rewriters.java.module_info import module_info_edits
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan
from archline.checker.refactor.moving.rewriters.jvm.rewriting import changes_in

_DESCRIPTIONS = ("module-info.java", "package-info.java")


def rewrite(move: Move) -> Iterator[Change]:
    if move.source in move.files_in("java"):
        _keep_file_name(move)
    plan = Plan(move)
    yield from changes_in(plan, "java")
    keep_access(plan)
    for path in move.files_in("java"):
        if posixpath.basename(path) == "module-info.java" and path in plan.packages:
            yield from module_info_edits(plan, path)


def _keep_file_name(move: Move) -> None:
    name = posixpath.basename(move.source)
    new_name = posixpath.basename(move.destination)
    if name == new_name:
        return
    if name in _DESCRIPTIONS or new_name in _DESCRIPTIONS:
        raise CannotMove.at(move.source, 1, f"as {new_name}, it would mean something else")
    declarations = move.before.parsed(move.source).declarations
    hidden = {each.name for each in declarations if each.kind == NOT_PUBLIC}
    for declaration in declarations:
        word = last_word(declaration.name)
        if declaration.kind != TYPE or declaration.name in hidden or new_name == f"{word}.java":
            continue
        cause = f"the file of the public type {quote(word)} must be named {word}.java"
        raise CannotMove.at(move.source, 1, cause)


REWRITER: Rewriter = rewrite
