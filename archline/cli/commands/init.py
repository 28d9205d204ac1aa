from collections.abc import Sequence

import click

from archline.app.starting.guard import plan_hook
from archline.app.starting.init import (
    DraftedGraph,
    FirstCheck,
    LeftOut,
    NothingToDraw,
    draft_graph,
    draft_graph_for_rules,
    existing_diagram,
    first_check,
    start_baseline,
)
from archline.app.starting.translate import WrittenMatrix, translate_config
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import plural, shell_word, some
from archline.checker.languages.grammars import advice_for
from archline.checker.languages.registry import LANGUAGES
from archline.cli.console import ExitCode, exit_code, show, tell
from archline.cli.installing import install_everything
from archline.cli.sessions import session_with_progress

_FEWEST_USEFUL_NODES = 3
_MOST_NAMES_SHOWN = 10


@click.command("init", short_help="Draft a diagram from the code; --install adds the hook.")
@click.argument("folders", nargs=-1, metavar="[DIR]...", type=click.Path())
@click.option(
    "--depth",
    type=click.IntRange(min=1),
    help="Draw the folders this many levels below DIR, rather than choose them by size.",
)
@click.option(
    "--from",
    "config",
    metavar="FILE",
    help="Translate this config of import-linter, tach or dependency-cruiser into a matrix.",
)
@click.option(
    "--install", is_flag=True, help="Also set up the pre-commit hook and the merge driver."
)
def command(
    folders: tuple[str, ...], depth: int | None, config: str | None, install: bool
) -> ExitCode:
    """Draft architecture.graph.json from the code's imports, and a baseline.

    With DIR, only that folder is drawn and judged. With --from, run it where the other tool is
    run, and name the folders that it is given. Nothing is overwritten.
    """
    if config is None and len(folders) > 1:
        raise click.UsageError("Only --from takes more than one DIR.")
    with session_with_progress(folders) as session:
        for folder in folders:
            if config is None and not session.surroundings.is_folder(folder):
                raise click.UsageError(f"There is no folder {folder}.")
        if install:
            session.workspace.require_git("init --install")

    adoption = _Adoption(folders, depth)
    if config is None:
        adoption.draft(may_keep=install)
        return exit_code(failed=not adoption.finish(install=install))

    matrix = adoption.translate(config)
    try:
        adoption.draft_for(matrix)
        is_complete = adoption.finish(install=install)
    finally:
        _tell_of_differences(matrix)  # last, and also after a failure: the matrix is written
    return exit_code(failed=bool(matrix.omissions) or not is_complete)


