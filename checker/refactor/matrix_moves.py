"""What a matrix's selectors must become, for each to keep its files after those have moved."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.wording import quote, some
from archline.checker.files.paths import joined
from archline.checker.languages.sources import kind_by_name
from archline.checker.matrix.finder import Parts
from archline.checker.matrix.model import Matrix
from archline.checker.matrix.on_files.file_names import FileNames, module_of
from archline.checker.matrix.selectors import NO_CAPTURES, PATH_KINDS, PLACEHOLDER, Selector
from archline.checker.project.file_graph.tree_names import within_time_limit
from archline.checker.project.past import Past
from archline.checker.refactor.matrix_text import encoding_of, with_strings
from archline.checker.refactor.moved_globs import respellings


class MovedMatrix(NamedTuple):
    data: bytes
    done: list[str]  # words for each selector that has followed
    by_hand: list[str]  # words for what is left to the user


class _Written(NamedTuple):
    selector: Selector
    path: JsonPath
    where: str  # as in "deny of rule R1"


def moved_matrix(matrix: Matrix, moves: Mapping[str, str], past: Past) -> MovedMatrix:
    """The matrix, with each selector that the moves have emptied at the new place of its files.

    `moves` has each new path by the old one.
    """
    edit = _Edit(matrix, moves, past)
    with within_time_limit(matrix):
        for written in _selectors_of_files(matrix):
            edit.follow(written)
    data = past.project.read(matrix.file)
    encoding = encoding_of(data)
    text = with_strings(data.decode(encoding), edit.strings)
    return MovedMatrix(text.encode(encoding), edit.done, edit.by_hand)


class _Edit:
    def __init__(self, matrix: Matrix, moves: Mapping[str, str], past: Past) -> None:
        self._matrix = matrix
        self._moves = moves
        self._past = past
        self._paths = past.project.tree.paths
        self._names_now = past.project.tree_names.for_matrix(matrix)
        self._old_paths = sorted(moves)
        self._old_names = FileNames((path, item) for item, path in enumerate(self._old_paths))
        self.strings: dict[JsonPath, str] = {}
        self.done: list[str] = []
        self.by_hand: list[str] = []

    def follow(self, written: _Written) -> None:
        selector = written.selector
        if selector.kind != "regex":
            self._follow_glob(written)
        if selector.regex:
            self._note_emptied_regex(written)

    def _follow_glob(self, written: _Written) -> None:
        selector = written.selector
        left = self._files_now(_with_glob(selector, selector.text))
        if any(map(kind_by_name, left)):
            return
        parts = self._old_names.matching(_with_glob(selector, selector.text), NO_CAPTURES)
        old_parts = {self._old_paths[item]: part for item, part in parts.items()}
        if not old_parts:
            return  # no move is to blame
        if left and not any(map(kind_by_name, old_parts)):
            return  # it is about other files than code, and still has some
        cited = f"{quote(selector.text)} in {written.where}"
        gone_to = {self._moves[old] for old in old_parts}
        glob = self._usual_respelling(selector, old_parts)
        files = set()
        if glob is not None:
            files = self._files_now(_with_glob(selector, glob))
        if glob is None or files.isdisjoint(gone_to):
            self._leave(written, f"update {cited}: its files are now {some(sorted(gone_to))}")
            return
        others = self._there_before(files - gone_to, min(old_parts))
        if others:
            # The rule would come to forbid, or to permit, more than it did.
            self._leave(written, f"update {cited}: {quote(glob)} would also match {some(others)}")
            return
        self.strings[(*written.path, selector.kind)] = glob
        self.done.append(f"move {selector.text} to {glob} in {written.where}")
        if not gone_to <= files:
            strays = some(sorted(gone_to - files))
            self._leave(written, f"add to {written.where} what has moved elsewhere: {strays}")

    def _note_emptied_regex(self, written: _Written) -> None:
        regex = written.selector.regex
        any_value = Selector({"regex": re.sub(PLACEHOLDER, "[^/]+", regex)})
        moved = self._old_names.matching(any_value, NO_CAPTURES)
        if moved and not self._files_now(any_value):
            old = min(moved.values())
            words = f"update the regex {quote(regex)} in {written.where}"
            self._leave(written, f"{words}: {old} is now {self._moves[old]}")

    def _usual_respelling(self, selector: Selector, old_parts: Mapping[str, str]) -> str | None:
        """The glob that suits most of the files. `old_parts` has the part that each was in."""
        pattern = joined("", selector.text).removesuffix("/**")
        votes: Counter[str] = Counter()
        for old, old_part in old_parts.items():
            names = [old, self._moves[old]]
            if selector.kind == "module":
                names = list(map(module_of, names))
            votes.update(respellings(pattern, old_part, _new_part(old_part, *names)))
        if not votes:
            return None
        [(glob, _)] = votes.most_common(1)
        for ending in ("/**", "/"):
            if selector.text.endswith(ending):
                return glob + ending
        return glob

    def _there_before(self, paths: set[str], moved: str) -> list[str]:
        """Those of the files that are older than the move of that one, here or in another place."""
        if not paths:
            return []
        removal = next(self._past.removals_of(moved), None)
        if removal is None:
            return sorted(paths)
        older = set(filter(removal.before.has, paths))
        older.update(new for old, new in self._moves.items() if removal.before.has(old))
        return sorted(paths & older)

    def _files_now(self, selector: Selector) -> set[str]:
        parts: Parts = {}
        for names in self._names_now:
            parts.update(names.matching(selector, NO_CAPTURES))
        return {self._paths[item] for item in parts}

    def _leave(self, written: _Written, words: str) -> None:
        self.by_hand.append(f"{words} (line {self._matrix.place_of(written.path).line})")


def _new_part(old_part: str, old_name: str, new_name: str) -> str:
    """The folder that is as far above the file's new name as the part was above its old one."""
    depth = old_name.removeprefix(old_part).count("/")
    segments = new_name.split("/")
    return "/".join(segments[: max(len(segments) - depth, 0)])


def _with_glob(selector: Selector, glob: str) -> Selector:
    """A selector of the same kind that has only that glob, with any value for each capture."""
    return Selector({selector.kind: re.sub(PLACEHOLDER, "*", glob), "exact": selector.is_exact})


def _selectors_of_files(matrix: Matrix) -> list[_Written]:
    found: list[_Written] = []
    for keys, selectors in matrix.own_selectors.items():
        found += _beside_the_rules(selectors, keys)
    for use in matrix.uses:
        found.append(_Written(use.selector, use.path, f"{use.key} of {use.entry}"))
    return [each for each in found if each.selector.kind in PATH_KINDS]


def _beside_the_rules(selectors: Sequence[Selector], path: JsonPath) -> Iterator[_Written]:
    for position, selector in enumerate(selectors):
        yield _Written(selector, (*path, position), str(path[0]))
        yield from _beside_the_rules(selector.without, (*path, position, "not"))
