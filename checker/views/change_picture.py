"""A Mermaid picture of what changed in a diagram, among its neighbours."""

from typing import NamedTuple

from archline.canonical.base.wording import plural
from archline.canonical.graph.alignment import align
from archline.canonical.graph.changes import changes_between
from archline.canonical.graph.document import Document, Record
from archline.checker.notations.mermaid import writer as mermaid

Records = tuple[list[Record], list[Record]]  # nodes and edges

# Mermaid refuses more than 500 edges or 50,000 characters, and a reader gives up sooner.
_MOST_NODES = 50
_MOST_EDGES = 100
_LONGEST_LABEL = 40
# A sign as well as a colour, for those who cannot tell the colours apart.
_SIGNS = {"added": "+", "removed": "\N{MINUS SIGN}", "changed": "~"}
_STYLES = {
    "added": "stroke:#1a7f37,stroke-width:3px",
    "removed": "stroke:#cf222e,stroke-width:3px,stroke-dasharray:5 5",
    "changed": "stroke:#bf8700,stroke-width:3px",
}


class _Item(NamedTuple):
    """A node or an edge, and what happened to it, if anything did."""

    record: Record
    verb: str | None

    def label(self, otherwise: str) -> str:
        text = self.record.get("label")
        if not (text and isinstance(text, str)):
            text = otherwise
        if len(text) > _LONGEST_LABEL:
            text = text[:_LONGEST_LABEL] + "..."
        if self.verb:
            return f"{_SIGNS[self.verb]} {text}".rstrip()
        return text


def change_picture(old: Records, new: Records) -> str:
    """Markdown: a fenced flowchart and its legend, or "" if no node or edge differs.

    Nodes have a string `id` and edges a string `from` and `to`, as `plain_records` gives them.
    A difference in any other field counts as a change.
    """
    nodes, edges = _compare(old, new)
    changed_edges = [edge for edge in edges if edge.verb]
    centre = [id_ for id_, node in nodes.items() if node.verb] + _ends(changed_edges)
    if not centre:
        return ""
    near_edges = _unchanged_edges_at(set(centre), edges)
    wanted_ids = list(dict.fromkeys(centre + _ends(near_edges)))
    wanted_edges = changed_edges + near_edges

    undeclared = _Item({}, None)
    drawn_nodes = {id_: nodes.get(id_, undeclared) for id_ in wanted_ids[:_MOST_NODES]}
    possible = [edge for edge in wanted_edges if drawn_nodes.keys() >= set(_ends([edge]))]
    drawn_edges = possible[:_MOST_EDGES]

    legend = ", ".join(f"`{sign}` {verb}" for verb, sign in _SIGNS.items()) + "."
    more_nodes = len(wanted_ids) - len(drawn_nodes)
    more_edges = len(wanted_edges) - len(drawn_edges)
    if more_nodes or more_edges:
        legend += f" Not drawn: {plural(more_nodes, 'node')} and {plural(more_edges, 'edge')}."
    lines = ["```mermaid", "flowchart LR", *_flowchart(drawn_nodes, drawn_edges), "```", "", legend]
    return "\n".join(lines) + "\n"


def _compare(old: Records, new: Records) -> tuple[dict[str, _Item], list[_Item]]:
    """The nodes of either version by id, and the edges of either."""
    before, after = align(_as_document(old), _as_document(new))
    verbs = {change.key: change.verb for change in changes_between(before, after)}
    nodes = {}
    edges = []
    for key, record in (before | after).items():
        if key.section == "nodes":
            nodes[record["id"]] = _Item(record, verbs.get(key))
        elif key.section == "edges":
            edges.append(_Item(record, verbs.get(key)))
    return nodes, edges


def _as_document(records: Records) -> Document:
    nodes, edges = records
    return {"nodes": nodes, "edges": edges}


def _ends(edges: list[_Item]) -> list[str]:
    ids = []
    for edge in edges:
        ids += [edge.record["from"], edge.record["to"]]
    return ids


def _unchanged_edges_at(ids: set[str], edges: list[_Item]) -> list[_Item]:
    return [edge for edge in edges if not edge.verb and not ids.isdisjoint(_ends([edge]))]


def _flowchart(nodes: dict[str, _Item], edges: list[_Item]) -> list[str]:
    aliases = {id_: f"n{position}" for position, id_ in enumerate(nodes)}
    node_records = [{"id": id_, "label": node.label(id_)} for id_, node in nodes.items()]
    edge_records = [edge.record | {"label": edge.label("")} for edge in edges]
    lines = mermaid.picture(node_records, edge_records, aliases)
    for id_, node in nodes.items():
        if node.verb:
            lines.append(f"  style {aliases[id_]} {_STYLES[node.verb]}")
    for position, edge in enumerate(edges):
        if edge.verb:
            lines.append(f"  linkStyle {position} {_STYLES[edge.verb]}")
    return lines
