"""Rows of slots. Each member has a slot, and so has each arrow that passes through a row."""

from typing import NamedTuple

from archline.checker.pictures.geometry import GRID, rounded_up
from archline.checker.pictures.layout.layered.level import connected

CHANNEL = 20  # the width of an arrow's slot
_WEIGHT_OF_CHANNEL = 4
_WEIGHT_OF_BUNDLE = 100


class Tie(NamedTuple):
    """Two slots that should line up, by their ports."""

    upper: int
    lower: int
    upper_port: int
    lower_port: int
    weight: int = 1
    label_width: int = 0
    is_in_order: bool = False  # such ties of one slot lead from left to right, as they were made


class Slots:
    """They are known by their numbers. A width includes the gaps at its sides."""

    def __init__(self) -> None:
        self.widths: list[int] = []
        self.rows: list[int] = []  # that of each slot
        self.ties: dict[Tie, None] = {}  # a set that keeps its order
        self._passing: dict[tuple[int | None, int], int] = {}  # by hub and row

    def add(self, row: int, width: int) -> int:
        self.widths.append(rounded_up(width, 2 * GRID))  # so that its middle is on the grid
        self.rows.append(row)
        return len(self.rows) - 1

    def tie(self, tie: Tie) -> None:
        self.ties[tie] = None

    def channel(self, tie: Tie, hub: int | None = None) -> None:
        """Ties the two through a slot in each row between. Heavy ties keep those in line.

        Channels that name the same `hub` share their slots.
        """
        upper, lower, upper_port, lower_port, weight, label_width, _ = tie
        middle_row = (self.rows[upper] + self.rows[lower]) // 2
        for row in range(self.rows[upper] + 1, self.rows[lower]):
            if hub is None or (hub, row) not in self._passing:
                width = CHANNEL
                if row == middle_row:
                    width += label_width
                self._passing[hub, row] = self.add(row, width)
            passing = self._passing[hub, row]
            self.tie(Tie(upper, passing, upper_port, 0, weight))
            upper = passing
            upper_port = 0
            weight = _WEIGHT_OF_CHANNEL if hub is None else _WEIGHT_OF_BUNDLE
        self.tie(Tie(upper, lower, upper_port, lower_port))

    def by_row(self) -> list[list[int]]:
        rows: dict[int, list[int]] = {}
        for slot, row in enumerate(self.rows):
            rows.setdefault(row, []).append(slot)
        return [rows[row] for row in sorted(rows)]

    def shares_across(self) -> dict[int, int]:
        """How far along its row each slot was added, in thousandths."""
        shares = {}
        for row in self.by_row():
            for place, slot in enumerate(row):
                shares[slot] = (2 * place + 1) * 500 // len(row)
        return shares

    def parts(self) -> list[tuple[list[int], "Slots"]]:
        """Each set that ties hold together: the numbers that it has here, and its own `Slots`."""
        sets = connected(len(self.rows), [(tie.upper, tie.lower) for tie in self.ties])
        if len(sets) == 1:
            return [(sets[0], self)]
        parts = [(numbers, Slots()) for numbers in sets]
        part_of = {}
        number_of = {}
        for numbers, part in parts:
            for slot in numbers:
                part_of[slot] = part
                number_of[slot] = part.add(self.rows[slot], self.widths[slot])
        for tie in self.ties:
            own = tie._replace(upper=number_of[tie.upper], lower=number_of[tie.lower])
            part_of[tie.upper].tie(own)
        return parts
