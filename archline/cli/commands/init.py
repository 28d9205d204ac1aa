import click

from archline.app.init import DraftedGraph, FirstBaseline, draft_graph, first_check, start_baseline
from archline.canonical.base.wording import plural, shell_word, some
from archline.cli.console import show, tell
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
@click.argument(
    "folder", required=False, metavar="[DIR]", type=click.Path(exists=True, file_okay=False)
)
@click.option(
    "--depth",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    help="How many folders below DIR a node stands.",
)
def command(folder: str | None, depth: int) -> None:
    """Draft architecture.graph.json from the code's imports, and a baseline.

    DIR is by default the folder that holds all the production code. Nothing is overwritten.
    """
    names = [folder] if folder else []
    with session_with_progress(names) as session:
        graph = draft_graph(session, folder, depth)
    _tell_of_graph(graph)

    with session_with_progress(names) as session:
        _tell_of_baseline(start_baseline(session))
        check = first_check(session)
    if check.report.shown:
        tell(f"`archline check` still finds {check.report.tally()}.")

    tell(f"To look at it: archline convert {shell_word(graph.name)} --to mermaid")
    tell("To check every commit, add this to .pre-commit-config.yaml:")
    show(_SNIPPET)
    if check.needs_scan_extra:
        show(_SCAN_EXTRA)


def _tell_of_graph(graph: DraftedGraph) -> None:
    tell(f"Wrote {graph.name}: {plural(graph.nodes, 'node')}, {plural(graph.edges, 'edge')}.")
    if graph.left_out:
        left_out = some(graph.left_out, _MOST_NAMES_SHOWN)
        tell(f"Not judged, so not drawn: {left_out}. The config's `zones` can change a zone.")
    if graph.nodes < _FEWEST_USEFUL_NODES:
        tell("For more nodes, delete it and run `archline init DIR --depth N`.")


def _tell_of_baseline(baseline: FirstBaseline) -> None:
    counts = [f"{count:,} {code}" for code, count in sorted(baseline.counts_by_code.items())]
    if counts:
        tell(f"Wrote {baseline.name}, with what is wrong already: {', '.join(counts)}.")
