"""Edges that the matrix forbids, and edges that it asks for."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from archline.canonical.base.wording import some
from archline.checker.matrix.nodes import Ruling
from archline.checker.matrix.reader import Matrix, Rule
from archline.checker.model.findings import Code, Finding
from archline.checker.project.checked_diagram import Case


def _example(start: str, end: str, matrix: str) -> str:
    return f"""\
# shop.graph.json
{{"nodes":[{{"id":"web"}},{{"id":"orders"}},{{"id":"stock"}}],
 "edges":[{{"from":"web","to":"orders"}},{{"from":"{start}","to":"{end}"}}]}}
# shop.matrix.json
{matrix}
"""


_DENY = '{"rules":[{"id":"R1","source":"web","deny":["stock"]}]}'
_LAYERS = '{"layers":[{"name":"top","members":["web"]},{"name":"core","members":["stock"]}]}'
_REQUIRE = '{"rules":[{"id":"R2","source":"orders","allow":["stock"],"require":true}]}'

DISALLOWED = Code(
    "UML023_DISALLOWED_EDGE",
    "error",
    meaning='A rule of the matrix denies an edge, or the matrix has `"default": "deny"` and no '
    "rule allows it.",
    why="The matrix records which dependencies the team has agreed to. This one crosses a "
    "boundary that someone drew on purpose.",
    fix="Remove the edge, route it through a node that is allowed, or change the rule. "
    "A deny always wins over an allow.",
    bad=_example("web", "stock", _DENY),
    good=_example("orders", "stock", _DENY),
)
LAYER_VIOLATION = Code(
    "UML024_LAYER_VIOLATION",
    "error",
    meaning="An edge leads from a lower layer of the matrix to a higher one.",
    why="A lower layer that knows a higher one can no longer be used or changed without it.",
    fix="Remove or invert the dependency, or move a node to another layer.",
    bad=_example("stock", "web", _LAYERS),
    good=_example("web", "stock", _LAYERS),
)
MISSING_EDGE = Code(
    "UML025_MISSING_EXPECTED_EDGE",
    "warning",
    meaning='A rule with `"require": true` matches a node that has no edge to anything in the '
    "rule's `allow`, or matches no node.",
    why="Some dependencies are duties, such as every service reporting to the audit log.",
    fix="Draw the edge, or narrow the rule's `source`.",
    bad=_example("web", "stock", _REQUIRE),
    good=_example("orders", "stock", _REQUIRE),
)


class Breach(NamedTuple):
    """Why the matrix forbids a dependency, in words that fit an edge or an import."""

    message: str
    evidence: dict[str, Any]
    way_out: str
    reason: str = ""


def rule_breach(ruling: Ruling, source: int, target: int, names: tuple[str, str]) -> Breach:
    matrix, verdict = ruling.matrix, ruling.verdict(source, target)
    evidence: dict[str, Any] = {"basis": verdict.basis, "matchedRules": verdict.matched}
    refusal = f"{names[0]} may not depend on {names[1]}"
    if verdict.denied_by is None:
        rules = f" (its rules: {some(verdict.matched)})" if verdict.matched else ""
        message = f"{refusal}: the default is deny, and no rule allows it{rules}"
        return Breach(message, evidence, f"allow it in {matrix.place_of(('rules',))}")
    return _denial(matrix, verdict.denied_by, refusal, evidence)


def chain_breach(ruling: Ruling, rule: int, chain: list[int], ids: list[str]) -> Breach:
    names, matched = [ids[node] for node in chain], ruling.verdict(chain[0], chain[-1]).matched
    refusal = f"{names[0]} may not depend on {names[-1]}, as it does through {some(names[1:-1])}"
    evidence = {"basis": "deny", "matchedRules": matched, "chain": names}
    return _denial(ruling.matrix, rule, refusal, evidence)


def _denial(matrix: Matrix, position: int, refusal: str, evidence: dict[str, Any]) -> Breach:
    rule = matrix.rules[position]
    way_out = f"change {rule.id} at {matrix.place_of(('rules', position))}"
    evidence = evidence | {"rule": rule.id} | ({"decision": rule.adr} if rule.adr else {})
    return Breach(f"{refusal} (rule {rule.id})", evidence, way_out, _reason(rule))


def _reason(rule: Rule) -> str:
    return f"{rule.reason} See {rule.adr}".lstrip() if rule.adr else rule.reason


def layer_breach(ruling: Ruling, source: int, target: int, names: tuple[str, str]) -> Breach:
    lower, higher = (ruling.matrix.layers[ruling.layer_of[node]].name for node in (source, target))
    place = ruling.matrix.place_of(("layers", ruling.layer_of[source]))
    message = f"{names[0]} (layer {lower}) may not depend on {names[1]} (higher layer {higher})"
    return Breach(message, {"fromLayer": lower, "toLayer": higher}, f"change the layers at {place}")


def check_rules(case: Case) -> Iterator[Finding]:
    graph, diagram, ruling = case.graph, case.diagram, case.ruling
    if ruling is None:
        return
    for edge in ruling.forbidden(graph.sources, graph.targets):
        breach = rule_breach(ruling, graph.sources[edge], graph.targets[edge], graph.ends(edge))
        evidence = {"edge": diagram.edge_evidence(edge), **breach.evidence}
        help = f"remove the edge, or {breach.way_out}"
        yield DISALLOWED.at(diagram.edge_place(edge), breach.message, evidence, help, breach.reason)


def check_layers(case: Case) -> Iterator[Finding]:
    graph, diagram, ruling = case.graph, case.diagram, case.ruling
    if ruling is None:
        return
    for edge in ruling.upward(graph.sources, graph.targets):
        breach = layer_breach(ruling, graph.sources[edge], graph.targets[edge], graph.ends(edge))
        evidence = {"violations": [diagram.edge_evidence(edge) | breach.evidence]}
        help = f"remove or reverse the edge, or {breach.way_out}"
        yield LAYER_VIOLATION.at(diagram.edge_place(edge), breach.message, evidence, help)


def check_required(case: Case) -> Iterator[Finding]:
    graph, ruling = case.graph, case.ruling
    if ruling is None or not any(rule.require for rule in ruling.matrix.rules):
        return
    onward = graph.successors
    if graph.plain_links:  # the matrix judges a plain link as written
        onward = [list(targets) for targets in onward]
        for edge in graph.plain_links:
            onward[graph.sources[edge]].append(graph.targets[edge])
    for position, rule in enumerate(ruling.matrix.rules):
        if not rule.require:
            continue
        sources = sorted(set(ruling.sources_of(rule)) - graph.containers)
        expected = {node for pattern in rule.allow for node in ruling.find(pattern)}
        unmet = [node for node in sources if expected.isdisjoint(onward[node])]
        if sources and not unmet:
            continue
        names = [graph.ids[node] for node in unmet]
        missing = {"rule": rule.id, "source": rule.source, "expected": list(rule.allow)}
        evidence = {"missing": [missing | {"unsatisfiedFrom": names, "noSourceMatch": not sources}]}
        wanted = " or ".join(rule.allow)
        if unmet:
            place = case.diagram.node_place(unmet[0])
            message = f"{some(names)} must depend on {wanted} (rule {rule.id})"
        else:
            place = case.diagram.place_of(("nodes",))
            message = f"rule {rule.id} requires an edge to {wanted}, but no node matches its source"
        help = f"draw it, or change {rule.id} at {ruling.matrix.place_of(('rules', position))}"
        yield MISSING_EDGE.at(place, message, evidence, help, _reason(rule))._replace(
            parts=names.copy
        )
