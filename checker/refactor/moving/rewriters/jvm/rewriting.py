"""The changes to the files of Java or of Kotlin."""

from collections.abc import Iterator

from archline.checker.languages.support.names.dotted_names import last_word
from archline.checker.refactor.moving.move import Change
from archline.checker.refactor.moving.rewriters.jvm.builds import keep_builds_whole, pom_edits
from archline.checker.refactor.moving.rewriters.jvm.cautions import (
    javadoc_cautions,
    resource_cautions,
)
from archline.checker.refactor.moving.rewriters.jvm.clashes import refuse_clashes
from archline.checker.refactor.moving.rewriters.jvm.importer import Importer
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan
from archline.checker.refactor.moving.rewriters.jvm.registrations import registration_edits


def changes_in(plan: Plan, language: str) -> Iterator[Change]:
    keep_builds_whole(plan)
    yield from pom_edits(plan.move)
    if not plan.changed:
        return
    refuse_clashes(plan)
    yield from registration_edits(plan)
    yield from resource_cautions(plan)
    words = set(map(last_word, plan.touched_packages))
    for path in plan.move.files_in(language):
        # Any other file is in a package that stays as it is, and names none that does not.
        if path in plan.packages and any(word in plan.move.text(path) for word in words):
            yield from Importer(plan, path).changes()
            yield from javadoc_cautions(plan, path)
