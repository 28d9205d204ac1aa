"""Putting graph files into canonical form.

The row "fmt --check, 60 records" neither writes nor has a finding, so what those need is imported
where it is used.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.line_ends import has_crlf
from archline.canonical.format.reader import GraphFile
from archline.canonical.graph.document import is_graph_name
from archline.checker.config.loading import load_config
from archline.checker.files.globs import covered
from archline.checker.files.tree import Tree
from archline.checker.rules.catalog import CODES
from archline.hooks.trees.disk import working_tree
from archline.hooks.trees.named import tree_for_named_files
from archline.hooks.workspace import Workspace

if TYPE_CHECKING:
    from archline.checker.model.findings import Finding

# "check" writes nothing. "diff" is like it, and also gives the bytes before and after.
Mode = Literal["write", "check", "diff"]
State = Literal["canonical", "not canonical", "unreadable", "rewritten", "write failed"]


class FormatResult(NamedTuple):
    path: str
    state: State
    finding: "Finding | None" = None  # for "not canonical" and "unreadable"
    cause: str = ""  # for "write failed"
    before: bytes = b""
    after: bytes = b""


def graph_paths(
    session: Session, names: Sequence[str], on_skipped: Callable[[str, str], None]
) -> list[str]:
    """The paths of the graph files that `names` stand for. No names stand for them all.

    pre-commit names every staged graph, whatever the config says. `on_skipped` is given the path of
    each named file that the config leaves out, and the config's file.
    """
    workspace = session.workspace
    disk = tree_for_named_files(workspace)
    config = load_config(disk, CODES)
    listing = working_tree(workspace)
    paths = []
    for name in names or [workspace.root]:
        path = workspace.path_of(name)
        is_off_disk = workspace.is_off_disk(path)
        if session.surroundings.is_folder(name) or (is_off_disk and not listing.has(path)):
            for file in covered(path, listing.paths):
                if is_graph_name(file) and config.selects(file) and disk.has(file):
                    paths.append(file)
        elif not (is_off_disk or session.surroundings.exists(name)):
            raise ArchlineError(f"{name}: no such file or folder")
        elif config.selects(path):
            paths.append(path)
        else:
            on_skipped(path, config.file)
    return list(dict.fromkeys(paths))


def format_files(session: Session, paths: Sequence[str], mode: Mode) -> Iterator[FormatResult]:
    """Yields the result of each file once it is done. A bad file does not stop the others."""
    disk = tree_for_named_files(session.workspace)
    for path in paths:
        session.progress(path)
        yield _format_file(session.workspace, disk, path, mode)


def format_bytes(data: bytes, name: str, mode: Mode) -> FormatResult:
    """The same for a graph that is in no file. What "write" would write is in `after`."""
    try:
        file = GraphFile(data)
        if mode == "write":
            return FormatResult(name, "rewritten", after=file.formatted())
        if file.is_canonical:
            return FormatResult(name, "canonical")
        return _not_canonical(name, name, data, file, mode)
    except InvalidInput as error:
        return _unreadable(name, error)


def open_graph(tree: Tree, path: str) -> tuple[bytes, GraphFile]:
    """A file's bytes, and what they hold."""
    data = tree.read(path)
    return data, GraphFile(data, crlf=has_crlf(data) and tree.expects_crlf(path))


def rewrite(workspace: Workspace, tree: Tree, path: str, data: bytes, file: GraphFile) -> None:
    """Make the file canonical. `file` was read from `data`, which may be out of date by now.

    Another program's layout shows a second writer, so the store's journal keeps the file as it was.
    """
    from archline.canonical.base.files import replace_file
    from archline.canonical.base.lock import write_lock
    from archline.canonical.format.other_layout import has_other_layout

    target = workspace.writable(path)
    history = workspace.history_of(target)
    head_id = _id_in_head(workspace, target)
    with write_lock(target):
        if tree.read(path) != data:
            data, file = open_graph(tree, path)
        formatted = file.formatted()
        if head_id and has_other_layout(data, formatted):
            history.replace(data, formatted, head_id)
        else:
            replace_file(target, formatted, seen=data, scratch=history.scratch())


def _id_in_head(workspace: Workspace, file: str) -> str | None:
    """None if HEAD lacks the file, or git cannot tell: formatting does not depend on git."""
    if workspace.git is None:
        return None
    try:
        return workspace.git.blob_in_head(workspace.path_of(file))
    except ArchlineError:
        return None


def _format_file(workspace: Workspace, disk: Tree, path: str, mode: Mode) -> FormatResult:
    try:
        data, file = open_graph(disk, path)
    except (InvalidInput, OSError) as error:
        return _unreadable(path, error)
    if file.is_canonical:
        return FormatResult(path, "canonical")
    if mode != "write":
        return _not_canonical(path, workspace.name_of(path), data, file, mode)
    try:
        rewrite(workspace, disk, path, data, file)
    except InvalidInput as error:
        return _unreadable(path, error)
    except ArchlineError as error:
        return FormatResult(path, "write failed", cause=str(error))
    except OSError as error:
        return FormatResult(path, "write failed", cause=error.strerror or str(error))
    return FormatResult(path, "rewritten")


def _not_canonical(path: str, name: str, data: bytes, file: GraphFile, mode: Mode) -> FormatResult:
    from archline.checker.model.faults import NotCanonical
    from archline.checker.model.place import Place
    from archline.checker.rules.form.faults import finding_of

    line, cause = file.flaw()
    finding = finding_of(NotCanonical(name, Place(name, line), cause))
    if mode == "diff":
        return FormatResult(path, "not canonical", finding, before=data, after=file.formatted())
    return FormatResult(path, "not canonical", finding)


def _unreadable(path: str, error: InvalidInput | OSError) -> FormatResult:
    from archline.checker.model.faults import Unreadable
    from archline.checker.rules.form.faults import finding_of

    return FormatResult(path, "unreadable", finding_of(Unreadable(path, error)))
