"""`check --fix`: rewriting the graph files that are not canonical, and redrawing stale pictures."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from archline.app.fmt import open_graph, rewrite
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_file
from archline.canonical.base.line_ends import to_lf
from archline.canonical.format.reader import GraphFile
from archline.checker.engine.report import Report
from archline.checker.files.overlay import OverlayTree
from archline.checker.files.tree import Tree
from archline.checker.model.fixes import Redraw


class NotFixed(NamedTuple):
    name: str
    reason: str


class Fixes(NamedTuple):
    rewritten: list[str]  # names
    not_fixed: list[NotFixed]


def fix_graphs(session: Session, paths: Iterable[str], disk: Tree, index: Tree | None) -> Fixes:
    """Rewrite each file on disk. With `index`, one that has unstaged edits is left as it is."""
    workspace = session.workspace
    fixes = Fixes(rewritten=[], not_fixed=[])
    for path in paths:
        name = workspace.name_in_hint(path)
        try:
            if index is not None and _has_unstaged_edits(path, disk, index):
                fixes.not_fixed.append(NotFixed(name, "it has unstaged edits"))
                continue
            data, file = open_graph(disk, path)
            rewrite(workspace, disk, path, data, file)
            # For a link, it is the target that has changed and needs staging.
            target = workspace.path_of(workspace.confined(path))
            fixes.rewritten.append(workspace.name_in_hint(target))
        except OSError as error:
            fixes.not_fixed.append(NotFixed(name, error.strerror or str(error)))
        except ArchlineError as error:
            fixes.not_fixed.append(NotFixed(name, str(error)))
    return fixes


def fix_pictures(session: Session, pictures: Sequence[Redraw], tree: Tree) -> Fixes:
    """Draw each from the diagram that was judged in `tree`, so that it is true to the commit."""
    fixes = Fixes(rewritten=[], not_fixed=[])
    if not pictures:
        return fixes
    from archline.app.pictures.render import redraw  # most fixes are of a graph's form

    for picture in pictures:
        name = session.workspace.name_in_hint(picture.path)
        try:
            redraw(session, picture.diagram, picture.path, tree)
            fixes.rewritten.append(name)
        except OSError as error:
            fixes.not_fixed.append(NotFixed(name, error.strerror or str(error)))
        except ArchlineError as error:
            fixes.not_fixed.append(NotFixed(name, str(error)))
    return fixes


def with_pictures(session: Session, tree: Tree, report: Report, redrawn: Collection[str]) -> Tree:
    """The tree with the report's pictures that were just redrawn, which its listing may lack."""
    workspace = session.workspace
    pictures = {}
    for finding in report.shown:
        edit = finding.fix.edit
        if isinstance(edit, Redraw) and workspace.name_in_hint(edit.path) in redrawn:
            pictures[edit.path] = read_file(workspace.on_disk(edit.path))
    return OverlayTree(tree, pictures)


def _has_unstaged_edits(path: str, disk: Tree, index: Tree) -> bool:
    """Whether the disk differs from the index by more than line ends or an earlier `--fix`."""
    on_disk = to_lf(disk.read(path))
    staged = index.read(path)
    if on_disk == to_lf(staged):
        return False
    return on_disk != GraphFile(staged).formatted()
