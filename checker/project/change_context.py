"""What a run knows about the change that it judges, if it judges one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from archline.checker.files.renames import Renames
from archline.checker.languages.registry import language_of
from archline.checker.project.project import Project

if TYPE_CHECKING:
    from archline.canonical.stale.detect import StaleSave
    from archline.checker.model.diagram import Diagram
    from archline.checker.project.past import Past


class StaleFile:
    """A graph file of the change that looks like an old copy. `author` is who commits it."""

    def __init__(self, path: str, save: StaleSave, author: str) -> None:
        self.path = path
        self.save = save
        self.author = author


def _no_other_branch(path: str) -> bytes:
    raise FileNotFoundError(path)


class ChangeContext:
    """`before` is the project without the change.

    `dropped` are the diagram files that the change deletes, or moves out of sight. `is_merge` is
    a function, since asking costs a git process. With a `gate_base`, which names the commit that
    `before` is, only what is new since then can fail the run. `moves_files` says that
    it adds or deletes any. `asked_about` are
    files that the hook was given though the change leaves them alone, as with `--all-files`.
    In a merge, `read_merged` gives a file as the other branch has it, or raises `OSError`.

    A change that `only_edits_source_files`, and none of their imports, may be spared its run: see
    `engine/passes.py`. No rule may find anything because of such a change alone.
    """

    def __init__(
        self,
        before: Project,
        *,
        renames: Renames,
        dropped: Sequence[str],
        touches_baseline: bool,
        stale_files: Sequence[StaleFile],
        is_merge: Callable[[], bool],
        gate_base: str | None,
        moves_files: bool = True,
        touches_rules_by_path: bool = False,
        touched: Collection[str] = (),
        asked_about: Collection[str] = (),
        read_merged: Callable[[str], bytes] = _no_other_branch,
        past: Past | None = None,
    ) -> None:
        self.before = before
        self.renames = renames
        self.dropped = dropped
        self.touches_baseline = touches_baseline
        self.stale_files = stale_files
        self.is_merge = is_merge
        self.gate_base = gate_base
        self.touches_rules_by_path = touches_rules_by_path
        self.moves_files = moves_files
        self.touched = touched  # the files that it adds, edits or deletes
        self.asked_about = asked_about
        self.read_merged = read_merged
        self.past = past  # a run with a baseline or a gate has one

    def with_past(self, past: Past) -> ChangeContext:
        return ChangeContext(
            self.before,
            renames=self.renames,
            dropped=self.dropped,
            touches_baseline=self.touches_baseline,
            stale_files=self.stale_files,
            is_merge=self.is_merge,
            gate_base=self.gate_base,
            moves_files=self.moves_files,
            touches_rules_by_path=self.touches_rules_by_path,
            touched=self.touched,
            asked_about=self.asked_about,
            read_merged=self.read_merged,
            past=past,
        )

    def diagram_before(self, diagram: Diagram) -> Diagram | None:
        """What the diagram was. In a file of several, that is the one with most of its nodes."""
        path = self.renames.old_path(diagram.file)
        if not self.before.tree.has(path):
            return None
        file = self.before.diagrams.judged(path)
        candidates = file.diagrams
        if file.is_unreadable and not candidates:
            return diagram  # so that its old matrix, at least, is compared
        if len(candidates) < 2:
            return next(iter(candidates), None)
        name = path + diagram.name.removeprefix(diagram.file)
        shared = self.before.diagrams.shared_ids(path, diagram)
        if not shared:
            return next((old for old in candidates if old.name == name), candidates[0])
        most = max(shared.values())
        likest = [candidates[position] for position in sorted(shared) if shared[position] == most]
        return next((old for old in likest if old.name == name), likest[0])

    @property
    def only_edits_source_files(self) -> bool:
        """If so, every rule is as it was."""
        return not self.moves_files and all(map(language_of, self.touched))

    @property
    def needs_judging(self) -> bool:
        """Whether there may be something to say about the change even if no file is selected."""
        return len(self.dropped) > 0 or self.gate_base is not None or self.touches_rules_by_path
