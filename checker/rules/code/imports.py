"""Imports that the matrix permits, but that the diagram does not."""

from collections.abc import Iterable, Iterator

from archline.canonical.base.wording import some
from archline.checker.files.globs import any_covers
from archline.checker.files.paths import joined
from archline.checker.matrix.dependencies import Breach
from archline.checker.model.codes import Code
from archline.checker.model.examples import import_example
from archline.checker.model.findings import Finding
from archline.checker.model.fixes import DrawEdge
from archline.checker.model.graph import strings_in
from archline.checker.model.shared_codes import PRIVATE_IMPORT
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import ImportedDependencies, statements
from archline.checker.rules.rule import code_rule

UNDRAWN_IMPORT = Code(
    "SRC_UNDRAWN_IMPORT",
    "error",
    category="code",
    lies_in="code",
    meaning="One node imports another, no rule forbids it, and the diagram has no such edge.",
    why="A new dependency is a decision. Until it is drawn, the diagram is out of date.",
    fix="Remove the import, or draw the edge; `archline sync` draws every permitted one.",
    bad=import_example(stock="import web\n"),
    good=import_example(),
)


def check_undrawn(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterable[Finding]:
    if not checked.diagram.must_draw_imports:
        return ()
    return undrawn_imports(checked, imports)


def undrawn_imports(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    if not _undrawn(imports):
        return
    imports = checked.code.to_be_drawn()
    for dependency in _undrawn(imports):
        source = imports.sources[dependency]
        ends = imports.ends(dependency)
        way_out = f"draw the edge from {ends.source} at {checked.diagram.node_place(source)}"
        if checked.diagram.is_graph_document:
            way_out += "; `archline sync` does that"
        message = f"{ends.source} imports {ends.target}, and the diagram has no such edge"
        breach = Breach(UNDRAWN_IMPORT, message, way_out=way_out, about={}, evidence={})
        for statement in statements(imports.imports(dependency)):
            yield imports.finding_at(
                statement, [dependency], breach, is_permitted=True, edit=DrawEdge(ends)
            )


def _undrawn(imports: ImportedDependencies) -> list[int]:
    reconciliation = imports.reconciliation
    undrawn = []
    for dependency, pair in enumerate(imports.pairs):
        if imports.is_drawn(dependency) or reconciliation.is_nested(pair):
            continue
        if reconciliation.permits(*pair):  # or else a constraint reports it, and no edge would help
            undrawn.append(dependency)
    return undrawn


def check_private(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    graph = checked.graph
    public: dict[int, list[str]] = {}
    for node, globs in graph.field("public"):
        public[node] = [joined(checked.diagram.root, glob) for glob in strings_in(globs)]
    if not public:
        return
    guard_of = graph.innermost(public.keys())
    for dependency, (source, target) in enumerate(imports.pairs):
        guard = guard_of.get(target)
        while guard is not None and not graph.is_within(source, guard):
            yield from _private_imports(imports, dependency, guard, public[guard])
            if guard not in graph.parents:
                break
            guard = guard_of.get(graph.parents[guard])


def _private_imports(
    imports: ImportedDependencies, dependency: int, node: int, public: list[str]
) -> Iterator[Finding]:
    """The dependency's imports that get into `node` past its `public` globs."""
    submodules = imports.reconciliation.submodules

    def is_open(file: str) -> bool:
        owner = imports.reconciliation.owners.get(file)
        return any_covers(public, file) or owner is None or not imports.graph.is_within(owner, node)

    private = []
    for found in imports.imports(dependency):
        # Which of a submodule's files is imported cannot be seen.
        is_a_file = found.kind == "file" and found.target not in submodules
        if is_a_file and not any(map(is_open, found.one_of or [found.target])):
            private.append(found)
    name = imports.graph.ids[node]
    importer = imports.ends(dependency).source
    for statement in statements(private):
        place = imports.diagram.node_place(node)
        breach = Breach(
            PRIVATE_IMPORT,
            f"{importer} imports {statement.first.target}, which is private to {name}",
            way_out=f"use what is public at {place}: {some(public) or 'nothing'}",
            about={"node": name},
            evidence={"node": name, "public": public},
        )
        yield imports.finding_at(statement, [dependency], breach, is_permitted=True)


RULE = code_rule(check_undrawn, check_private)
