"""What a new package may change at run time or in documentation."""

import re
from collections.abc import Iterator

from archline.checker.languages.support.names.dotted_names import qualified
from archline.checker.refactor.moving.move import Caution
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan

_IN_JAVADOC = re.compile(r"@(?:link|linkplain|see|throws)\s++([A-Z]\w*+)")


def resource_cautions(plan: Plan) -> Iterator[Caution]:
    """`getResource` and its like look in the folder that is named after a class's package."""
    resources = [path for path in plan.move.tree.paths if "/resources/" in path]
    for package in sorted({plan.packages[path] for path in plan.changed} - {""}):
        ending = "/resources/" + package.replace(".", "/")
        for path in resources:
            folder, _, _ = path.rpartition("/")
            if folder.endswith(ending) and not plan.move.moves(path):
                yield Caution(f"{folder} has resources of the package that a class has left")
                break
    for old in plan.move.steps:
        _, is_resource, name = old.partition("/resources/")
        if is_resource and not old.endswith((".java", ".kt")) and old != plan.move.source:
            yield Caution(f"resources moved with their package, so the name {name} is gone")
            break


def javadoc_cautions(plan: Plan, path: str) -> Iterator[Caution]:
    """An import for a link's sake alone would be a new dependency."""
    source = plan.source(path)
    for word in dict.fromkeys(_IN_JAVADOC.findall(source.text)):
        owners = plan.meant(path, qualified(plan.packages[path], word))
        if word not in source.words and any(plan.are_parted(path, each.path) for each in owners):
            new_path = plan.move.new_path(path)
            yield Caution(f"the Javadoc of {new_path} links to {word}, now in another package")
