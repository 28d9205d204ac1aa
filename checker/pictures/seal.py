"""The seal in a committed picture, which tells whether it still shows its diagram.

It is a hash of all that can be seen of the diagram, and of the picture's own text. So checking it
takes no layout, and a picture stays good when a new release would paint it in another way.
"""

import json
import re
from codecs import BOM_UTF8

from archline.canonical.base.line_ends import to_lf
from archline.canonical.base.rev import rev_of
from archline.checker.pictures.figure import Figure

_NOTICE = b"<!-- Drawn by `archline render`, which keeps it true. Do not edit. Seal: %s -->\n"
_SEALED = re.compile(rb"^<!--[^\n]* Seal: (?P<seal>\w+) -->\n", re.MULTILINE)


def sealed(svg: str, figure: Figure) -> bytes:
    opening, rest = svg.encode().split(b"\n", 1)
    return opening + b"\n" + _NOTICE % _seal(svg.encode(), figure) + rest


def is_sealed(picture: bytes) -> bool:
    return _SEALED.search(to_lf(picture)) is not None


def is_anothers_work(picture: bytes) -> bool:
    """Whether there is something in it that archline did not draw, and so must not replace."""
    return bool(picture.strip()) and b'class="archline"' not in picture


def is_true_to(picture: bytes, figure: Figure) -> bool:
    picture = to_lf(picture).removeprefix(BOM_UTF8)
    notice = _SEALED.search(picture)
    if notice is None:
        return False
    svg = picture[: notice.start()] + picture[notice.end() :]
    return notice["seal"] == _seal(svg, figure)


def _seal(svg: bytes, figure: Figure) -> bytes:
    """Pictures are committed with this, so it must stay the same for the same figure."""
    nodes = []
    for name in sorted(figure.nodes):
        node = figure.nodes[name]
        look = [node.label, node.kind, node.is_container, node.is_declared, node.is_outside]
        place = [node.parent, node.lane, node.region, node.position, node.width, node.height]
        nodes.append([name, look, place])
    tables = [list(figure.kinds.items()), figure.lanes, figure.regions, figure.notes]
    seen = json.dumps([figure.title, nodes, sorted(figure.edges), tables])
    return rev_of(seen.encode() + svg.strip()).encode()
