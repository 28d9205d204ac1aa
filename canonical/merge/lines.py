"""A shortcut for large canonical files that differ in few lines, as in the row "merge".

Each run of nodes or edges that all three files share is folded into one stand-in record, and
the small graphs that are left go through the ordinary merge. Whatever that could get wrong is
declined, and left to the merge of the whole graphs.
"""

import os
import re
from itertools import pairwise

from archline.canonical.base.errors import InvalidInput
from archline.canonical.format.layout import ENTRY_INDENT, NEXT_ENTRY, lay_out
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.graph.document import (
    EDGE_LISTS,
    PARENT_KEYS,
    Document,
    is_sorted,
    require_graph,
)
from archline.canonical.graph.renames import node_renames
from archline.canonical.merge.graphs import merge_graphs

# It passes for a node and for an edge. Its id is a random token and the number of its run.
_STAND_IN = b'{"id":"%b-%d","from":"","to":""}'
_STAND_IN_PATTERN = rb'\{"id":"%b-(?P<run>\d+)","from":"","to":""\}'
_LIST_END = b"\n  ]"


def merge_by_lines(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """The canonical bytes of a clean merge of three LF files, or None to decline."""
    folded = _FoldedTexts([base, ours, theirs])
    if not folded.runs:
        return None
    try:
        small_graph = _clean_merge(*folded.texts)
        if small_graph is None:
            return None
        text = folded.unfold(b"".join(lay_out(small_graph)))
        if text is None:
            return None
        result = GraphFile(text)  # the first time that the runs are read
        graph = require_graph(result.document)
    except InvalidInput:
        return None
    if not (result.is_canonical or is_sorted(graph)):
        return None
    for section, saved in folded.entries_saved.items():
        # Each folded line must have been one whole record.
        expected = len(small_graph.get(section, ())) + saved
        if len(graph.get(section, ())) != expected:
            return None
    return result.formatted()


def _clean_merge(base_text: bytes, our_text: bytes, their_text: bytes) -> Document | None:
    """The merge of the folded graphs, or None if the whole graphs might conflict."""
    base = require_graph(parse_graph(base_text))
    ours = require_graph(parse_graph(our_text))
    theirs = require_graph(parse_graph(their_text))
    # Whether a rename is sure depends on the nodes in the runs too.
    if node_renames(base, ours).possible or node_renames(base, theirs).possible:
        return None
    merged = merge_graphs(base, ours, theirs)
    if merged.conflicts:
        return None
    # A loop of parents may pass through a run. It takes a new parent from each side.
    base_parents = _parents(base)
    if _parents(ours) - base_parents and _parents(theirs) - base_parents:
        return None
    return merged.document


def _parents(document: Document) -> set[tuple[str, str]]:
    """The id of each node that has a parent, with the parent's."""
    pairs = set()
    for node in document["nodes"]:
        for key in PARENT_KEYS:
            if isinstance(node, dict) and key in node:
                pairs.add((str(node.get("id")), str(node[key])))
    return pairs


class _FoldedTexts:
    """The texts of base, ours and theirs, with a stand-in for each run of lines that they share."""

    def __init__(self, texts: list[bytes]) -> None:
        self.texts = texts
        self.runs: list[bytes] = []
        self.entries_saved: dict[str, int] = {}  # by each section that folding made shorter
        self._token = os.urandom(16).hex().encode()
        for section in ("nodes", *EDGE_LISTS):
            self._fold(section)

    def unfold(self, text: bytes) -> bytes | None:
        """The text with each run in the place of its stand-in, or None if one has gone."""

        def run_of(stand_in: re.Match[bytes]) -> bytes:
            return self.runs[int(stand_in["run"])]

        unfolded, count = re.subn(_STAND_IN_PATTERN % self._token, run_of, text)
        if count != len(self.runs):
            return None
        return unfolded

    def _fold(self, section: str) -> None:
        versions = []
        for text in self.texts:
            span = _span_of_entries(text, section)
            if span is None:
                return
            versions.append(_ListText(text, span))
        base, ours, theirs = versions
        changed = _not_in_all(base.lines, ours.lines, theirs.lines)
        for version in versions:
            version.separate(changed)
        shared = base.shared
        if ours.shared != shared or theirs.shared != shared:
            return  # reordered
        # A run ends wherever any version has a changed line.
        cuts = sorted({0, len(shared), *base.changed_at, *ours.changed_at, *theirs.changed_at})
        stand_ins_by_end = {}
        for start, end in pairwise(cuts):
            stand_ins_by_end[end] = _STAND_IN % (self._token, len(self.runs))
            self.runs.append(NEXT_ENTRY.join(shared[start:end]))
        self.texts = [version.folded(stand_ins_by_end) for version in versions]
        if len(shared) > len(stand_ins_by_end):
            self.entries_saved[section] = len(shared) - len(stand_ins_by_end)


class _ListText:
    """The lines of one top-level list, in one version of the file."""

    def __init__(self, text: bytes, span: slice) -> None:
        self._text = text
        self._span = span
        self.lines = text[span].split(NEXT_ENTRY)
        self.shared: list[bytes] = []
        self.changed_at: dict[int, list[bytes]] = {}  # by the number of shared lines above them

    def separate(self, changed: set[bytes]) -> None:
        """Puts each line in `shared` or in `changed_at`."""
        for line in self.lines:
            if line in changed:
                self.changed_at.setdefault(len(self.shared), []).append(line)
            else:
                self.shared.append(line)

    def folded(self, stand_ins_by_end: dict[int, bytes]) -> bytes:
        """The whole file, with stand-ins in the place of this list's shared lines."""
        entries = list(self.changed_at.get(0, []))
        for end, stand_in in stand_ins_by_end.items():
            entries.append(stand_in)
            entries += self.changed_at.get(end, [])
        before = self._text[: self._span.start]
        after = self._text[self._span.stop :]
        return before + NEXT_ENTRY.join(entries) + after


def _span_of_entries(text: bytes, section: str) -> slice | None:
    """Where the entries of a list are, or None if it is missing, empty or not canonical."""
    opening = b'\n  "%b": [\n%b' % (section.encode(), ENTRY_INDENT)
    opening_start = text.find(opening)
    if opening_start < 0:
        return None
    start = opening_start + len(opening)
    end = text.find(_LIST_END, start)
    if end < 0:
        return None
    return slice(start, end)


def _not_in_all(base: list[bytes], ours: list[bytes], theirs: list[bytes]) -> set[bytes]:
    base_lines = set(base)
    return base_lines.symmetric_difference(ours) | base_lines.symmetric_difference(theirs)
