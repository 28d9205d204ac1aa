"""A matrix after a rename: the same bytes, but for the patterns that have to follow the node."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.wording import quote
from archline.canonical.graph.edits import EditRefused
from archline.canonical.graph.renames import Rename
from archline.canonical.jsontext.spans import Span, replaced, spans_of
from archline.checker.matrix.changes.rename_effect import choices_of
from archline.checker.matrix.changes.renaming import PatternRenamer, Versions
from archline.checker.matrix.dependencies import DrawnEdges
from archline.checker.matrix.model import Matrix, SelectorUse
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.model.diagram import Diagram
from archline.checker.project.matrix_format import MATRIX_FORMAT
from archline.checker.refactor.matrix_text import as_json, encoding_of


class RenamedMatrix(NamedTuple):
    data: bytes
    notes: list[str]  # for the user


def renamed_matrix(
    matrix: Matrix, data: bytes, rename: Rename, diagrams: Sequence[Versions], *, counts_types: bool
) -> RenamedMatrix:
    """`diagrams` are all that it governs. Raises `EditRefused` if its verdicts cannot be kept."""
    encoding = encoding_of(data)
    edit = _Edit(matrix, PatternRenamer(rename, diagrams))
    new_data = edit.applied_to(data.decode(encoding)).encode(encoding)
    new_matrix = MATRIX_FORMAT.read(matrix.file, new_data)
    widened = list(edit.widened)
    for versions in diagrams:
        widened += _widened_selectors(matrix, new_matrix, versions, rename)
    if widened:
        for versions in diagrams:
            if _changes_verdicts(matrix, new_matrix, versions, counts_types):
                raise _would_change(widened[0], versions, rename)
    return RenamedMatrix(new_data, edit.notes + list(dict.fromkeys(widened)))


class _Edit:
    def __init__(self, matrix: Matrix, renamer: PatternRenamer) -> None:
        self._renamer = renamer
        self._patterns: dict[JsonPath, list[str]] = {}  # to write in the place of one
        self._new_lists: set[JsonPath] = set()  # those of them that need brackets
        self._repeats: list[JsonPath] = []  # those of them that their list has already
        self.notes: list[str] = []
        self.widened: list[str] = []  # words for each pattern that matches more than before
        uses_by_key: dict[JsonPath, list[SelectorUse]] = {}
        for use in matrix.uses:
            if use.selector.is_bare and use.is_in_list:
                uses_by_key.setdefault(use.path[:-1], []).append(use)
            elif use.selector.is_bare:
                uses_by_key[use.path] = [use]
            elif use.selector.kind == "id":
                self._follow_object(use)
        for uses in uses_by_key.values():
            self._follow(uses)

    def applied_to(self, text: str) -> str:
        spans = spans_of(text)
        comma = ", " if re.search(r'"[:,] ', text) else ","
        replacements = {}
        for path, patterns in self._patterns.items():
            written = comma.join(map(as_json, patterns))
            if path in self._new_lists:
                written = f"[{written}]"
            replacements[spans[path]] = written
        for path in self._repeats:
            with_comma = _with_its_comma(text, spans[path])
            if with_comma is not None:
                del replacements[spans[path]]
                replacements[with_comma] = ""
        return replaced(text, replacements)

    def _follow_object(self, use: SelectorUse) -> None:
        """Its `id` takes one pattern. If none will do, `_widened_selectors` sees what is lost."""
        pattern = self._renamer.successor_with_captures(use.selector.text)
        if pattern != use.selector.text:
            self._patterns[(*use.path, "id")] = [pattern]

    def _follow(self, uses: list[SelectorUse]) -> None:
        """Follows the bare patterns of one list, or one that stands alone."""
        old_patterns = [use.selector.text for use in uses]
        successors = list(map(self._renamer.successors, old_patterns))
        listed = {patterns[0] for patterns in successors}
        for use, (first, *others) in zip(uses, successors, strict=True):
            added = [pattern for pattern in others if pattern not in listed]
            listed.update(added)
            if added:
                self.notes.append(f"{_cited(use, first)} stays, since other nodes need it")
            if added and not use.is_in_list:
                self._new_lists.add(use.path)
            if [first, *added] != [use.selector.text]:
                self._patterns[use.path] = [first, *added]
        for use, patterns in zip(uses, successors, strict=True):
            if (
                patterns[0] != use.selector.text
                and len(patterns) == 1
                and patterns[0] in old_patterns
            ):
                self._repeats.append(use.path)
                break  # two neighbours could claim the same comma
        for pattern in self._renamer.newly_matched(old_patterns, sorted(listed)):
            self.widened.append(_matches_more(uses[0], pattern))


def _widened_selectors(old: Matrix, new: Matrix, versions: Versions, rename: Rename) -> list[str]:
    """Words for those that gain a node, in the entries that have more than bare patterns.

    Raises `EditRefused` for one that loses a node, or that gains one in a rule about files, whose
    verdicts the diagram cannot show.
    """
    finder_before = NodeFinder(versions.before.graph)
    finder_after = NodeFinder(versions.after.graph)
    widened = []
    for old_entry, entry in zip(old.entries, new.entries, strict=True):
        if not entry.names_files and all(use.selector.is_bare for use in entry.uses):
            continue
        before = choices_of(old_entry, finder_before)
        after = choices_of(entry, finder_after)
        for choice, use in before.items():
            if choice not in after:
                raise EditRefused(
                    f"after the rename, {_cited(use, str(use.selector))} would not match "
                    f"{finder_after.names[choice.node]} as it does now; choose another id, or "
                    f"first list {rename.old} by itself, or in a rule of its own"
                )
        for choice, use in after.items():
            if choice not in before:
                widened.append(_matches_more(use, str(use.selector)))
                if entry.names_files:
                    raise _would_change(widened[-1], versions, rename)
    return widened


def _matches_more(use: SelectorUse, pattern: str) -> str:
    return f"after the rename, {_cited(use, pattern)} matches more"


def _would_change(cause: str, versions: Versions, rename: Rename) -> EditRefused:
    return EditRefused(
        f"{cause}, which would change what {versions.after.name} may do; "
        f"choose another id, or first make the matrix treat {rename.old} that way"
    )


def _cited(use: SelectorUse, pattern: str) -> str:
    return f"{quote(pattern)} in {use.key} of {use.entry} at {use.entry.place(use.key)}"


def _with_its_comma(text: str, item: Span) -> Span | None:
    """An item of a list, with the comma between it and a neighbour. None if a comment is there."""
    after = re.match(r',\s*(?=")', text[item.end :])
    if after:
        return Span(item.start, item.end + after.end())
    before = re.search(r'",[ \t]*\Z', text[: item.start])
    if before:
        return Span(before.start() + 1, item.end)
    return None


def _changes_verdicts(old: Matrix, new: Matrix, versions: Versions, counts_types: bool) -> bool:
    """Whether the matrix is now weaker for the diagram, or refuses more of what is drawn."""
    comparison = MATRIX_FORMAT.compare(old, new, *versions, counts_types=counts_types)
    if comparison.newly_permitted_pair() is not None or comparison.weakened_entries():
        return True
    return _amount_refused(new, versions.after) > _amount_refused(old, versions.before)


def _amount_refused(matrix: Matrix, diagram: Diagram) -> int:
    applied = MATRIX_FORMAT.apply(
        matrix, NodeFinder(diagram.graph, with_members=diagram.reconciles)
    )
    return sum(1 + len(finding.parts) for finding in applied.check(DrawnEdges(diagram)))
