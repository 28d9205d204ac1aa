"""Moving a file or a folder, with all that refers to it, all or nothing."""

import os
import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from archline.app.moving.move_writing import MoveWriter, is_occupied
from archline.app.moving.rename import noted_as_writes
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.lock import write_locks
from archline.canonical.graph.document import is_graph_name
from archline.checker.debt import BASELINE_FILE
from archline.checker.files.paths import folders_above, is_outside, joined
from archline.checker.files.steady import SteadyTree
from archline.checker.model.findings import Finding
from archline.checker.project.project import Project
from archline.checker.project.selection import select_everything
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.plan import MovePlan, plan_move
from archline.hooks.git.ignoring import ignored, ignored_on_disk
from archline.hooks.git.process import Git
from archline.hooks.journal import Rewrite
from archline.hooks.move_journal import Step, UnfinishedMove
from archline.hooks.workspace import Workspace


class MoveRequest(NamedTuple):
    source: str
    destination: str  # a folder that exists, or is written with a final slash, is moved into
    is_dry_run: bool = False


class MoveResult(NamedTuple):
    plan: MovePlan
    before: dict[str, bytes]  # of each file that is edited, by its old path
    has_baseline: bool


def move(session: Session, request: MoveRequest) -> MoveResult:
    """If it raises, as with `CannotMove`, nothing has changed."""
    if request.is_dry_run:
        return _planned(session, request)
    workspace = session.workspace
    writer = MoveWriter(workspace)
    with writer.alone():
        result = _planned(session, request)
        unfinished = _on_disk(workspace, result)
        graphs = [each for each in unfinished.rewrites if is_graph_name(each.file)]
        # The lock of the root is the baseline's.
        locked = [*(graph.file for graph in graphs), workspace.on_disk("archline")]
        with write_locks(locked), noted_as_writes(workspace, graphs):
            writer.write(unfinished)
    return result


def _planned(session: Session, request: MoveRequest) -> MoveResult:
    def findings_in(project: Project) -> Sequence[Finding]:
        found, _ = session.survey(project, select_everything(project, may_be_empty=True))
        return found.findings

    workspace = session.workspace
    source, destination = _paths_of(workspace, request)
    with session.working_project() as working:
        project = working.at(SteadyTree(working.tree), working.config)
        plan = plan_move(project, source, destination, findings_in)
        before = {path: project.tree.read(path) for path in plan.edited}
    _require_room_on_disk(workspace, plan.move)
    if workspace.git is not None:
        for path in _require_the_same_ignored(workspace.git, plan.move):
            plan.to_check.append(f"git ignores {path}, so it needs `git add -f`")
    return MoveResult(plan, before, project.tree.has(BASELINE_FILE))


def _paths_of(workspace: Workspace, request: MoveRequest) -> tuple[str, str]:
    source = workspace.path_of(request.source)
    if os.path.islink(workspace.surroundings.absolute(request.source.rstrip("/"))):
        raise CannotMove(f"{request.source} is a link; move what it leads to, or use `git mv`")
    if is_outside(source) or not workspace.exists(source):
        raise ArchlineError(f"{request.source}: no such file or folder in this project")
    destination = workspace.path_of(request.destination)
    is_respelled = destination != source and destination.lower() == source.lower()
    is_folder = workspace.surroundings.is_folder(request.destination) and not is_respelled
    # As with `mv`, `move kiln oven/` renames a folder, if there is no `oven`.
    names_folder = request.destination.endswith("/") and os.path.isfile(workspace.on_disk(source))
    if is_folder or names_folder:
        destination = joined(destination, posixpath.basename(source))
    return source, destination


def _require_room_on_disk(workspace: Workspace, move: Move) -> None:
    """The disk has what the tree does not: ignored files, and gaps in a sparse checkout."""
    for old, new in move.steps.items():
        if is_occupied(Step(workspace.on_disk(old), workspace.on_disk(new))):
            raise CannotMove(f"{new} exists already, and archline overwrites nothing")
    for path in move.renames:
        workspace.require_checked_out(path)


def _require_the_same_ignored(git: Git, move: Move) -> list[str]:
    """Returns the new paths of the files that were added to git in spite of a pattern."""
    private = ignored_on_disk(git, move.steps)
    before = ignored(git, [*move.renames, *private])
    after = ignored(git, map(move.new_path, [*move.renames, *private]))
    for old, new in move.renames.items():
        if new in after and old not in before:
            raise CannotMove(f"git ignores {new}, so the move would drop it from the repository")
    for old in private:
        new = move.new_path(old)
        if new not in after and not move.moves(before.get(old, old)):
            raise CannotMove(
                f"git ignores {old}, and would not ignore {new}; add that to {before[old]}"
            )
    return [new for new in move.renames.values() if new in after]


def _on_disk(workspace: Workspace, result: MoveResult) -> UnfinishedMove:
    plan = result.plan
    move = plan.move
    created = {}
    folders = {folder for new in move.steps.values() for folder in folders_above(new)}
    for path, data in plan.created.items():
        if path.startswith(f"{move.destination}/"):  # it moves with the folder
            path = move.source + path.removeprefix(move.destination)
        created[workspace.writable(path)] = data
        folders.update(folders_above(path))
    missing = [name for name in map(workspace.on_disk, sorted(folders)) if not os.path.isdir(name)]
    rewrites = []
    for path, data in plan.edited.items():
        rewrites.append(Rewrite(workspace.writable(path), result.before[path], data))
    steps = [Step(*map(workspace.on_disk, step)) for step in move.steps.items()]
    return UnfinishedMove(missing, created, rewrites, steps)