class _Adoption:
    """The steps of `init`. Each tells what it did, once the line of progress is gone."""

    def __init__(self, folders: Sequence[str], depth: int | None) -> None:
        self._folders = folders
        self._depth = depth
        self._graph: str | None = None
        self._written: list[str] = []  # the names of the files to commit

    def translate(self, config: str) -> WrittenMatrix:
        with session_with_progress(self._folders) as session:
            matrix = translate_config(session, config, self._folders)
        tell(f"Wrote {matrix.name}: {plural(matrix.rules, 'rule')} from {matrix.tool}.")
        self._written += [matrix.name, *matrix.other_files]
        return matrix

    def draft(self, *, may_keep: bool) -> None:
        if may_keep and self._keeps_a_diagram(held_to_code=bool(self._folders)):
            return
        try:
            with session_with_progress(self._folders) as session:
                graph = draft_graph(session, next(iter(self._folders), None), self._depth)
        except NothingToDraw as error:
            if self._folders or not may_keep:
                raise
            tell(f"Drafted no diagram: {error}.")
            return
        self._tell_of_graph(graph)
        if graph.nodes < _FEWEST_USEFUL_NODES:
            tell("For more nodes, delete it and run `archline init DIR --depth N`.")

    def draft_for(self, matrix: WrittenMatrix) -> None:
        if self._keeps_a_diagram(held_to_code=True):
            return
        try:
            with session_with_progress(self._folders) as session:
                graph = draft_graph_for_rules(session, matrix.folders, self._depth)
        except (ArchlineError, OSError) as error:
            tell(f"Drafted no diagram, and the rules need none: {error}.")
            return
        self._tell_of_graph(graph)

    def finish(self, *, install: bool) -> bool:
        """Record the debt, and see to the hook. Returns whether all that was asked for is done."""
        if self._written:  # what is wrong under the user's own diagram is for them to excuse
            self._record_debt()
        with session_with_progress(self._folders) as session:
            check = first_check(session)
            hook = plan_hook(session, check.extras)
        _tell_of_check(check)
        _tell_of_linters(check)

        is_complete = True
        if install:
            installed = install_everything(session, hook)
            self._written += installed.files
            is_complete = installed.is_active
        elif not hook.is_configured:
            tell(f"To check every commit, run `archline init --install`, or add to {hook.config}:")
            show(hook.snippet)
        if self._graph is not None:
            tell(f"To look at it: archline render {shell_word(self._graph)} -o architecture.html")
        if install and self._written:
            files = " ".join(map(shell_word, self._written))
            tell(f'To commit it: git add {files} && git commit -m "Add archline"')
        if install and is_complete and self._graph is not None:
            _tell_how_to_try(check, self._graph)
        return is_complete

    def _keeps_a_diagram(self, *, held_to_code: bool) -> bool:
        with session_with_progress(self._folders) as session:
            self._graph = existing_diagram(session, held_to_code=held_to_code)
        if self._graph is not None:
            tell(f"Kept {self._graph}, and drafted no other diagram.")
        return self._graph is not None

    def _record_debt(self) -> None:
        with session_with_progress(self._folders) as session:
            baseline = start_baseline(session)
        counts = [f"{count:,} {code}" for code, count in sorted(baseline.counts_by_code.items())]
        if counts:
            tell(f"Wrote {baseline.name}, with what is wrong already: {', '.join(counts)}.")
            self._written.append(baseline.name)
        if baseline.is_ignored:
            tell(
                f"git ignores it, so it counts only after `git add -f {shell_word(baseline.name)}`."
            )

    def _tell_of_graph(self, graph: DraftedGraph) -> None:
        self._graph = graph.name
        self._written.append(graph.name)
        tell(f"Wrote {graph.name}: {plural(graph.nodes, 'node')}, {plural(graph.edges, 'edge')}.")
        if graph.left_out is not None:
            self._tell_of_left_out(graph.left_out)
        if graph.unjudged:
            folders = [f"{folder} ({cause})" for folder, cause in graph.unjudged.items()]
            tell(f"Not judged, so not drawn: {some(folders, _MOST_NAMES_SHOWN)}.")

    def _tell_of_left_out(self, left_out: LeftOut) -> None:
        paths = some(left_out.paths, _MOST_NAMES_SHOWN)
        if not left_out.zones_to_add:
            tell(f"Left out, by the zones in {left_out.config}: {paths}.")
            self._written.append(left_out.config)
            return
        tell(f"Left out {paths}. To keep them from being judged, add to {left_out.config}:")
        for line in left_out.zones_to_add.splitlines():
            tell(f"  {line}")


def _tell_how_to_try(check: FirstCheck, graph: str) -> None:
    if check.report.accounts:
        tell("To see it work, commit an import that the diagram or its rules do not allow.")
    else:
        tell(f'No import is judged yet. For that, give {graph} the setting "reconcile": true.')


def _tell_of_check(check: FirstCheck) -> None:
    if check.unread_languages:
        advice = advice_for(check.unread_languages)
        titles = [LANGUAGES[language].title for language in check.unread_languages]
        tell(f"Warning: for want of a grammar, {some(titles)} went unread.")
        tell(f"To judge that code too, {advice}. Then run `archline sync`.")
    findings = check.report.shown
    if findings:
        tell(f"`archline check` still finds {check.report.tally()}.")
    unrecordable = sorted({each.code.name for each in findings if not each.code.recordable})
    if unrecordable:
        tell(f"Run it, and mend {some(unrecordable)}, which no baseline can excuse.")
    elif findings:
        tell("To put what is wrong already on record: archline baseline")


def _tell_of_linters(check: FirstCheck) -> None:
    """On standard error, as standard output has the hook's entry alone."""
    linters = check.linters
    if not linters.lines:
        return
    tell(f"To have `archline check --linters` run your linters too, add to {check.config}:")
    for line in linters.lines:
        tell(f"  {line}")
    if linters.left_out:
        tell(f"  # Likewise: {some(linters.left_out)}")


def _tell_of_differences(matrix: WrittenMatrix) -> None:
    for note in matrix.notes:
        tell(f"Note: {note.removesuffix('.')}.")
    if matrix.omissions:
        tell(f"Not translated, so keep {matrix.tool} for these, or write them anew:")
    for omission in matrix.omissions:
        tell(f"  {omission.place}: {omission.name}: {omission.cause}")
