"""Imports that the diagram or its matrix does not permit."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from archline.canonical.base.wording import some
from archline.checker.constraints.allow_deny import Breach, chain_breach, layer_breach, rule_breach
from archline.checker.files.globs import any_covers
from archline.checker.files.paths import joined
from archline.checker.languages.scanner import Import
from archline.checker.matrix.nodes import Ruling
from archline.checker.model.findings import Code, Finding
from archline.checker.model.place import Place
from archline.checker.model.tangles import Successors, find_tangles, shortest_path
from archline.checker.project.checked_diagram import Case
from archline.checker.project.ownership import lineage, strings_in
from archline.checker.project.reconciliation import Pair, Reconciliation, Statement, statements
from archline.checker.rules.drawing.cycles import describe_cycle, edges_inside


def example(web: str = "import stock\n", stock: str = "", more: str = "", fields: str = "") -> str:
    """Two packages, and a diagram on which web depends on stock."""
    return f"""\
# shop.graph.json
{{"archline":{{"reconcile":true}},
 "nodes":[{{"id":"web","refs":["web"]}},{{"id":"stock","refs":["stock"]{fields}}}],
 "edges":[{{"from":"web","to":"stock"}}]}}
# web/__init__.py
{web}# stock/__init__.py
{stock}{more}"""


_DENY = '# shop.matrix.json\n{"rules":[{"id":"R1","source":"stock","deny":["web"]}]}\n'
_LAYERS = """\
# shop.matrix.json
{"layers":[{"name":"top","members":["web"]},{"name":"core","members":["stock"]}]}
"""
_PUBLIC = {"more": "# stock/tables.py\n", "fields": ',"public":["stock/__init__.py"]'}

UNDRAWN = Code(
    "SRC_UNDRAWN_IMPORT",
    "error",
    meaning="One node imports another, no rule forbids it, and the diagram has no such edge.",
    why="A new dependency is a decision. Until it is drawn, the diagram is out of date.",
    fix="Remove the import, or draw the edge; `archline sync` draws every permitted one.",
    bad=example(stock="import web\n"),
    good=example(),
)
DISALLOWED = Code(
    "SRC_DISALLOWED_IMPORT",
    "error",
    meaning="An import breaks a rule of the matrix. `drawn` in the evidence says whether the "
    "diagram shows the dependency or hides it.",
    why="The rules are there for the code. The diagram only stands for it.",
    fix="Remove the import, go through a node that is allowed, or change the rule.",
    bad=example(stock="import web\n", more=_DENY),
    good=example(more=_DENY),
)
LAYER_VIOLATION = Code(
    "SRC_LAYER_VIOLATION",
    "error",
    meaning="An import leads from a lower layer of the matrix to a higher one, or crosses a "
    "boundary in `architectureRules`.",
    why="A lower layer that imports a higher one can no longer be used or tested without it.",
    fix="Move the shared code down, or have the higher layer pass it in.",
    bad=example(stock="import web\n", more=_LAYERS),
    good=example(more=_LAYERS),
)
CYCLE = Code(
    "SRC_CYCLE",
    "error",
    meaning="Imports form a cycle between nodes, and the diagram does not show it.",
    why="The parts are drawn as if one could stand without the other, and it cannot.",
    fix="Remove one of the imports, or move what both sides need into a third node.",
    bad=example(stock="import web\n"),
    good=example(),
)
PRIVATE = Code(
    "SRC_PRIVATE_IMPORT",
    "error",
    meaning="An import from outside a node reaches a file that its `public` globs do not match.",
    why="What others import cannot be changed freely. `public` says what they may rely on.",
    fix="Import through a public file, or add this one to the node's `public`.",
    bad=example("import stock.tables\n", **_PUBLIC),
    good=example(**_PUBLIC),
)


def check(case: Case, code: Reconciliation) -> Iterator[Finding]:
    for pair, imports in code.imports.items():
        for kind, breach in _breaches(case, code, pair):
            yield from (_finding(case, code, pair, i, kind, breach) for i in statements(imports))
    yield from _private(case, code)
    onward: list[list[int]] = [[] for _ in case.graph.ids]
    for start, end in sorted(pair for pair in code.imports if not code.is_nested(pair)):
        onward[start].append(end)
    yield from _hidden_cycles(case, code, onward)
    if code.ruling:
        yield from _denied_chains(case, code, code.ruling, onward)


def _breaches(case: Case, code: Reconciliation, pair: Pair) -> list[tuple[Code, Breach]]:
    start, end = names = case.graph.ids[pair[0]], case.graph.ids[pair[1]]
    breaches = []
    if code.ruling and not code.ruling.verdict(*pair).allowed:
        breaches.append((DISALLOWED, rule_breach(code.ruling, *pair, names)))
    if code.ruling and code.ruling.climbs(*pair):
        breaches.append((LAYER_VIOLATION, layer_breach(code.ruling, *pair, names)))
    if breaches or code.edge_for(pair) is not None or code.is_nested(pair):
        return breaches
    place = case.diagram.node_place(pair[0])
    by_sync = "; `archline sync` does that" if case.diagram.notation == "graph" else ""
    message = f"{start} imports {end}, and the diagram has no such edge"
    return [(UNDRAWN, Breach(message, {}, f"draw the edge from {start} at {place}{by_sync}"))]


def _finding(
    case: Case, code: Reconciliation, pair: Pair, statement: Statement, kind: Code, breach: Breach
) -> Finding:
    edge, found = code.edge_for(pair), statement.first
    cited = case.diagram.node_place(pair[0]) if edge is None else case.diagram.edge_place(edge)
    evidence = {
        "edge": {
            "from": case.graph.ids[pair[0]],
            "to": case.graph.ids[pair[1]],
            "line": cited.line,
        },
        "import": import_evidence(found),
        "drawn": edge is not None,
        **breach.evidence,
    }
    help = f"remove the import, or {breach.way_out}"
    finding = kind.at(
        Place(found.source, found.line), breach.message, evidence, help, breach.reason
    )
    return finding._replace(groupable=True, parts=statement.files.copy)


def import_evidence(found: Import) -> dict[str, Any]:
    return {
        "from": found.source,
        "to": found.target,
        "line": found.line,
        "typeOnly": found.type_only,
    }


def _private(case: Case, code: Reconciliation) -> Iterator[Finding]:
    graph, root = case.graph, case.diagram.path_setting("root") or ""
    public = {n: [joined(root, g) for g in strings_in(globs)] for n, globs in graph.field("public")}
    for pair, imports in code.imports.items() if public else ():
        around_start = lineage(graph, pair[0])
        for node in (n for n in lineage(graph, pair[1]) if n in public and n not in around_start):
            past = [
                i for i in imports if i.kind == "file" and not any_covers(public[node], i.target)
            ]
            for found in statements(past):
                name, allowed = graph.ids[node], some(public[node]) or "nothing"
                message = (
                    f"{graph.ids[pair[0]]} imports {found.first.target}, which is private to {name}"
                )
                way_out = f"use what is public at {case.diagram.node_place(node)}: {allowed}"
                breach = Breach(message, {"node": name, "public": public[node]}, way_out)
                yield _finding(case, code, pair, found, PRIVATE, breach)


def _denied_chains(
    case: Case, code: Reconciliation, ruling: Ruling, onward: Successors
) -> Iterator[Finding]:
    for rule, chain in ruling.denied_chains(onward):
        steps = list(pairwise(chain))
        breach = chain_breach(ruling, rule, chain, case.graph.ids)
        path = [import_evidence(code.imports[step][0]) for step in steps]
        drawn = all(code.edge_for(step) is not None for step in steps)
        breach = breach._replace(evidence=breach.evidence | {"path": path, "drawn": drawn})
        for statement in statements(code.imports[steps[0]]):
            yield _finding(case, code, (chain[0], chain[-1]), statement, DISALLOWED, breach)


def _hidden_cycles(case: Case, code: Reconciliation, onward: Successors) -> Iterator[Finding]:
    graph = case.graph
    tangles = find_tangles(onward)
    drawn = find_tangles(graph.successors) if tangles else []
    shown = {node: tangle.members[0] for tangle in drawn for node in tangle.members}
    for tangle in tangles:
        inside = set(tangle.members)
        pairs = [(start, end) for start in tangle.members for end in onward[start] if end in inside]
        hidden = [(a, b) for a, b in pairs if shown.get(a, a) != shown.get(b, b)]
        if not hidden:
            continue
        # The finding stands at the import most likely to be the newcomer.
        start, end = min(hidden, key=lambda p: (code.edge_for(p) is not None, len(code.imports[p])))
        cycle = [start, *shortest_path(end, onward.__getitem__, start.__eq__)]
        steps = [code.imports[step][0] for step in pairwise(cycle)]
        names = [graph.ids[node] for node in cycle]
        evidence = {
            "cycle": names,
            "path": list(map(import_evidence, steps)),
            "members": len(inside),
        }
        message = (
            f"import {describe_cycle(names, len(inside))}; {case.diagram.name} does not show it"
        )
        help = f"break it at one of {some([f'{step.source}:{step.line}' for step in steps])}"
        finding = CYCLE.at(Place(steps[0].source, steps[0].line), message, evidence, help)
        yield finding._replace(parts=partial(edges_inside, tangle, onward, graph.ids))
