import click

from archline.app.init import (
    DraftedGraph,
    FirstBaseline,
    draft_graph,
    draft_graph_for_rules,
    first_check,
    start_baseline,
)
from archline.app.translate import WrittenMatrix, translate_config
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import plural, shell_word, some
from archline.cli.console import ExitCode, exit_code, show, tell
from archline.cli.sessions import session_with_progress

_FEWEST_USEFUL_NODES = 3
_MOST_NAMES_SHOWN = 10
_SNIPPET = """\
repos:
  - repo: /path/to/archline  # a clone of archline, or its URL
    rev: main
    hooks:
      - id: archline-check
        args: [--fix]
"""
_SCAN_EXTRA = '        additional_dependencies: [".[scan]"]\n'


@click.command("init", short_help="Draft a graph and a baseline from the code's imports.")
@click.argument("folders", nargs=-1, metavar="[DIR]...", type=click.Path(exists=True))
@click.option(
    "--depth",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    help="How many folders below DIR a node stands.",
)
@click.option(
    "--from",
    "config",
    metavar="FILE",
    help="Translate this config of import-linter, tach or dependency-cruiser into a matrix.",
)
def command(folders: tuple[str, ...], depth: int, config: str | None) -> ExitCode:
    """Draft architecture.graph.json from the code's imports, and a baseline.

    DIR is by default the folder that holds all the production code. Nothing is overwritten.
    """
    matrix = None
    if config is None:
        with session_with_progress(folders) as session:
            graph = draft_graph(session, next(iter(folders), None), depth)
        _tell_of_graph(graph)
    else:
        with session_with_progress(folders) as session:
            matrix = translate_config(session, config, folders)
        tell(f"Wrote {matrix.name}: {plural(matrix.rules, 'rule')} from {matrix.tool}.")
        try:
            with session_with_progress(folders) as session:
                graph = draft_graph_for_rules(session, matrix.folders)
            _tell_of_graph(graph)
        except ArchlineError as error:
            tell(f"Drafted no diagram, and the rules need none: {error}.")

    with session_with_progress(folders) as session:
        baseline = start_baseline(session)
        check = first_check(session)
    _tell_of_baseline(baseline)
    if check.report.shown:
        tell(f"`archline check` still finds {check.report.tally()}.")
        if baseline.was_there:
            tell(f"To add that to {baseline.name}: archline baseline")

    tell("To check every commit, add this to .pre-commit-config.yaml:")
    show(_SNIPPET)
    if check.needs_scan_extra:
        show(_SCAN_EXTRA)
    if matrix is not None:
        _tell_of_differences(matrix)
        return exit_code(failed=bool(matrix.omissions))
    return ExitCode.PASSED


def _tell_of_differences(matrix: WrittenMatrix) -> None:
    for note in matrix.notes:
        tell(f"Note: {note}.")
    if matrix.omissions:
        tell(f"Not translated, so keep {matrix.tool} for these, or write them anew:")
    for omission in matrix.omissions:
        tell(f"  {omission.place}: {omission.name}: {omission.cause}")


def _tell_of_graph(graph: DraftedGraph) -> None:
    tell(f"Wrote {graph.name}: {plural(graph.nodes, 'node')}, {plural(graph.edges, 'edge')}.")
    tell(f"To look at it: archline convert {shell_word(graph.name)} --to mermaid")
    if graph.left_out:
        left_out = some(graph.left_out, _MOST_NAMES_SHOWN)
        tell(f"Not judged, so not drawn: {left_out}. The config's `zones` can change a zone.")
    if graph.nodes < _FEWEST_USEFUL_NODES:
        tell("For more nodes, delete it and run `archline init DIR --depth N`.")


def _tell_of_baseline(baseline: FirstBaseline) -> None:
    counts = [f"{count:,} {code}" for code, count in sorted(baseline.counts_by_code.items())]
    if counts:
        tell(f"Wrote {baseline.name}, with what is wrong already: {', '.join(counts)}.")
