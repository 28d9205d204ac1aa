"""Where the diagram and the code fail to cover each other."""

import posixpath
from collections.abc import Iterator

from archline.canonical.base.wording import plural, some
from archline.checker.model.codes import Code
from archline.checker.model.examples import import_example
from archline.checker.model.findings import Blame, Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import ImportedDependencies
from archline.checker.project.reconciliation import Reconciliation
from archline.checker.rules.rule import code_rule

UNBACKED_EDGE = Code(
    "SRC_UNBACKED_EDGE",
    "warning",
    category="code",
    lies_in="code",
    meaning="The diagram draws an edge between two nodes that own code, and no import backs it.",
    why="The edge is out of date, and while it stays it lets the dependency come back unnoticed.",
    fix="Remove it; `archline sync --prune` does. If it is a call at run time, give it "
    '`"import": false`.',
    bad=import_example(web=""),
    good=import_example(),
)
UNOWNED_FILE = Code(
    "SRC_UNOWNED_FILE",
    "warning",
    category="code",
    lies_in="code",
    meaning="A folder has source files that no node's `refs` cover.",
    why="Imports from and to those files are not judged.",
    fix="Add them to a node's refs, or put them in a zone that is not judged.",
    bad=import_example(more_files="# search/index.py\n"),
    good=import_example(),
)

_MOST_FILES_NAMED = 3


def check_unbacked(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    diagram = checked.diagram
    fix = Fix("remove the edge, or draw a call at run time as a plain link")
    if diagram.is_graph_document:
        fix = Fix('remove the edge, or mark a call at run time with "import": false')
    for edge in unbacked_edges(imports.reconciliation):
        ends = checked.graph.ends(edge)
        yield Finding(
            UNBACKED_EDGE,
            diagram.edge_place(edge),
            f"nothing in {ends.source} imports {ends.target}",
            subject=Subject(ends=ends),
            fix=fix,
            evidence={"edge": diagram.edge_evidence(edge)},
            blame=Blame(dependency=ends),
        )


def unbacked_edges(reconciliation: Reconciliation) -> list[int]:
    """The edges that an import would have to back, and none does."""
    graph = reconciliation.graph
    scan = reconciliation.scan
    # An import that could not be followed may be the very one that backs the edge.
    in_doubt = [found.source for found in scan.imports if found.kind == "unresolved"]
    in_doubt += [unreadable.path for unreadable in scan.unreadable]
    in_doubt += reconciliation.account.files_counted_as("unread")
    with_code = reconciliation.nodes_holding(reconciliation.files)
    sources = with_code - reconciliation.nodes_holding(in_doubt)
    targets = with_code | reconciliation.packages.nodes
    edges = []
    for edge, (source, target) in enumerate(graph.pairs()):
        if edge in graph.plain_links or graph.edges[edge].get("import") is False:
            continue
        needs_import = source in sources and target in targets and source != target
        if not needs_import or (source, target) in reconciliation.all_imports:
            continue
        if not reconciliation.pairs_behind((source, target)):
            edges.append(edge)
    return edges


def check_unowned(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    by_folder: dict[str, list[str]] = {}
    for path in imports.reconciliation.account.files_counted_as("unowned"):
        by_folder.setdefault(posixpath.dirname(path) or ".", []).append(path)
    fix = Fix(f"add it to a node's refs in {checked.diagram.file}, or to a zone that is not judged")
    for folder, files in by_folder.items():
        names = some(list(map(posixpath.basename, files)), _MOST_FILES_NAMED)
        yield Finding(
            UNOWNED_FILE,
            Place(files[0], 1),
            f"no node owns {plural(len(files), 'file')} in {folder}/: {names}",
            subject=Subject(folder=folder),
            parts=frozenset(files),
            fix=fix,
            evidence={"folder": folder, "files": files},
        )


RULE = code_rule(check_unbacked, check_unowned)
