"""Declarations that may not come to share a package, and those that may not cease to."""

from archline.canonical.base.wording import quote
from archline.checker.languages.jvm.kinds import ACTUAL, EXPECTED
from archline.checker.languages.support.names.declared_names import INNER_TYPE, TYPE
from archline.checker.languages.support.names.dotted_names import last_word, qualified
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.rewriters.jvm.plan import Owner, Plan


def refuse_clashes(plan: Plan) -> None:
    owners = {name: list(namesakes) for name, namesakes in plan.new_owners.items()}
    for path, declaration in plan.before.declared.of_kind(INNER_TYPE):
        owner = Owner(path, declaration._replace(kind=TYPE))
        if declaration.name == qualified(plan.packages.get(path, ""), owner.word):
            owners.setdefault(plan.new_name(owner), []).append(owner)  # it is private, in Kotlin
    for name, namesakes in owners.items():
        for moved in [owner for owner in namesakes if owner.path in plan.changed]:
            for other in namesakes:
                if _would_clash(plan, moved, other):
                    cause = f"{other.path} declares {quote(name)} already"
                    raise CannotMove.at(moved.path, 1, cause)
    _keep_counterparts(plan)


def _would_clash(plan: Plan, one: Owner, other: Owner) -> bool:
    if one.declaration.name == other.declaration.name:
        return False
    if not (one.is_type and other.is_type):
        unnamed = one.declaration._replace(name="")
        if unnamed != other.declaration._replace(name=""):
            return False  # they are overloads
    return plan.will_see(one.path, other.path) or plan.will_see(other.path, one.path)


def _keep_counterparts(plan: Plan) -> None:
    declared = plan.before.declared
    for path, expected in declared.of_kind(EXPECTED):
        for actual in declared.files(ACTUAL, expected.name):
            if plan.are_parted(path, actual) and plan.sees(actual, path):
                word = quote(last_word(expected.name))
                cause = f"its `expect` {word} must share a package with the `actual` in {actual}"
                raise CannotMove.at(path, 1, cause)
