"""A matrix after a rename: the same bytes, but for the patterns that have to follow the node."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.wording import quote
from archline.canonical.graph.edits import EditRefused
from archline.canonical.graph.renames import Rename
from archline.canonical.jsontext.spans import Span, replaced, spans_of
from archline.checker.matrix.dependencies import DrawnEdges
from archline.checker.matrix.model import Entry, Matrix, SelectorUse
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.renaming import PatternRenamer, Versions, id_of_copy
from archline.checker.matrix.selectors import PLACEHOLDER
from archline.checker.model.diagram import Diagram
from archline.checker.project.matrix_format import MATRIX_FORMAT
from archline.checker.refactor.matrix_text import as_json, encoding_of, with_strings


class RenamedMatrix(NamedTuple):
    data: bytes
    copied_rules: list[str]  # the ids of those that the node now has a copy of
    notes: list[str]  # for the user


def renamed_matrix(
    matrix: Matrix, data: bytes, rename: Rename, diagrams: Sequence[Versions], *, counts_types: bool
) -> RenamedMatrix:
    """`diagrams` are all that it governs. Raises `EditRefused` if its verdicts cannot be kept."""
    encoding = encoding_of(data)
    edit = _Edit(matrix, rename, PatternRenamer(rename, diagrams))
    new_data = edit.applied_to(data.decode(encoding)).encode(encoding)
    if edit.widened:
        new_matrix = MATRIX_FORMAT.read(matrix.file, new_data)
        for versions in diagrams:
            if _changes_verdicts(matrix, new_matrix, versions, counts_types):
                raise EditRefused(
                    f"{edit.widened[0]}, which would change what {versions.after.name} may do; "
                    f"choose another id, or first make the matrix treat {rename.old} that way"
                )
    return RenamedMatrix(new_data, [rule.name for rule in edit.copies], edit.notes + edit.widened)


class _Edit:
    def __init__(self, matrix: Matrix, rename: Rename, renamer: PatternRenamer) -> None:
        self._matrix = matrix
        self._rename = rename
        self._renamer = renamer
        self._patterns: dict[JsonPath, list[str]] = {}  # to write in the place of one
        self._repeats: list[JsonPath] = []  # those of them that their list has already
        self.copies: dict[Entry, str] = {}  # the `source` of each rule's copy
        self.notes: list[str] = []
        self.widened: list[str] = []  # words for each pattern that matches more than before
        uses_by_key: dict[JsonPath, list[SelectorUse]] = {}
        for use in matrix.uses:
            if use.selector.is_bare and _is_in_list(use):
                uses_by_key.setdefault(use.path[:-1], []).append(use)
            elif use.selector.is_bare and use.keys == ("source",):
                uses_by_key[use.path] = [use]
            elif use.selector.kind == "id":
                self._follow_alone(use)
        for uses in uses_by_key.values():
            self._follow(uses)

    def applied_to(self, text: str) -> str:
        spans = spans_of(text)
        comma = ", " if re.search(r'"[:,] ', text) else ","
        replacements = {}
        for path, patterns in self._patterns.items():
            replacements[spans[path]] = comma.join(map(as_json, patterns))
        for path in self._repeats:
            with_comma = _with_its_comma(text, spans[path])
            if with_comma is not None:
                del replacements[spans[path]]
                replacements[with_comma] = ""
        text = replaced(text, replacements)

        spans = spans_of(text)  # a copy has the rule's lists as they are now
        copies = {}
        for rule, source in self.copies.items():
            span = spans[rule.path]
            copy_id = id_of_copy(rule.name, self._rename.new)
            values: dict[JsonPath, str] = {("id",): copy_id, ("source",): source}
            gap = _gap_before(text, span) or comma.removeprefix(",")
            copies[Span(span.end, span.end)] = f",{gap}{with_strings(span.of(text), values)}"
        return replaced(text, copies)

    def _follow_alone(self, use: SelectorUse) -> None:
        """Follows a pattern that has no list around it to take a second one."""
        pattern = use.selector.text
        any_value = pattern if use.selector.is_bare else re.sub(PLACEHOLDER, "*", pattern)
        successors = self._renamer.successors(any_value)
        if successors == [any_value]:
            return
        if len(successors) > 1 or any_value != pattern:
            raise EditRefused(
                f"{_cited(use, pattern)} would no longer match {self._rename.new}; "
                f"first give {self._rename.old} a selector of its own, in a list"
            )
        self._patterns[use.path if use.selector.is_bare else (*use.path, "id")] = successors

    def _follow(self, uses: list[SelectorUse]) -> None:
        """Follows the patterns of one key of one entry."""
        old_patterns = [use.selector.text for use in uses]
        successors = list(map(self._renamer.successors, old_patterns))
        listed = {patterns[0] for patterns in successors}
        for use, (first, *others) in zip(uses, successors, strict=True):
            added = [pattern for pattern in others if pattern not in listed]
            listed.update(added)
            if added and not _is_in_list(use):
                self._copy_rule(use, added)
                added = []
            elif added:
                self.notes.append(f"{_cited(use, first)} stays, since other nodes need it")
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
            self.widened.append(f"after the rename, {_cited(uses[0], pattern)} matches more")

    def _copy_rule(self, use: SelectorUse, sources: list[str]) -> None:
        """A rule has one `source`, so the renamed node needs a rule of its own."""
        rule = use.entry
        copy_id = id_of_copy(rule.name, self._rename.new)
        is_taken = any(other.name == copy_id for other in self._matrix.rules)
        # A `require` rule is a finding in each diagram that has none of its sources.
        if len(sources) > 1 or is_taken or rule.values.get("require"):
            raise EditRefused(
                f"{_cited(use, use.selector.text)} would no longer match {self._rename.new}, and "
                f"other nodes need it as it is; give {self._rename.old} a rule of its own first"
            )
        self.copies[rule] = sources[0]
        self.notes.append(
            f"{_cited(use, use.selector.text)} stays, since other nodes need it; "
            f"{self._rename.new} has a copy of the rule, {copy_id}"
        )


def _is_in_list(use: SelectorUse) -> bool:
    """In a rule's `layers`, a second selector beside a lone one would be a layer of its own."""
    return isinstance(use.keys[-1], int) and (use.key != "layers" or len(use.keys) > 2)


def _cited(use: SelectorUse, pattern: str | None) -> str:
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


def _gap_before(text: str, span: Span) -> str:
    """The line end and the indent before the span, if it starts a line."""
    before = text[: span.start]
    unindented = before.rstrip(" \t")
    for line_end in ("\r\n", "\n"):
        if unindented.endswith(line_end):
            return line_end + before[len(unindented) :]
    return ""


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
