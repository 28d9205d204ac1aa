"""C#: the namespace follows the folder, and every name keeps its meaning."""

from collections.abc import Iterator

from archline.checker.refactor.moving.move import Edit, Move, Rewriter, Vouched
from archline.checker.refactor.moving.rewriters.csharp.clashes import refuse_clashes
from archline.checker.refactor.moving.rewriters.csharp.names import Names, files_to_look_at
from archline.checker.refactor.moving.rewriters.csharp.plan import Plan
from archline.checker.refactor.moving.rewriters.csharp.project_files import (
    path_edits,
    using_item_edits,
)
from archline.checker.refactor.moving.rewriters.csharp.projects import keep_projects_whole
from archline.checker.refactor.moving.rewriters.shared.manifests import scanner_with


def rewrite(move: Move) -> Iterator[Edit | Vouched]:
    project_edits = list(path_edits(move))
    plan = Plan(move, scanner_with(move, project_edits))
    keep_projects_whole(plan)
    refuse_clashes(plan)
    yield from project_edits
    if not plan.changed and not plan.leavers:
        return
    yield from using_item_edits(plan)
    for path, namespace in plan.changed.items():
        for line in plan.source(path).namespaces:
            yield Edit(path, line.span, namespace)
    for path in files_to_look_at(plan):
        yield from Names(plan, path).changes()


REWRITER: Rewriter = rewrite
