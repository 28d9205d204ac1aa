"""What came before the tree that is judged. Each thing is looked up only when it is needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import covered
from archline.checker.files.renames import Renames
from archline.checker.files.tree import Tree
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.file_graph.go_packages import is_package, package_of
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection


class Step:
    """One tree becoming another."""

    def __init__(self, before: Tree, after: Tree, renames: Renames) -> None:
        self.before = before
        self.after = after
        self.renames = renames
        # The same two trees, or only their files that differ, which spares listing a commit.
        self.went = before
        self.came = after

    def removes(self, path: str) -> bool:
        """Whether the file or the folder is there before the step, and not after it."""
        return holds(self.before, path) and not holds(self.after, path)


def holds(tree: Tree, path: str) -> bool:
    """Whether the tree has that file, that folder, or a match for that glob."""
    return any(files_at(tree, path))


def files_at(tree: Tree, path: str) -> Iterator[str]:
    """That file, or those of a folder, a glob or a Go package."""
    files = covered(path, tree.paths)
    if is_package(path):
        return (file for file in files if package_of(file) == path)
    return files


class History:
    """The commits that led to a tree. This one knows of none, as in a plain folder."""

    def last_commit(self) -> Tree | None:
        return None

    def uncommitted_steps(self) -> Sequence[Step]:
        """The steps to the tree from the last commit, and from the index."""
        return ()

    def removal_of(self, path: str, likewise: Iterable[str]) -> Step | None:
        """The last commit that deleted the file, or one in the folder, if one is known.

        If that takes a search, it is made for the paths `likewise` too.
        """
        return None

    def addition_of(self, path: str, likewise: Iterable[str]) -> Step | None:
        """The same for the last commit that added the file."""
        return None

    def edits_of_word(self, word: str, paths: Sequence[str]) -> Iterator[Step]:
        """The last commits that changed a line with that word in those files, newest first."""
        return iter(())


class LazyHistory(History):
    """A history that is opened at the first question. Most runs with a baseline have none."""

    def __init__(self, open_history: Callable[[], History]) -> None:
        self._open = cache(open_history)

    def last_commit(self) -> Tree | None:
        return self._open().last_commit()

    def uncommitted_steps(self) -> Sequence[Step]:
        return self._open().uncommitted_steps()

    def removal_of(self, path: str, likewise: Iterable[str]) -> Step | None:
        return self._open().removal_of(path, likewise)

    def addition_of(self, path: str, likewise: Iterable[str]) -> Step | None:
        return self._open().addition_of(path, likewise)

    def edits_of_word(self, word: str, paths: Sequence[str]) -> Iterator[Step]:
        return self._open().edits_of_word(word, paths)


class Survey(NamedTuple):
    """What the rules found in a project, before any baseline or gate."""

    project: Project
    selection: Selection
    diagrams: Sequence[CheckedDiagram]
    findings: Sequence[Finding]
    raised: Sequence[Finding]  # the same, with those that the config switches off

    def has_selected(self, path: str, code_name: str) -> bool:
        """Whether the run looked for that code in the diagram file, matrix or config at `path`."""
        selection = self.selection
        if path == self.project.config.file or not self.project.tree.has(path):
            return selection.is_whole  # one that is gone may have moved to any place
        if path == BOUNDARIES_FILE:
            return selection.boundaries or selection.is_whole
        if path in selection.files or path in selection.matrices:
            return True
        diagrams = self.project.diagrams
        if selection.is_whole and diagrams.is_diagram_path(path) and not diagrams.is_watched(path):
            return True  # a page with no diagram to judge
        code = self.project.codes.get(code_name)
        is_bound = path in selection.bound or path in selection.code_matrices
        return is_bound and code is not None and code.is_about_binding


class Past:
    """What led to `project`. `change` is the step that is being judged, if there is one.

    `survey_at` judges all of an earlier tree. It gives None if that tree's config is broken.
    """

    def __init__(
        self,
        project: Project,
        history: History,
        change: Step | None,
        survey_base: Callable[[], Survey | None],
        survey_at: Callable[[Tree], Survey | None],
    ) -> None:
        self.project = project
        self.was_asked = False  # about anything but `project`. If not, it has decided nothing
        self._change = change
        self._history = history
        self._survey_at = cache(survey_at)
        self._survey_base = survey_base

    @property
    def change(self) -> Step | None:
        self.was_asked = True
        return self._change

    @property
    def history(self) -> History:
        self.was_asked = True
        return self._history

    def survey_at(self, tree: Tree) -> Survey | None:
        self.was_asked = True
        return self._survey_at(tree)

    @cached_property
    def base(self) -> Survey | None:
        """The project before the change, or else at the last commit. None if there is neither."""
        self.was_asked = True
        return self._survey_base()

    def recent_steps(self) -> Iterator[Step]:
        """The steps that take no search of the commits. The change, which is free, is first."""
        if self.change is not None:
            yield self.change
        yield from self.history.uncommitted_steps()

    def removals_of(self, path: str, likewise: Iterable[str] = ()) -> Iterator[Step]:
        """The steps that removed a file or a folder. `likewise` may be asked about next."""
        if self.change is not None and self.change.removes(path):
            yield self.change
        for step in self.history.uncommitted_steps():
            if step.removes(path):
                yield step
                return
        removal = self.history.removal_of(path, likewise)
        if removal is not None:
            yield removal
