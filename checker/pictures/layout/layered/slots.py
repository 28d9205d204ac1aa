"""Rows of slots. Each member has a slot, and so has each arrow that passes through a row."""

from typing import NamedTuple

from archline.checker.pictures.geometry import GRID, rounded_up
from archline.checker.pictures.layout.layered.level import GAP, Level, Link, connected

_CHANNEL = 20  # the width of an arrow's slot
_MOST_FOR_LABELS = 480


class Tie(NamedTuple):
    """Two slots that should line up, by their ports."""

    upper: int
    lower: int
    upper_port: int
    lower_port: int
    weight: int


class Slots:
    """They are known by their numbers. A width includes the gaps at its sides."""

    def __init__(self) -> None:
        self.widths: list[int] = []
        self.rows: list[int] = []  # that of each slot
        self.ties: list[Tie] = []

    def add(self, row: int, width: int) -> int:
        self.widths.append(rounded_up(width, 2 * GRID))  # so that its middle is on the grid
        self.rows.append(row)
        return len(self.rows) - 1

    def tie(self, upper: int, lower: int, upper_port: int, lower_port: int) -> None:
        self.ties.append(Tie(upper, lower, upper_port, lower_port, weight=1))

    def channel(self, upper: int, lower: int, upper_port: int, lower_port: int) -> None:
        """Ties the two through a slot in each row between. Heavy ties keep those in line."""
        weight = 1
        for row in range(self.rows[upper] + 1, self.rows[lower]):
            passing = self.add(row, _CHANNEL)
            self.ties.append(Tie(upper, passing, upper_port, 0, weight))
            upper = passing
            upper_port = 0
            weight = 4
        self.ties.append(Tie(upper, lower, upper_port, lower_port, weight=1))

    def by_row(self) -> list[list[int]]:
        rows: dict[int, list[int]] = {}
        for slot, row in enumerate(self.rows):
            rows.setdefault(row, []).append(slot)
        return [rows[row] for row in sorted(rows)]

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
            part_of[tie.upper].ties.append(own)
        return parts


def member_widths(level: Level, links: list[Link]) -> dict[str, int]:
    """Each member's slot is also wide enough for the labels of the arrows that come down to it."""
    for_labels = dict.fromkeys(level.sizes, 0)
    for link in links:
        for_labels[link.target] += link.label[0]
    widths = {}
    for name, (width, _) in level.sizes.items():
        widths[name] = max(width, min(for_labels[name], _MOST_FOR_LABELS)) + GAP
    return widths


def add_exits(slots: Slots, level: Level, slot_of: dict[str, int]) -> None:
    """Keeps a way free from each exit to a slot for its outsider, above or below all the rows."""
    end = max(slots.rows) + 1
    outsiders: dict[tuple[str, bool], int] = {}
    for exit in level.exits:
        key = (exit.outsider, exit.is_above)
        if key not in outsiders:
            outsiders[key] = slots.add(-1 if exit.is_above else end, _CHANNEL)
        if exit.is_above:
            slots.channel(outsiders[key], slot_of[exit.member], 0, exit.port)
        else:
            slots.channel(slot_of[exit.member], outsiders[key], exit.port, 0)
