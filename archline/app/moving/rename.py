"""Renaming a node in every file that names it, all or nothing."""

import contextlib
import os
from collections.abc import Iterator
from typing import NamedTuple

from archline.app.moving.rename_plan import GraphOnDisk, Planned, plan
from archline.app.moving.rename_writing import RenameWriter
from archline.app.session import Session
from archline.canonical.base.files import ChangedMeanwhile, read_if_present
from archline.canonical.base.rev import rev_of
from archline.canonical.base.wording import some
from archline.canonical.graph.renames import Rename
from archline.canonical.store.file_store import StaleRev
from archline.checker.model.place import Place
from archline.hooks.journal import Rewrite
from archline.hooks.rename_journal import UnfinishedRename
from archline.hooks.workspace import Workspace

_MOST_NAMESAKES = 20


class RenameRequest(NamedTuple):
    name: str
    old_id: str
    new_id: str
    rev: str | None = None  # that the file must be at

    @property
    def rename(self) -> Rename:
        return Rename(self.old_id, self.new_id)


class RenameResult(NamedTuple):
    rev: str
    rewritten: list[str]  # the names of the other files that have changed
    to_edit: list[str]  # the name and the line of each text diagram that shares the node
    notes: list[str]


def rename_node(session: Session, request: RenameRequest) -> RenameResult:
    """If it raises, as with `EditRefused`, `StaleRev` or `InvalidInput`, nothing has changed."""
    workspace = session.workspace
    writer = RenameWriter(workspace, session.open_project)
    with writer.alone(), _locked_plan(session, writer, request) as planned:
        named = planned.graphs[0]
        unfinished = UnfinishedRename(workspace.root, named.file, request.rename, planned.rewrites)
        try:
            with noted_as_writes(workspace, planned.graphs):
                writer.write(unfinished)
        except ChangedMeanwhile as error:
            old_rev = rev_of(named.before)
            if read_if_present(named.file) != named.before:
                raise GraphOnDisk(workspace, request.name).refusal_of(old_rev) from None
            raise StaleRev(str(error), old_rev) from None

    def as_named(places: list[Place]) -> list[str]:
        return [str(place._replace(file=workspace.name_of(place.file))) for place in places]

    rewritten = [writer.name_of(rewrite.file) for rewrite in planned.rewrites[1:]]
    notes = list(planned.in_project.notes)
    namesakes = as_named(planned.in_project.namesakes)
    if namesakes:
        notes.append(
            f"{request.old_id} is also at {some(namesakes, _MOST_NAMESAKES)}, in no parent or "
            "child; if that is the same node, rename it there too"
        )
    return RenameResult(rev_of(named.after), rewritten, as_named(planned.in_project.to_edit), notes)


@contextlib.contextmanager
def noted_as_writes(workspace: Workspace, rewrites: list[Rewrite]) -> Iterator[None]:
    """Once they are made, adds the rewrites to the history that the check for stale saves reads."""
    pending = []
    for rewrite in rewrites:
        graph = GraphOnDisk(workspace, rewrite.file)
        pending.append((graph, rewrite, graph.history.was_restored(rewrite.file, rewrite.before)))
    yield
    for graph, rewrite, follows_restore in pending:
        graph.history.note_write(rewrite.before, rewrite.after, graph.period(), follows_restore)


@contextlib.contextmanager
def _locked_plan(
    session: Session, writer: RenameWriter, request: RenameRequest
) -> Iterator[Planned]:
    """Yields a plan that was made under the locks of all its files. Only a plan says which."""
    graph = GraphOnDisk(session.workspace, request.name)
    file = os.path.realpath(graph.path)
    locked = {file}
    while True:
        with writer.locks(locked):
            held = {file: graph.read_at(request.rev)}
            planned = plan(session.workspace, session.open_project, file, request.rename, held)
            files = {rewrite.file for rewrite in planned.rewrites}
            if files <= locked:
                yield planned
                return
        locked |= files
