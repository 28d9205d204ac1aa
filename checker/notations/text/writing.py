"""What the writers of text notations have in common."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from itertools import count

from archline.canonical.graph.document import Record

_DEEPEST_INDENT = 20


def aliases(nodes: list[Record], reserved: Collection[str]) -> dict[str, str]:
    """A name for each id that the notation takes for nothing else: the id itself, where it can."""
    ids = [node["id"] for node in nodes]
    plain = {
        id_
        for id_ in ids
        if re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*", id_)
        and id_.lower() not in reserved
    }
    spare = (name for name in map("n{}".format, count(1)) if name not in plain)
    return {id_: id_ if id_ in plain else next(spare) for id_ in ids}


def setting_comments(nodes: list[Record], names: dict[str, str], mark: str) -> Iterator[str]:
    """Comments from which archline reads back the real ids and the refs."""
    for node in nodes:
        name = names[node["id"]]
        if name != node["id"]:
            yield f"{mark} archline: id {name}={_literal(node['id'])}"
        if node.get("refs"):
            yield f"{mark} archline: refs {name}={','.join(map(_literal, node['refs']))}"


def _literal(text: str) -> str:
    """A JSON string with nothing in it that starts a comment, a directive or a macro."""
    inner = json.dumps(text)[1:-1]
    return '"' + re.sub(r"[%'<>{}$`]", lambda match: f"\\u{ord(match[0]):04x}", inner) + '"'


def nested_lines(
    nodes: list[Record], line_of: Callable[[Record], str | None], closer: str
) -> Iterator[str]:
    """Each node's line, with members between their container's line and a `closer`."""
    members: dict[str | None, list[Record]] = {}
    for node in nodes:
        members.setdefault(node.get("parent"), []).append(node)
    pending = [iter(members.get(None, ()))]
    while pending:
        following = next(pending[-1], None)
        if following is None:
            pending.pop()
        line = closer if following is None else line_of(following)
        if pending and line is not None:
            yield "  " * min(len(pending), _DEEPEST_INDENT) + line
        if following and following.get("container"):
            pending.append(iter(members.get(following["id"], ())))


def caption(node: Record) -> str:
    text: str = node.get("label") or node["id"]
    return text


def is_only_used(node: Record, ends: Collection[str]) -> bool:
    """Such a node gets no declaration, so that it stays dangling."""
    return node.get("declared") is False and node["id"] in ends and not node.get("container")


def edge_ends(edges: list[Record]) -> set[str]:
    return {edge[key] for edge in edges for key in ("from", "to")}
