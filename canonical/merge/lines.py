"""A shortcut for large canonical files that differ in few lines.

Each run of nodes or edges that all three files share is folded into one stand-in record, and
the small graphs that are left go through the ordinary merge. Whatever that could get wrong is
declined, and left to the merge of the whole graphs.
"""

import os
import re
from itertools import compress, count, filterfalse, pairwise

from archline.canonical.base.errors import InvalidInput
from archline.canonical.format.layout import lay_out
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.graph.document import PARENT_KEYS, Document, is_sorted, require_graph
from archline.canonical.merge.graphs import merge_graphs

_LISTS = ("nodes", "edges", "links")
_NEXT_ENTRY = b",\n    "


def merge_by_lines(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """The canonical bytes of a clean merge of three LF files, or None to decline."""
    token = os.urandom(16).hex().encode()
    texts, runs = [base, ours, theirs], list[bytes]()
    hidden = {name: _fold(texts, name, token, runs) for name in _LISTS}
    if not runs:
        return None
    try:
        old, mine, other = map(parse_graph, texts)
        merged = merge_graphs(old, mine, other)
        # A loop of parents may pass through a run. It takes a new parent from each side.
        if merged.conflicts or all(_parents(side) - _parents(old) for side in (mine, other)):
            return None
        stand_in = rb'\{"id":"%s-(\d+)","from":"","to":""\}' % token
        text, unfolded = re.subn(
            stand_in, lambda match: runs[int(match[1])], b"".join(lay_out(merged.document))
        )
        result = GraphFile(text)  # the first time that the runs are read
        document = require_graph(result.document)
    except InvalidInput:
        return None
    if unfolded != len(runs) or not (result.is_canonical or is_sorted(document)):
        return None
    for name, lines in hidden.items():  # each folded line must have been one whole record
        if lines and len(document.get(name, ())) != len(merged.document.get(name, ())) + lines:
            return None
    return result.formatted()


def _fold(texts: list[bytes], name: str, token: bytes, runs: list[bytes]) -> int:
    """Fold one list in each of `texts`, adding to `runs`. Returns how many entries that saves."""
    opener, closer = b'\n  "%s": [\n    ' % name.encode(), b"\n  ]"
    spans = []
    for text in texts:
        start = text.find(opener) + len(opener)
        if start < len(opener) or (end := text.find(closer, start)) < 0:
            return 0
        spans.append((start, end))
    versions = [text[a:b].split(_NEXT_ENTRY) for text, (a, b) in zip(texts, spans, strict=True)]
    old = set(versions[0])
    touched = old.symmetric_difference(versions[1]) | old.symmetric_difference(versions[2])
    shared, *others = (list(filterfalse(touched.__contains__, lines)) for lines in versions)
    if any(lines != shared for lines in others):
        return 0  # reordered
    # For each version, its touched lines by the number of shared lines above them.
    placed: list[dict[int, list[bytes]]] = [{} for _ in versions]
    for lines, places in zip(versions, placed, strict=True):
        for earlier, at in enumerate(compress(count(), map(touched.__contains__, lines))):
            places.setdefault(at - earlier, []).append(lines[at])
    cuts = sorted({0, len(shared)}.union(*placed))
    first = len(runs)
    runs += (_NEXT_ENTRY.join(shared[a:b]) for a, b in pairwise(cuts))
    for side, (places, (start, end)) in enumerate(zip(placed, spans, strict=True)):
        entries = list(places.get(0, ()))
        for run, cut in enumerate(cuts[1:], first):
            entries += (b'{"id":"%s-%d","from":"","to":""}' % (token, run), *places.get(cut, ()))
        texts[side] = texts[side][:start] + _NEXT_ENTRY.join(entries) + texts[side][end:]
    return len(shared) - (len(runs) - first)


def _parents(document: Document) -> set[tuple[str, str]]:
    nodes = (node for node in document["nodes"] if isinstance(node, dict))
    return {(str(node.get("id")), str(node[k])) for node in nodes for k in PARENT_KEYS if k in node}
