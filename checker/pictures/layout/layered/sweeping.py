"""Placing slots in their rows without Graphviz: each goes to the mean of its neighbours."""

from itertools import accumulate

from archline.checker.pictures.geometry import GRID
from archline.checker.pictures.layout.layered.slots import Slots

_ROUNDS = 3

_Pulls = list[list[tuple[int, int]]]  # for each slot: a neighbour, and how far right of it to be


def middles_by_sweeping(slots: Slots) -> list[int]:
    """The x of each slot's middle. It takes time in proportion to the slots and ties."""
    from_above: _Pulls = [[] for _ in slots.widths]
    from_below: _Pulls = [[] for _ in slots.widths]
    for upper, lower, upper_port, lower_port, *_ in slots.ties:
        from_above[lower].append((upper, upper_port - lower_port))
        from_below[upper].append((lower, lower_port - upper_port))
    rows = slots.by_row()
    middles = [0] * len(slots.widths)
    for row in rows:
        spread(row, slots.widths, middles)
    for _ in range(_ROUNDS):
        _sweep(rows, from_above, slots.widths, middles)
        _sweep(rows[::-1], from_below, slots.widths, middles)
    return middles


def spread(row: list[int], widths: list[int], middles: list[int]) -> None:
    """Sorts the row, and moves its slots onto the grid and apart, as little as it can.

    Slots that would overlap form a run, which lies at the mean of where they want it to start.
    """
    row.sort(key=middles.__getitem__)
    ends = accumulate(widths[slot] for slot in row)
    offsets = [end - widths[slot] // 2 for slot, end in zip(row, ends, strict=True)]
    runs: list[tuple[int, int]] = []  # the sum of the wishes, and their number
    for slot, offset in zip(row, offsets, strict=True):
        total = middles[slot] - offset
        count = 1
        while runs and runs[-1][0] * count > total * runs[-1][1]:
            earlier_total, earlier_count = runs.pop()
            total += earlier_total
            count += earlier_count
        runs.append((total, count))
    starts = []
    for total, count in runs:
        starts += [(total // count + GRID // 2) // GRID * GRID] * count
    for slot, start, offset in zip(row, starts, offsets, strict=True):
        middles[slot] = start + offset


def _sweep(rows: list[list[int]], pulls: _Pulls, widths: list[int], middles: list[int]) -> None:
    for row in rows:
        for slot in row:
            if pulls[slot]:
                total = 0
                for neighbour, offset in pulls[slot]:
                    total += middles[neighbour] + offset
                middles[slot] = total // len(pulls[slot])
        spread(row, widths, middles)
