"""A history played in memory, which is quick enough for thousands of them.

It stands in for git, the disk and `hooks/stale/`, and gives timelines to the real rule. A test
holds its verdicts to those of `real.InGit`.
"""

from typing import NamedTuple

from archline import parse_graph, serialize_graph
from archline.canonical.format.other_layout import has_other_layout
from archline.canonical.stale.detect import stale_saves
from archline.canonical.stale.revisions import (
    SAVE,
    SAVE_WITHOUT_WRITES,
    SAVES_AFTER_WRITES,
    Origin,
    Revision,
)
from archline.hooks.stale.log import MOST_COMMITS
from stale_simulation.teams import Writer


class _Commit(NamedTuple):
    origin: Origin
    data: bytes
    steps_by_person: dict[str, list[Revision]]  # a journal does not leave its clone


class InMemory:
    def start(self, data: bytes, writer: Writer) -> None:
        self._commits: list[_Commit] = []
        self._person = writer.person
        self._disk = data
        self._staged = data
        self._steps: list[Revision] = []  # the writes since the last commit, and saves before them
        self._written = data  # what the file that the store wrote last holds now
        self._times_replaced = 0  # how often the file has changed since it stopped being that one
        self._first_git: str | None = None  # what git's first run since that write makes of a save
        self._restored = "no"  # which counts from the next save on
        self.commit(writer, amend=False)

    def turn_to(self, person: str) -> None:
        if person != self._person:
            self._person = person
            self._steps = []

    def write(self, graph: dict) -> None:
        data = serialize_graph(graph)
        if data == self._disk:
            return
        if self._disk == self._commits[-1].data:
            self._steps = []
        elif not self._steps or self._disk != self._steps[-1].read():
            self._steps.append(revision(self._origin_of_save(self._disk), self._disk))
        self._steps.append(revision(Origin("write"), data))
        self._disk = data
        self._link()

    def save(self, data: bytes, *, by_renaming: bool) -> None:
        self._disk = data
        if self._times_replaced:
            self._restored = self._first_git or "no"
        if by_renaming or self._times_replaced:
            self._times_replaced += 1
        else:
            self._written = data

    def format(self) -> None:
        if has_other_layout(self._disk):
            self.write(parse_graph(self._disk))

    def stage(self) -> None:
        self._staged = self._disk
        self._replace_index()

    def has_staged_change(self) -> bool:
        return self._staged != self._commits[-1].data

    def restore(self) -> None:
        self._staged = self._commits[-1].data
        if self._disk != self._staged:
            self.save(self._staged, by_renaming=True)
        self._replace_index()

    def commit(self, writer: Writer, *, amend: bool) -> None:
        steps = self._steps
        if amend:
            steps = self._commits.pop().steps_by_person[self._person] + steps
        co_authors = tuple(filter(None, [writer.co_author]))
        origin = Origin("commit", author=writer.author, co_authors=co_authors)
        self._commits.append(_Commit(origin, self._staged, {self._person: steps}))
        self._steps = []

    def verdict(self, author: str) -> str:
        if not self.has_staged_change():
            return "pass"  # the file is not in the commit, so the hook never looks at it
        saves = [save for save in stale_saves(self._timeline()) if save.is_worth_reporting]
        if self._is_saved_over():
            self._link()
        if any(save.trace(author) for save in saves):
            return "error"
        if saves:
            return "warning"
        return "pass"

    def _timeline(self) -> list[Revision]:
        # The hook sees the file's last commits, and what the earliest of them found.
        timeline: list[Revision] = []
        for commit in self._commits[-(MOST_COMMITS + 1) :]:
            steps = timeline[-1:] + commit.steps_by_person.get(self._person, [])
            timeline.append(revision(commit.origin, commit.data, steps))
        if not self._steps:
            return [*timeline, revision(SAVE, self._staged)]

        timeline += self._steps
        if self._staged == timeline[-1].read():
            return timeline
        for save in (
            revision(SAVE, self._written),
            revision(self._origin_of_save(self._disk), self._disk),
            revision(SAVE_WITHOUT_WRITES, self._staged),
        ):
            if save.read() != timeline[-1].read():
                timeline.append(save)
        return timeline

    def _origin_of_save(self, data: bytes) -> Origin:
        is_known = any(step.read() == data for step in self._steps)
        if self._times_replaced and is_known:
            return SAVE_WITHOUT_WRITES
        return SAVES_AFTER_WRITES[self._restored]

    def _is_saved_over(self) -> bool:
        """Whether an editor has put another file in the place of the one that the store wrote."""
        if not self._steps or self._written != self._steps[-1].read():
            return False
        return self._staged != self._written and self._origin_of_save(self._disk) == SAVE

    def _link(self) -> None:
        """Watch the file that is on disk now, and git's index."""
        self._written = self._disk
        self._times_replaced = 0
        self._first_git = None
        self._restored = "no"

    def _replace_index(self) -> None:
        if self._first_git is None:
            self._first_git = "yes" if self._times_replaced else "perhaps"


def revision(origin: Origin, data: bytes, steps=()) -> Revision:
    return Revision(origin, lambda: data, lambda: steps)
