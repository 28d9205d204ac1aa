"""What the writers of text notations have in common."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from itertools import count

from archline.canonical.graph.document import Record

_DEEPEST_INDENT = 20  # in levels; without it the text would grow with the square of the depth
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*")
_STARTS_MARKUP = re.compile(r"[%'<>{}$`]")


def aliases(nodes: list[Record], reserved: Collection[str]) -> dict[str, str]:
    """For each id, a name that the notation takes for nothing else: the id itself, if it can."""
    plain_ids = set()
    for node in nodes:
        if _PLAIN_NAME.fullmatch(node["id"]) and node["id"].lower() not in reserved:
            plain_ids.add(node["id"])

    # A reader drops a label that only repeats its node's name.
    spare_names = _spare_names(taken=plain_ids | set(map(caption, nodes)))
    names = {}
    for node in nodes:
        if node["id"] in plain_ids:
            names[node["id"]] = node["id"]
        else:
            names[node["id"]] = next(spare_names)
    return names


def _spare_names(taken: set[str]) -> Iterator[str]:
    for number in count(1):
        name = f"n{number}"
        if name not in taken:
            yield name


def setting_comments(nodes: list[Record], names: dict[str, str], comment_mark: str) -> list[str]:
    """Comments from which archline reads back the real ids and the refs."""
    comments = []
    for node in nodes:
        name = names[node["id"]]
        if name != node["id"]:
            comments.append(f"{comment_mark} archline: id {name}={_quoted(node['id'])}")
        if node.get("refs"):
            refs = ",".join(_quoted(ref) for ref in node["refs"])
            comments.append(f"{comment_mark} archline: refs {name}={refs}")
    return comments


def _quoted(text: str) -> str:
    """A JSON string with nothing in it that starts a comment, a directive or a macro."""
    return _STARTS_MARKUP.sub(_json_escape, json.dumps(text))


def _json_escape(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"


def nested_lines(
    nodes: list[Record], line_of: Callable[[Record], str | None], closer: str
) -> list[str]:
    """Each node's line, indented, with members between their container's line and a `closer`."""
    members: dict[str | None, list[Record]] = {}
    for node in nodes:
        members.setdefault(node.get("parent"), []).append(node)

    lines = []
    # The nodes still to write at each open level. Containers may nest too deep for recursion.
    levels = [iter(members.get(None, []))]
    while levels:
        member = next(levels[-1], None)
        if member is None:
            levels.pop()
            if levels:
                lines.append(_indented(closer, len(levels)))
            continue
        line = line_of(member)
        if line is not None:
            lines.append(_indented(line, len(levels)))
        if member.get("container"):
            levels.append(iter(members.get(member["id"], [])))
    return lines


def _indented(line: str, depth: int) -> str:
    return "  " * min(depth, _DEEPEST_INDENT) + line


def caption(node: Record) -> str:
    """The text to show for a node."""
    text: str = node.get("label") or node["id"]
    return text


def is_dangling_end(node: Record, ends: Collection[str]) -> bool:
    """Whether only edges name the node. It gets no declaration, so that it stays dangling."""
    return node.get("declared") is False and node["id"] in ends and not node.get("container")


def edge_ends(edges: list[Record]) -> set[str]:
    """The ids at which an edge starts or ends."""
    ends = set()
    for edge in edges:
        ends.add(edge["from"])
        ends.add(edge["to"])
    return ends
