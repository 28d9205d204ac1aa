import os
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

import click

from archline.app.fmt import open_graph, rewrite
from archline.canonical.base.errors import MAX_FILE_BYTES, ArchlineError, InvalidInput
from archline.canonical.format.reader import GraphFile
from archline.canonical.graph.document import SUFFIX
from archline.checker.config.model import load_config
from archline.checker.files.globs import covered
from archline.checker.files.tree import Tree
from archline.cli.console import ExitCode, complain, progress, show, tell
from archline.hooks.trees.disk import FolderTree, working_tree
from archline.hooks.workspace import Workspace

_STDIN = "<stdin>"


@click.command("fmt")
@click.argument("paths", nargs=-1, metavar="[PATH]... or -")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if a file is not canonical.")
@click.option("--diff", is_flag=True, help="Like --check, and show what would change.")
def command(paths: tuple[str, ...], check: bool, diff: bool) -> ExitCode:
    """Rewrite graph files in canonical form.

    With no PATH, formats every *.graph.json of the repository, less what git ignores.
    With -, reads standard input and writes standard output.
    """
    mode = _Mode(check, diff)
    if "-" in paths:
        if len(paths) > 1:
            raise click.UsageError("- cannot be combined with paths")
        return _format_stdin(mode)
    workspace = Workspace.around(paths)
    tree = FolderTree(workspace)
    with progress() as step:
        files = list(dict.fromkeys(_files(workspace, tree, paths)))
        if not files:
            tell("No graph file to format.")
        statuses = [_format_file(workspace, tree, path, mode, step) for path in files]
    return max(statuses, default=ExitCode.PASSED)


class _Mode(NamedTuple):
    check: bool
    diff: bool


def _files(workspace: Workspace, disk: Tree, names: tuple[str, ...]) -> Iterator[str]:
    config, listing = load_config(disk), working_tree(workspace)
    for name in names or (workspace.root,):
        path = workspace.path_of(name)
        if os.path.isdir(name):
            graphs = (
                file for file in covered(path, listing.paths) if file.lower().endswith(SUFFIX)
            )
            yield from (file for file in graphs if config.selects(file) and disk.has(file))
        elif not os.path.lexists(name):
            raise ArchlineError(f"{name}: no such file or folder")
        elif config.selects(path):
            yield path
        else:  # pre-commit names every staged graph, whatever the config says
            tell(f"Skipped {path}: {config.file} leaves it out.")


def _format_file(
    workspace: Workspace, tree: Tree, path: str, mode: _Mode, step: Callable[[str], None]
) -> ExitCode:
    step(path)
    try:
        data, file = open_graph(tree, path)
    except (InvalidInput, OSError) as error:
        return _refuse(path, error, err=mode.diff)  # standard output is the patch
    if any(mode) or file.is_canonical:
        return _compare(path, workspace.name_of(path), data, file, mode)
    try:
        rewrite(workspace, tree, path, data, file)
    except InvalidInput as error:
        return _refuse(path, error)
    except (ArchlineError, OSError) as error:
        complain(f"cannot rewrite {path}: {getattr(error, 'strerror', error)}")
        return ExitCode.FAILURE
    tell(f"Rewrote {path} in canonical form.")
    return ExitCode.PASSED


def _format_stdin(mode: _Mode) -> ExitCode:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    try:
        file = GraphFile(data)
        if any(mode):
            return _compare(_STDIN, _STDIN, data, file, mode)
        show(file.formatted())
    except InvalidInput as error:
        return _refuse(_STDIN, error, err=True)  # an editor would paste standard output in
    return ExitCode.PASSED


def _compare(path: str, name: str, data: bytes, file: GraphFile, mode: _Mode) -> ExitCode:
    if file.is_canonical:
        return ExitCode.PASSED
    from archline.checker.model.faults import NotCanonical
    from archline.checker.model.place import Place
    from archline.checker.reporters.concise import headline
    from archline.checker.rules.form.faults import finding_of

    line, cause = file.flaw()
    finding = finding_of(NotCanonical(name, Place(name, line), cause))
    help = "pipe it through `archline fmt -`" if path == _STDIN else finding.help
    show(headline(finding._replace(message=f"{finding.message}; {help}")) + "\n", err=mode.diff)
    if mode.diff:
        from archline.cli.unified_diff import unified_diff

        show(unified_diff(path, data, file.formatted()))
    return ExitCode.FINDINGS


def _refuse(path: str, error: InvalidInput | OSError, *, err: bool = False) -> ExitCode:
    from archline.checker.model.faults import Unreadable
    from archline.checker.reporters.concise import headline
    from archline.checker.rules.form.faults import finding_of

    show(headline(finding_of(Unreadable(path, error))) + "\n", err=err)
    return ExitCode.FINDINGS
