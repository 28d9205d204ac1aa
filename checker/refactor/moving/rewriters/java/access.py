"""Refusing a move that would break access within a package, or change what overrides what."""

from archline.canonical.base.wording import quote
from archline.checker.languages.java.declarations import modifiers_of
from archline.checker.languages.support.syntax_trees import line_of
from archline.checker.refactor.moving.java_classes import (
    PACKAGE_PRIVATE,
    RESTRICTED,
    Class,
    Member,
)
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.rewriters.java.hierarchy import Hierarchy
from archline.checker.refactor.moving.rewriters.java.uses import Uses
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at


def keep_access(plan: Plan) -> None:
    hierarchy = Hierarchy(plan)
    for package in sorted(plan.touched_packages):
        files = plan.files_by_package.get(package, [])
        java_files = [path for path in files if path.endswith(".java")]
        classes = [each for path in java_files for each in hierarchy.file(path).classes.values()]
        if len(set(map(plan.new_package, files))) > 1:
            restricted = _restricted_members(classes)
            for path in java_files:
                Uses(plan, hierarchy, path, restricted).check()
            for path in sorted(set(files).difference(java_files)):
                _check_by_words(plan, path, classes)
        for heir in classes:
            _keep_overrides(plan, hierarchy, heir)
            _keep_sealed(plan, hierarchy, heir)


def _restricted_members(classes: list[Class]) -> dict[str, list[Member]]:
    members: dict[str, list[Member]] = {}
    for owner in classes:
        for member in owner.members:
            if member.access in RESTRICTED and owner.word:
                members.setdefault(member.name, []).append(member)
    return members


def _keep_overrides(plan: Plan, hierarchy: Hierarchy, heir: Class) -> None:
    """A package-private method is overridden only from its own package."""
    methods = [member for member in heir.members if member.kind == "method"]
    for base in hierarchy.ancestors(heir):
        were_together = plan.packages[base.path] == plan.packages[heir.path]
        if were_together == (plan.new_package(base.path) == plan.new_package(heir.path)):
            continue
        hidden = [each for each in base.members if each.access == PACKAGE_PRIVATE]
        shapes = {(each.kind, each.name, len(each.parameters)) for each in hidden}
        for method in methods:
            if (method.kind, method.name, len(method.parameters)) in shapes:
                change = "no longer" if were_together else "come to"
                cause = f"{quote(method.name)} would {change} override a package-private method"
                raise CannotMove.at(heir.path, line_of(method.node), f"{cause} of {base.path}")


def _keep_sealed(plan: Plan, hierarchy: Hierarchy, heir: Class) -> None:
    """Only a named module may spread the subclasses of a sealed class over packages."""
    for base in hierarchy.bases(heir):
        if "sealed" not in modifiers_of(base.node) or not plan.are_parted(heir.path, base.path):
            continue
        if not any(path.endswith("module-info.java") for path in plan.used_by(heir.path)):
            cause = f"it must share a package with the sealed {quote(base.word)} of {base.path}"
            raise CannotMove.at(heir.path, line_of(heir.node), cause)


def _check_by_words(plan: Plan, path: str, classes: list[Class]) -> None:
    """Kotlin has the same access to Java. Any restricted name of a class that it uses counts."""
    if not path.endswith((".kt", ".kts")):
        return
    words = plan.source(path).words
    for owner in classes:
        if not plan.are_parted(path, owner.path) or owner.path not in plan.used_by(path):
            continue
        hidden = [each.name or owner.word for each in owner.members if each.access in RESTRICTED]
        for word in hidden:
            if word in words:
                cause = f"it may use {quote(word)}, which is not public in {owner.path}"
                raise refusal_at(plan.move, path, words[word], cause)
