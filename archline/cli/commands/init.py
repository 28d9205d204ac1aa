import os
from collections import Counter

import click

from archline.app.baseline import update_baseline
from archline.app.session import working_project
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import plural, shell_word, some
from archline.canonical.store.file_store import NEW
from archline.checker.debt import BASELINE_FILE
from archline.checker.engine.report import Report
from archline.checker.engine.run import judge
from archline.checker.languages.registry import LANGUAGES, language_of
from archline.checker.project import selection as scope
from archline.checker.project.project import Project
from archline.checker.refactor.drafting import draft, left_out, main_folder
from archline.cli.console import progress, show, tell
from archline.hooks.store import Store
from archline.hooks.workspace import Workspace

_FILE = "architecture.graph.json"
_SNIPPET = """\
repos:
  - repo: /path/to/archline  # a clone of archline, or its URL
    rev: main
    hooks:
      - id: archline-check
        args: [--fix]
"""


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
    with progress():
        with working_project(names) as (workspace, project):
            name = workspace.name_of(_FILE)
            if os.path.lexists(name):
                raise ArchlineError(f"{name} exists already; `archline sync` brings it up to date")
            top = workspace.path_of(folder) if folder else main_folder(project)
            graph, skipped = draft(project, top, depth), left_out(project, top)
        Store(name).put(graph, NEW)
    nodes, edges = plural(len(graph["nodes"]), "node"), plural(len(graph["edges"]), "edge")
    tell(f"Wrote {name}: {nodes}, {edges}.")
    if skipped:
        tell(
            f"Not judged, so not drawn: {some(skipped, 10)}. The config's `zones` can change that."
        )
    if len(graph["nodes"]) < 3:
        tell("For more nodes, delete it and run `archline init DIR --depth N`.")
    with progress(), working_project(names) as (workspace, project):
        report = _record_debt(workspace, project)
    tell(f"To look at it: archline convert {shell_word(name)} --to mermaid")
    tell("To check every commit, add this to .pre-commit-config.yaml:")
    show(_SNIPPET + _dependencies(report))


def _record_debt(workspace: Workspace, project: Project) -> Report:
    """A baseline that exists holds decisions, and is left as it is."""
    if not os.path.lexists(workspace.on_disk(BASELINE_FILE)):
        update = update_baseline(workspace, project, add=True)
        if by_code := Counter(record.identity.code for record in update.after):
            counts = ", ".join(f"{count:,} {code}" for code, count in sorted(by_code.items()))
            tell(f"Wrote {workspace.name_of(BASELINE_FILE)}, with what is wrong already: {counts}.")
    with working_project([workspace.root]) as (_, recorded):
        report = judge(recorded, scope.everything(recorded))
    if report.findings:
        tell(f"`archline check` still finds {report.tally()}.")
    return report


def _dependencies(report: Report) -> str:
    files = (file for case in report.cases if case.code for file in case.code.files)
    if not any(LANGUAGES[language_of(file) or ""].grammars for file in files):
        return ""
    return '        additional_dependencies: [".[scan]"]\n'
