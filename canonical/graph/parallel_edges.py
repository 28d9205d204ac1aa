"""Telling apart parallel edges, which have the same two ends and no id, across documents."""

from collections import Counter, deque
from collections.abc import Callable, Hashable

from archline.canonical.graph.document import Record, end_keys
from archline.canonical.graph.equality import fingerprint

_MOST_PAIRS_COMPARED = 40_000  # comparing each edited edge with each of the base's is quadratic


class ParallelEdges:
    """The edges between one pair of ends. An edge has the same number in every document.

    Only an edge of the base can have been edited. Two that were added apart from each other are
    one edge only if they agree in kind and label.
    """

    def __init__(self, base_edges: list[Record]) -> None:
        self._known = list(base_edges)  # by number, the first version seen of each edge
        self._base_count = len(base_edges)

    def identify(self, edges: list[Record]) -> tuple[list[int], list[int]]:
        """The number of each of a later document's edges, and the numbers that are only guessed."""
        if len(edges) == 1 and len(self._known) == 1 and self._base_count == 1:
            return [0], []
        base_numbers = range(self._base_count)
        added_numbers = range(self._base_count, len(self._known))
        matching = _Matching(edges, self._known)
        matching.pair_by(fingerprint, base_numbers)
        matching.pair_edited(base_numbers)
        matching.pair_by(fingerprint, added_numbers)
        matching.pair_by(_kind_and_label, added_numbers)
        for position in matching.unpaired_positions():
            matching.pair(position, len(self._known))
            self._known.append(edges[position])
        numbers = [matching.numbers[position] for position in range(len(edges))]
        return numbers, matching.guessed_numbers()


class _Matching:
    """Pairs one document's edges, each by its position, with known edges, each by its number."""

    def __init__(self, edges: list[Record], known: list[Record]) -> None:
        self.numbers: dict[int, int] = {}  # by position
        self._edges = edges
        self._known = known
        self._taken_numbers: set[int] = set()
        self._tied_positions: set[int] = set()
        self._tied_numbers: set[int] = set()

    def pair(self, position: int, number: int) -> None:
        self.numbers[position] = number
        self._taken_numbers.add(number)

    def unpaired_positions(self) -> list[int]:
        return [position for position in range(len(self._edges)) if position not in self.numbers]

    def guessed_numbers(self) -> list[int]:
        """The numbers for which another pairing would have been as good."""
        given = {self.numbers[position] for position in self._tied_positions}
        return sorted(given | self._tied_numbers)

    def pair_by(self, trait: Callable[[Record], Hashable], candidates: range) -> None:
        """Gives each unpaired edge the first free candidate that has the same trait."""
        free_by_trait: dict[Hashable, deque[int]] = {}
        for number in self._free(candidates):
            free_by_trait.setdefault(trait(self._known[number]), deque()).append(number)
        if not free_by_trait:
            return
        for position in self.unpaired_positions():
            alike = free_by_trait.get(trait(self._edges[position]))
            if alike:
                self.pair(position, alike.popleft())

    def pair_edited(self, candidates: range) -> None:
        """Takes the unpaired edges for edits of the free candidates, the most alike first."""
        positions = self.unpaired_positions()
        numbers = self._free(candidates)
        if not positions or not numbers:
            return
        if len(positions) * len(numbers) > _MOST_PAIRS_COMPARED:
            self._pair_roughly(positions, numbers, candidates)
            return
        pairs_by_likeness = self._pairs_by_likeness(positions, numbers)
        for likeness in sorted(pairs_by_likeness, reverse=True):
            self._pair_equally_alike(pairs_by_likeness[likeness])

    def _pair_roughly(self, positions: list[int], numbers: list[int], candidates: range) -> None:
        """Pairs by kind and label, and then in order. Every pair counts as a guess."""
        self._tied_positions.update(positions)
        self._tied_numbers.update(numbers)
        self.pair_by(_kind_and_label, candidates)
        for position, number in zip(
            self.unpaired_positions(), self._free(candidates), strict=False
        ):
            self.pair(position, number)

    def _pairs_by_likeness(
        self, positions: list[int], numbers: list[int]
    ) -> dict[int, list[tuple[int, int]]]:
        """Each position with each number, by how many fields the two edges share."""
        known_fields = {number: _fields(self._known[number]) for number in numbers}
        pairs: dict[int, list[tuple[int, int]]] = {}
        for position in positions:
            fields = _fields(self._edges[position])
            for number in numbers:
                likeness = len(fields & known_fields[number])
                pairs.setdefault(likeness, []).append((position, number))
        return pairs

    def _pair_equally_alike(self, pairs: list[tuple[int, int]]) -> None:
        possible = [pair for pair in pairs if self._can_pair(*pair)]
        choices_by_position = Counter(position for position, _ in possible)
        choices_by_number = Counter(number for _, number in possible)
        for position, number in possible:
            if choices_by_position[position] > 1 or choices_by_number[number] > 1:
                self._tied_positions.add(position)
                self._tied_numbers.add(number)
            if self._can_pair(position, number):
                self.pair(position, number)

    def _can_pair(self, position: int, number: int) -> bool:
        return position not in self.numbers and number not in self._taken_numbers

    def _free(self, candidates: range) -> list[int]:
        return [number for number in candidates if number not in self._taken_numbers]


def _kind_and_label(edge: Record) -> Hashable:
    return fingerprint([edge.get("kind"), edge.get("label")])


def _fields(edge: Record) -> set[tuple[str, Hashable]]:
    """The name and value of each field but the ends, which parallel edges all share."""
    ends = end_keys(edge) or ()
    return {(name, fingerprint(value)) for name, value in edge.items() if name not in ends}
