"""One team's commits to one graph, and the stale saves between them."""

import json
import random
from typing import NamedTuple

from archline import serialize_graph
from stale_simulation.edits import Editor
from stale_simulation.losses import UNRECORDED, kind_of_stale_save, node_ids
from stale_simulation.teams import (
    SHARE_OF_STALE_SAVES,
    SHARE_OF_WORK,
    TEAMS,
    Writer,
    draw,
    draw_writer,
    writers_of,
)

COMMITS_IN_A_HISTORY = 30
STALE_SHARE = 0.1  # of commits that a stale save comes before
OVER_UNCOMMITTED_WORK = 0.2  # of stale saves
FROM_A_SECOND_WINDOW = 0.1  # of stale saves: the tool that did the newer work has an old copy too
NEW_WRITER_SHARE = 0.5  # of edits, for which the writer is drawn anew
OWN_CHANGE_OF_MIND = 0.7  # of undoings and removals; in the others the writer is drawn anew
WITH_FURTHER_EDITS = 0.3  # of corrections and removals
AGENT_GOES_AROUND_THE_STORE = 0.1  # of the edits of an agent that uses it
SAVED_TWICE = 0.5  # of saves, as by an editor that saves by itself

# Each table gives the weights of a random choice.
COMMIT_KINDS = {
    "edit": 67,
    "amend": 10,
    "edit by two tools": 3,
    "correct a new edge": 5,
    "remove a new record": 3,
    "undo": 4,
    "undo and edit": 2,
    "edit after a restore": 2,
    "edit, with later work unstaged": 2,
    "format only": 2,
}
AGES_OF_A_STALE_COPY = {1: 50, 2: 20, 3: 12, 5: 10, 10: 5, 25: 3}  # in commits


class Outcome(NamedTuple):
    team: str
    kind: str
    verdict: str  # "error", "warning" or "pass"


class _Commit(NamedTuple):
    graph: dict
    writer: Writer


