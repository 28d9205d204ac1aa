"""Refs that lead nowhere, and refs that two nodes claim."""

from collections.abc import Iterator
from itertools import pairwise

from archline.canonical.base.wording import quote, shell_word
from archline.checker.model.findings import Code, Finding
from archline.checker.model.refs import RefMoves, ResolvedRef
from archline.checker.project.checked_diagram import Case


def _example(first: str, second: str) -> str:
    return f"""\
# shop.graph.json
{{"nodes":[{{"id":"billing","refs":["{first}"]}},{{"id":"tax","refs":["{second}"]}}]}}
# src/billing/invoice.py
# src/billing/tax.py
"""


UNRESOLVED = Code(
    "REF_UNRESOLVED",
    "error",
    meaning="An entry of a node's `refs` matches no file or folder. At commit, only what is being "
    "committed counts.",
    why="Refs tie the drawing to the code. When the code moves and the ref stays, the diagram "
    "describes something that is gone.",
    fix="Point the ref at the new place, `git add` the path, or remove the ref.",
    bad=_example("src/invoices", "src/billing/tax.py"),
    good=_example("src/billing", "src/billing/tax.py"),
)
OWNERSHIP = Code(
    "OWNERSHIP_CONFLICT",
    "warning",
    meaning="Two nodes have the same ref, and neither contains the other.",
    why="A path belongs to the ref with the longest literal prefix. A tie leaves no one owner.",
    fix="Narrow one of the refs, or make one node the `parent` of the other.",
    bad=_example("src/billing", "src/billing"),
    good=_example("src/billing", "src/billing/tax.py"),
)

_MOST_HINTS = 50  # each takes a pass over the tree


def check_unresolved(case: Case) -> Iterator[Finding]:
    renames, root = RefMoves(case.renames), case.diagram.path_setting("root") or ""
    for count, ref in enumerate(ref for ref, resolved in case.refs if resolved is None):
        name = case.graph.ids[ref.node]
        evidence = {"node": name, "ref": ref.written}
        fault, help = "matches nothing", "correct the ref, or remove it"
        if not ref.readings:
            fault = "is not a path inside the repository"
        elif moved := renames.follow(ref, root):
            fault, help = (
                f"{fault}: this change moved it to {moved}",
                "point the ref there; `archline sync` does that",
            )
            evidence["movedTo"] = moved
        elif count < _MOST_HINTS:
            help = _hint(case, ref.readings[-1][0]) or help
        message = f"the ref {quote(ref.written)} of {name} {fault}"
        yield UNRESOLVED.at(case.diagram.ref_place(ref.node, ref.position), message, evidence, help)


def _hint(case: Case, pattern: str) -> str | None:
    if "\\" in pattern:
        return "separate folders with / on every system"
    folded = pattern.lower()
    for path in case.tree.paths:
        if f"{path.lower()}/".startswith(f"{folded}/"):
            return f"case matters: the path is {path[: len(pattern)]}"
    if case.tree.leaves_out(pattern):
        return f"it is on disk, but git has no file of it: run `git add {shell_word(pattern)}`"
    return None


def check_ownership(case: Case) -> Iterator[Finding]:
    graph, diagram = case.graph, case.diagram
    claims: dict[tuple[str, str], dict[int, ResolvedRef]] = {}
    for resolved in case.resolved_refs:
        claims.setdefault((resolved.pattern, resolved.anchor), {})[resolved.ref.node] = resolved
    for claim in (claim for claim in claims.values() if len(claim) > 1):
        for first, second in pairwise(sorted(claim, key=graph.nesting_order)):
            if graph.contains(first, second):
                continue
            written, pair = claim[second].ref.written, sorted((first, second))
            nodes = [{"id": graph.ids[n], "line": diagram.node_place(n).line} for n in pair]
            yield OWNERSHIP.at(
                diagram.node_place(pair[1]),
                f"{nodes[0]['id']} and {nodes[1]['id']} both have the ref {quote(written)}",
                {"ref": written, "nodes": nodes},
                "narrow one of the refs, or make one node the parent of the other",
            )
