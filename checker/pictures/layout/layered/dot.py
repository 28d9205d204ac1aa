"""Asking Graphviz's dot for the order and the places of slots in their rows.

It is given numbers and no text at all. So no font is loaded, and Fontconfig has no cause to print.
"""

import threading
from typing import Any

from archline.canonical.base.errors import ArchlineError, MissingExtra
from archline.checker.pictures.layout.layered.slots import Slots

_POINTS_AN_INCH = 72
_WIDEST = 20_000  # dot complains of lengths past 65,535
_WIDEST_ROW = 30_000
_GRAPH, _NODE, _EDGE = range(3)
_DEFAULTS = {
    # `nslimit` bounds the steps of the simplex, for each node. One point is the least `nodesep`.
    _GRAPH: {"splines": "none", "nodesep": "0.02", "nslimit": "4", "mclimit": "1"},
    _NODE: {"label": "", "shape": "box", "fixedsize": "true", "width": "1", "ordering": ""},
    _EDGE: {"weight": "1", "tailport": "", "headport": ""},
}
_lock = threading.Lock()  # Graphviz keeps its state in globals


def is_within_reach(slots: Slots) -> bool:
    """Whether dot can handle such lengths."""
    if max(slots.widths) > _WIDEST:
        return False
    return all(sum(slots.widths[slot] for slot in row) <= _WIDEST_ROW for row in slots.by_row())


def middles_by_dot(slots: Slots, *, is_hurried: bool) -> list[int]:
    """The x of each slot's middle. Ties must hold them all together, and join adjacent rows."""
    gv = _graphviz()
    with _lock:
        context = gv.gvContextWithBuiltins()
        graph = gv.agraphnew(b"level", False, True)
        try:
            _describe(gv, graph, slots)
            if is_hurried:
                gv.agset(graph, b"mclimit", b"0.2")
                gv.agset(graph, b"nslimit", b"1")
            if gv.gvLayout(context, graph, b"dot") != 0:
                raise ArchlineError("Graphviz could not lay the graph out")
            _, plain = gv.gvRenderData(context, graph, b"plain")
        finally:
            gv.gvFreeLayout(context, graph)
            gv.agclose(graph)
            gv.gvFreeContext(context)
    middles = [0] * len(slots.widths)
    for line in plain.splitlines():
        if line.startswith(b"node "):
            _, slot, x, _ = line.split(maxsplit=3)
            middles[int(slot)] = round(float(x) * _POINTS_AN_INCH)
    return middles


def _graphviz() -> Any:
    """The C library's own calls, since `AGraph` takes several times as long as the layout."""
    try:
        from pygraphviz import graphviz  # type: ignore[import-untyped, unused-ignore]
    except ImportError:
        raise MissingExtra.needed_by("laying out a graph", "draw", hook=True) from None
    return graphviz


def _describe(gv: Any, graph: Any, slots: Slots) -> None:
    for kind, defaults in _DEFAULTS.items():
        for key, value in defaults.items():
            gv.agattr(graph, kind, key.encode(), value.encode())
    nodes = {}
    # Where no order has fewer crossings, dot keeps the one in which the nodes were made.
    for slot in dict.fromkeys(end for tie in slots.ties for end in (tie.upper, tie.lower)):
        nodes[slot] = gv.agnode(graph, b"%d" % slot, 1)
        inches = (slots.widths[slot] - 1) / _POINTS_AN_INCH  # less `nodesep`
        gv.agset(nodes[slot], b"width", b"%.4f" % inches)
    ports: dict[int, set[int]] = {}
    for tie in slots.ties:
        edge = gv.agedge(graph, nodes[tie.upper], nodes[tie.lower], None, 1)
        if tie.weight != 1:
            gv.agset(edge, b"weight", b"%d" % tie.weight)
        if tie.is_in_order:
            gv.agset(nodes[tie.upper], b"ordering", b"out")
        if tie.upper_port:
            gv.agset(edge, b"tailport", b"p%d" % tie.upper_port)
            ports.setdefault(tie.upper, set()).add(tie.upper_port)
        if tie.lower_port:
            gv.agset(edge, b"headport", b"p%d" % tie.lower_port)
            ports.setdefault(tie.lower, set()).add(tie.lower_port)
    for slot, offsets in ports.items():
        gv.agsafeset_label(graph, nodes[slot], b"label", _table_of(offsets).encode(), b"")


def _table_of(ports: set[int]) -> str:
    """A label of empty cells, which is the only way to tell dot where a port is."""
    reach = max(map(abs, ports)) + 2
    cells = []
    left = -reach - 1
    for port in sorted(ports):
        cells.append(f'<td width="{port - 1 - left}"></td><td width="2" port="p{port}"></td>')
        left = port + 1
    cells.append(f'<td width="{reach + 1 - left}"></td>')
    row = "".join(cells)
    return f'<<table border="0" cellpadding="0" cellspacing="0"><tr>{row}</tr></table>>'
