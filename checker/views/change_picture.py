"""A Mermaid picture of what changed in a diagram, among its neighbours."""

from collections.abc import Sequence

from archline.canonical.base.wording import plural
from archline.canonical.graph.alignment import align
from archline.canonical.graph.changes import changes_between
from archline.canonical.graph.document import Record
from archline.checker.notations.mermaid import writer as mermaid

Records = tuple[list[Record], list[Record]]  # nodes and edges

# Mermaid refuses more than 500 edges or 50,000 characters, and a reader gives up sooner.
_MOST_NODES, _MOST_EDGES, _LONGEST_LABEL = 50, 100, 40
# A sign as well as a colour, for those who cannot tell the colours apart.
_SIGNS = {"added": "+", "removed": "\N{MINUS SIGN}", "changed": "~"}
_STYLES = {
    "added": "stroke:#1a7f37,stroke-width:3px",
    "removed": "stroke:#cf222e,stroke-width:3px,stroke-dasharray:5 5",
    "changed": "stroke:#bf8700,stroke-width:3px",
}


def change_picture(old: Records, new: Records) -> str:
    """Markdown: a fenced flowchart and its legend, or "" if no node or edge differs.

    Nodes have a string `id` and edges a string `from` and `to`, as `plain_records` gives them.
    A difference in any other field counts as a change.
    """
    before, after = align(*({"nodes": nodes, "edges": edges} for nodes, edges in (old, new)))
    verbs = {change.key: change.verb for change in changes_between(before, after)}
    if not verbs:
        return ""
    records = before | after
    nodes = {r["id"]: (r, verbs.get(key)) for key, r in records.items() if key.section == "nodes"}
    edges = [(r, verbs.get(key)) for key, r in records.items() if key.section == "edges"]
    changed_nodes = dict.fromkeys(id_ for id_, (_, verb) in nodes.items() if verb)
    changed_edges = [(edge, verb) for edge, verb in edges if verb]
    centre = changed_nodes | _ends(changed_edges)
    near = [(e, v) for e, v in edges if not v and (e["from"] in centre or e["to"] in centre)]
    wanted_nodes, wanted_edges = list(centre | _ends(near)), [*changed_edges, *near]

    ids = wanted_nodes[:_MOST_NODES]
    boxes = [nodes.get(id_, ({}, None)) for id_ in ids]
    drawn = [{"id": id_, "label": _label(*box, id_)} for id_, box in zip(ids, boxes, strict=True)]
    names = {id_: f"n{at}" for at, id_ in enumerate(ids)}
    links = [(e, v) for e, v in wanted_edges if e["from"] in names and e["to"] in names]
    del links[_MOST_EDGES:]
    lines = mermaid.picture(drawn, [e | {"label": _label(e, v, "")} for e, v in links], names)
    lines += (f"  style n{at} {_STYLES[verb]}" for at, (_, verb) in enumerate(boxes) if verb)
    lines += (f"  linkStyle {at} {_STYLES[verb]}" for at, (_, verb) in enumerate(links) if verb)

    legend = ", ".join(f"`{sign}` {verb}" for verb, sign in _SIGNS.items()) + "."
    left_out = len(wanted_nodes) - len(ids), len(wanted_edges) - len(links)
    if any(left_out):
        legend += f" Not drawn: {plural(left_out[0], 'node')} and {plural(left_out[1], 'edge')}."
    return "\n".join(("```mermaid", "flowchart LR", *lines, "```", "", legend, ""))


def _ends(edges: Sequence[tuple[Record, str | None]]) -> dict[str, None]:
    return dict.fromkeys(edge[end] for edge, _ in edges for end in ("from", "to"))


def _label(record: Record, verb: str | None, otherwise: str) -> str:
    label = record.get("label")
    text = label if label and isinstance(label, str) else otherwise
    if len(text) > _LONGEST_LABEL:
        text = text[:_LONGEST_LABEL] + "..."
    return f"{_SIGNS[verb]} {text}".rstrip() if verb else text
