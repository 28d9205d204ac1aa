"""What came before the tree that is judged. Each thing is looked up only when it is needed."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from archline.checker.files.globs import covered
from archline.checker.files.renames import Renames
from archline.checker.files.tree import Tree
from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection


class Step(NamedTuple):
    """One tree becoming another."""

    before: Tree
    after: Tree
    renames: Renames

    def removes(self, path: str) -> bool:
        """Whether the file or the folder is there before the step, and not after it."""
        return holds(self.before, path) and not holds(self.after, path)


def holds(tree: Tree, path: str) -> bool:
    """Whether the tree has that file, that folder, or a match for that glob."""
    return any(covered(path, tree.paths))


class History:
    """The commits that led to a tree. This one knows of none, as in a plain folder."""

    def last_commit(self) -> Tree | None:
        return None

    def removal_of(self, path: str) -> Step | None:
        """The step that removed a file or a folder which the tree lacks, if one is known."""
        return None


class Survey(NamedTuple):
    """What the rules found in a project, before any baseline or gate."""

    project: Project
    selection: Selection
    diagrams: Sequence[CheckedDiagram]
    findings: Sequence[Finding]
    raised: Sequence[Finding]  # the same, with those that the config switches off


class Past:
    """What led to `project`. `change` is the step that is being judged, if there is one."""

    def __init__(
        self,
        project: Project,
        history: History,
        change: Step | None,
        survey_base: Callable[[], Survey | None],
    ) -> None:
        self.project = project
        self._history = history
        self._change = change
        self._survey_base = survey_base

    @cached_property
    def base(self) -> Survey | None:
        """The project before the change, or else at the last commit. None if there is neither."""
        return self._survey_base()

    def removals_of(self, path: str) -> Iterator[Step]:
        """The steps that removed a file or a folder. The change, which costs nothing, is first."""
        if self._change is not None and self._change.removes(path):
            yield self._change
        step = self._history.removal_of(path)
        if step is not None:
            yield step