class History:
    """`place` is where it is played: `memory.InMemory` or `real.InGit`."""

    def __init__(self, seed: int, place) -> None:
        self.rng = random.Random(seed)
        self.place = place
        self.editor = Editor(self.rng)
        self.team = draw(self.rng, TEAMS)
        self.writers = writers_of(self.team, self.rng)
        self.outcomes: list[Outcome] = []
        self.commits = [_Commit(self.editor.first_graph(), self.writers[0])]
        place.start(serialize_graph(self.commits[0].graph), self.writers[0])

    def play(self) -> list[Outcome]:
        for _ in range(COMMITS_IN_A_HISTORY):
            kind = draw(self.rng, COMMIT_KINDS)
            if len(self.commits) == 1:  # there is nothing yet to undo, or to be stale against
                kind = "edit"
            elif self.rng.random() < STALE_SHARE:
                self._try_stale_save()
            self._make_ordinary_commit(kind)
        return self.outcomes

    def _try_stale_save(self) -> None:
        """Judge an old copy with edits. It is then restored away, and the history goes on."""
        age = draw(self.rng, AGES_OF_A_STALE_COPY)
        latest = self.commits[-1]
        candidates = [writer for writer in self.writers if writer.can_be_stale]
        is_uncommitted = self.rng.random() < OVER_UNCOMMITTED_WORK
        if is_uncommitted:
            age -= 1
            latest = _Commit(latest.graph, self._any_writer())
            candidates = [writer for writer in candidates if writer.person == latest.writer.person]
        if self.rng.random() >= FROM_A_SECOND_WINDOW:
            candidates = [writer for writer in candidates if writer != latest.writer]
        if not candidates:
            return
        writer = draw_writer(self.rng, candidates, SHARE_OF_STALE_SAVES)
        self.place.turn_to(writer.person)

        base = self.commits[max(0, len(self.commits) - 1 - age)].graph
        overwritten = latest.graph
        is_recorded = True
        if is_uncommitted:
            steps = self.editor.steps(overwritten, latest.writer.tool)
            is_recorded = self._apply(latest.writer, steps) or base != latest.graph
            overwritten = steps[-1]
        saved = self.editor.steps(base, writer.tool)[-1]
        kind = kind_of_stale_save(base, overwritten, saved)
        if kind and not is_recorded:
            kind = UNRECORDED
        self._save(writer, saved)
        self._stage()
        if kind:
            self._judge(kind, writer)
        self.place.restore()

    def _make_ordinary_commit(self, kind: str) -> None:
        writer = self._writer_for(kind)
        self.place.turn_to(writer.person)
        graph = self.commits[-1].graph
        if kind == "format only":
            self.place.save(json.dumps(graph, indent=4).encode(), by_renaming=False)
            self.place.stage()
        else:
            graph = self._work(kind, writer, graph)
        if kind == "edit, with later work unstaged":
            other = self._writer_beside(writer)
            self._apply(other, self.editor.steps(graph, other.tool))

        if self.place.has_staged_change():
            self._judge(kind, writer)
            self.place.commit(writer, amend=kind == "amend")
            if kind == "amend":
                self.commits.pop()
            self.commits.append(_Commit(graph, writer))
        self.place.restore()

    def _work(self, kind: str, writer: Writer, graph: dict) -> dict:
        """Do and stage what a commit of this kind holds, and return the graph that it has."""
        if kind in ("edit by two tools", "edit after a restore"):
            other = self._writer_beside(writer)
            earlier = self.editor.steps(graph, other.tool)
            self._apply(other, earlier)
            if kind == "edit after a restore":
                self.place.restore()
            else:
                graph = earlier[-1]

        steps = [self._first_step(kind, graph)]
        has_edits = kind != "undo"
        if kind in ("correct a new edge", "remove a new record"):
            has_edits = self.rng.random() < WITH_FURTHER_EDITS
        if has_edits:
            steps += self.editor.steps(steps[0], writer.tool)
        self._apply(writer, steps)
        self._stage()
        return steps[-1]

    def _first_step(self, kind: str, graph: dict) -> dict:
        """The graph once this kind of commit has taken back what it takes back, if anything."""
        if kind in ("undo", "undo and edit"):
            return self.commits[-2].graph
        if kind == "correct a new edge":
            edges = self._newest_records(edges_only=True)
            if edges:
                return self.editor.with_edge_corrected(graph, self.rng.choice(edges))
        if kind == "remove a new record":
            records = self._newest_records(edges_only=False)
            if records:
                return self.editor.without(graph, self.rng.choice(records))
        return graph

    def _newest_records(self, *, edges_only: bool) -> list[dict]:
        """The records that were added last, of those that the graph has."""
        graph = self.commits[-1].graph
        for earlier in reversed(self.commits[:-1]):
            records = [edge for edge in graph["edges"] if edge not in earlier.graph["edges"]]
            if not edges_only:
                old_ids = node_ids(earlier.graph)
                records += [node for node in graph["nodes"] if node["id"] not in old_ids]
            if records:
                return records
        return []

    def _writer_for(self, kind: str) -> Writer:
        last = self.commits[-1].writer
        stays = 1 - NEW_WRITER_SHARE
        if kind == "amend":
            return last
        if kind == "correct a new edge":
            stays = 0
        if kind in ("undo", "undo and edit", "remove a new record"):
            stays = OWN_CHANGE_OF_MIND
        if self.rng.random() < stays:
            return last
        return self._any_writer()

    def _any_writer(self) -> Writer:
        return draw_writer(self.rng, self.writers, SHARE_OF_WORK)

    def _writer_beside(self, writer: Writer) -> Writer:
        """Another tool in the same clone."""
        in_clone = [other for other in self.writers if other.person == writer.person]
        in_clone.remove(writer)
        return draw_writer(self.rng, in_clone, SHARE_OF_WORK)

    def _apply(self, writer: Writer, steps: list[dict]) -> bool:
        """Put the steps into the file. Returns whether they went through the store."""
        goes_around = writer.tool == "agent" and self.rng.random() < AGENT_GOES_AROUND_THE_STORE
        if goes_around or not writer.uses_the_store:
            self._save(writer, steps[-1])
            return False
        for graph in steps:
            self.place.write(graph)
        return True

    def _save(self, writer: Writer, graph: dict) -> None:
        data = serialize_graph(graph)
        if writer.has_its_own_layout:
            data = json.dumps(graph, indent=2).encode()
        self.place.save(data, by_renaming=writer.saves_by_renaming)
        if self.rng.random() < SAVED_TWICE:
            self.place.save(data, by_renaming=writer.saves_by_renaming)

    def _stage(self) -> None:
        """The hook refuses another layout, so the verdict that counts is the one after `fmt`."""
        self.place.format()
        self.place.stage()

    def _judge(self, kind: str, writer: Writer) -> None:
        self.outcomes.append(Outcome(self.team, kind, self.place.verdict(writer.author)))
