"""Where the diagram and the code fail to cover each other, and code that could not be followed."""

from collections.abc import Iterable, Iterator

from archline.canonical.base.errors import MissingExtra
from archline.canonical.base.wording import plural, quote, some
from archline.checker.files.globs import covered
from archline.checker.languages.registry import LANGUAGES, language_of
from archline.checker.languages.scanner import GRAMMAR_MISSING, Scan
from archline.checker.model.findings import Code, Finding
from archline.checker.model.place import Place
from archline.checker.project.checked_diagram import Case
from archline.checker.project.ownership import lineage
from archline.checker.project.reconciliation import Reconciliation
from archline.checker.rules.code.imports import example

UNBACKED = Code(
    "SRC_UNBACKED_EDGE",
    "warning",
    meaning="The diagram draws an edge between two nodes that own code, and no import backs it.",
    why="The edge is out of date, and while it stays it lets the dependency come back unnoticed.",
    fix="Remove it; `archline sync --prune` does. If it is a call at run time, give it "
    '`"import": false`.',
    bad=example(web=""),
    good=example(),
)
UNOWNED = Code(
    "SRC_UNOWNED_FILE",
    "warning",
    meaning="A folder has source files that no node's `refs` cover.",
    why="Imports from and to those files are not judged.",
    fix="Add them to a node's refs, or put them in a zone that is not judged.",
    bad=example(more="# search/index.py\n"),
    good=example(),
)
UNREADABLE = Code(
    "SRC_UNREADABLE",
    "warning",
    meaning="A source file or a manifest could not be read in full: a syntax error, an unknown "
    "encoding, or a language whose grammar is not installed.",
    why="An import that was not seen was not judged.",
    fix="Correct the file, or install the `scan` extra.",
    bad=example(stock='NAME = """Stock\n'),
    good=example(stock='NAME = """Stock"""\n'),
)
UNRESOLVED = Code(
    "SRC_UNRESOLVED",
    "warning",
    meaning="A relative import, or one of a package in this repository, leads to no file.",
    why="Either it is broken, or it leads to a file that is generated or ignored, and so the "
    "dependency was not judged.",
    fix="Correct the import, or `git add` the file.",
    bad=example(stock="from .tables import ROWS\n"),
    good=example(stock="from .tables import ROWS\n", more="# stock/tables.py\n"),
)


def check(case: Case, code: Reconciliation) -> Iterator[Finding]:
    help = 'remove the edge, or mark a call at run time with "import": false'
    if case.diagram.notation != "graph":
        help = "remove the edge, or draw a call at run time as a plain link"
    for edge in unbacked_edges(case, code):
        (start, end), evidence = case.graph.ends(edge), {"edge": case.diagram.edge_evidence(edge)}
        message = f"nothing in {start} imports {end}"
        yield UNBACKED.at(case.diagram.edge_place(edge), message, evidence, help)
    yield from _unowned(case, code)
    yield from scan_faults(code.scan)


def unbacked_edges(case: Case, code: Reconciliation) -> list[int]:
    graph = case.graph

    def holders(paths: Iterable[str]) -> set[int]:
        owners = {code.owners[path] for path in paths if path in code.owners}
        return {node for owner in owners for node in lineage(graph, owner)}

    scanned = holders(code.files)
    # An import that could not be followed may be the very one that backs the edge.
    unfollowed = [found.source for found in code.scan.imports if found.kind == "unresolved"]
    starts = scanned - holders(
        unfollowed + [unreadable.path for unreadable in code.scan.unreadable]
    )
    ends = scanned | code.packages.nodes
    backed = {covering for pair in code.all_imports for covering in code.covering(pair)}
    return [
        edge
        for edge, (start, end) in enumerate(zip(graph.sources, graph.targets, strict=True))
        if start in starts and end in ends and start != end and (start, end) not in backed
        if edge not in graph.plain_links and graph.edges[edge].get("import") is not False
    ]


def _unowned(case: Case, code: Reconciliation) -> Iterator[Finding]:
    paths = code.scanner.paths
    inside = covered(case.diagram.path_setting("root") or "", paths)
    unowned = {p for p in inside if p not in code.owners and code.scanner.zones.is_judged(p)}
    # In a repository of several services, each diagram leaves the others' files to them.
    for pattern in case.project.reconciled_patterns() if unowned else ():
        unowned.difference_update(covered(pattern, paths))
    by_folder: dict[str, list[str]] = {}
    for path in sorted(unowned):
        by_folder.setdefault(path.rpartition("/")[0] or ".", []).append(path)
    for folder, files in by_folder.items():
        names = some([file.rpartition("/")[2] for file in files], 3)
        message = f"no node owns {plural(len(files), 'file')} in {folder}/: {names}"
        help = f"add it to a node's refs in {case.diagram.file}, or to a zone that is not judged"
        yield UNOWNED.at(Place(files[0], 1), message, {"folder": folder, "files": files}, help)


def scan_faults(scan: Scan) -> Iterator[Finding]:
    without_grammar: dict[str, list[str]] = {}
    for path, line, cause in scan.unreadable:
        if cause == GRAMMAR_MISSING:
            without_grammar.setdefault(language_of(path) or "", []).append(path)
        else:
            help = (
                "correct the file, or if it is not source code, put it in a zone that is not judged"
            )
            message, evidence = f"imports may have been missed: {cause}", {"path": path}
            yield UNREADABLE.at(Place(path, line), message, evidence, help)
    for language, paths in without_grammar.items():
        title = LANGUAGES[language].title
        message = f"{plural(len(paths), 'file')} of {title} went unread: {GRAMMAR_MISSING}"
        help = MissingExtra.advice("scan", hook=True)
        yield UNREADABLE.at(
            Place(paths[0], 1), message, {"language": language, "files": paths}, help
        )
    for found in (found for found in scan.imports if found.kind == "unresolved"):
        message = f"the import of {quote(found.target)} leads to no file"
        evidence = {"path": found.source, "name": found.target}
        help = "correct the import, or `git add` the file"
        yield UNRESOLVED.at(Place(found.source, found.line), message, evidence, help)
