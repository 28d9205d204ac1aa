"""Classes that a build generates, which no file of the repository declares."""

import re
from collections.abc import Iterable, Iterator

from archline.canonical.base.wording import quote
from archline.checker.languages.support.names.dotted_names import qualified
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan
from archline.checker.refactor.moving.rewriters.jvm.uses import Use
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at

# Android makes these in a module's own package, whatever moves.
_OF_ANDROID = ("R", "BR", "BuildConfig")
# These are made beside the type that they are named after.
_NAMED_AFTER = re.compile(
    r"""(?x) (?: Dagger | Hilt_ | AutoValue_ | Immutable | Q ) (?P<last> [A-Z][^\W_]*+ ) \w*+
    | (?P<first> [A-Z][^\W_]*? ) (?: _\w*+ | Impl | Directions | Args | JsonAdapter )"""
)


def android_classes(plan: Plan, path: str, uses: Iterable[Use]) -> Iterator[str]:
    """Those that a file had from the package which it leaves."""
    imported = {each.word for each in plan.source(path).imports}
    for use in uses:
        name = qualified(plan.packages[path], use.word)
        is_unknown = use.word not in imported and name not in plan.owners
        if use.word in _OF_ANDROID and use.form == "expression" and is_unknown:
            yield name


def keep_generated(plan: Plan, path: str, uses: Iterable[Use]) -> None:
    """Nothing shows that such a class is truly generated, so its name is not rewritten."""
    imports = plan.source(path).imports
    for each in imports:
        for origin in _origins(plan, path, each.full_name):
            if origin in plan.changed:
                raise _refusal(plan, path, each.statement.start, each.word, origin)
    imported = {each.word for each in imports}
    for use in uses:
        if use.word not in imported and use.form in ("type", "expression"):
            for origin in _origins(plan, path, qualified(plan.packages[path], use.word)):
                if plan.are_parted(path, origin):
                    raise _refusal(plan, path, use.offset, use.word, origin)


def _origins(plan: Plan, path: str, name: str) -> list[str]:
    """The files from which a class of this name may be generated."""
    package, _, word = name.rpartition(".")
    found = _NAMED_AFTER.fullmatch(word)
    if not found or name in plan.owners:
        return []
    origin = qualified(package, found["first"] or found["last"])
    return [owner.path for owner in plan.meant(path, origin) if owner.is_type]


def _refusal(plan: Plan, path: str, offset: int, word: str, origin: str) -> CannotMove:
    cause = f"{quote(word)} seems to be generated from {origin}, and would be in another package"
    return refusal_at(plan.move, path, offset, cause)
