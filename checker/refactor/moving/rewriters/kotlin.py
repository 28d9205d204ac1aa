"""Kotlin: the package line follows the folder, and every name keeps its meaning."""

import re
from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.languages.support.names.declared_names import INNER_TYPE, TYPE
from archline.checker.languages.support.names.dotted_names import last_word
from archline.checker.refactor.moving.move import CannotMove, Change, Move, Rewriter
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan
from archline.checker.refactor.moving.rewriters.jvm.rewriting import changes_in
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at

_SEALED = re.compile(r"\bsealed\s++(?:\w++\s++)*?(?:class|interface)\s++(?P<word>\w++)")


def rewrite(move: Move) -> Iterator[Change]:
    plan = Plan(move)
    if move.source in move.files_in("kotlin"):
        _keep_facade(plan, move.source)
    _keep_sealed(plan)
    yield from changes_in(plan, "kotlin")


def _keep_facade(plan: Plan, path: str) -> None:
    """Java finds a file's functions in a class that is named after the file."""
    new_path = plan.move.new_path(path)
    for owner, declaration in plan.before.declared.of_kind(TYPE):
        if owner != path or new_path in plan.after.declared.files(TYPE, declaration.name):
            continue
        word = last_word(declaration.name)
        for user in plan.move.files_in("java"):
            if path in plan.used_by(user) and word in plan.source(user).code:
                cause = f'it uses {quote(word)}; first give {path} `@file:JvmName("{word}")`'
                raise refusal_at(plan.move, user, plan.source(user).code.index(word), cause)


def _keep_sealed(plan: Plan) -> None:
    """The direct subclasses of a sealed class must be in its package and its module."""
    declared = plan.before.declared
    for path, heir in declared.of_kind(TYPE) + declared.of_kind(INNER_TYPE):
        if not path.endswith(".kt") or not heir.extends:
            continue
        bases = set(map(last_word, heir.extends.split()))
        for other in plan.used_by(path):
            if not other.endswith(".kt") or not _are_separated(plan, path, other):
                continue
            for word in sorted(bases.intersection(_SEALED.findall(plan.source(other).code))):
                cause = f"it must share a package and a module with the sealed {quote(word)}"
                raise CannotMove.at(path, 1, f"{cause} of {other}")


def _are_separated(plan: Plan, path: str, other: str) -> bool:
    move = plan.move
    if move.moves(path) == move.moves(other) or plan.packages[path] != plan.packages.get(other):
        return False
    paths = (move.new_path(path), move.new_path(other))
    return plan.are_parted(path, other) or plan.after.builds.distance(*paths) != 0


REWRITER: Rewriter = rewrite
