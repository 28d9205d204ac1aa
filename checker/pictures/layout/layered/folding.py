"""A long thin block goes on in further columns, as a newspaper's text does."""

from bisect import bisect_right
from itertools import accumulate
from math import isqrt

from archline.checker.pictures.geometry import around, rounded_up
from archline.checker.pictures.layout.layered.level import (
    Block,
    Link,
    Style,
    at_origin,
    moved,
    size_of,
)

_NEVER_FOLDED = 2000  # a column of this height is still better read from the top down
_ALWAYS_FOLDED = 4000  # below this, only if no arrow then has to climb
_GUTTER = 120
_COST_OF_ARROW = 60  # a cut may miss its best height by this much, to cross one arrow fewer


def folded(block: Block, links: list[Link], style: Style) -> Block:
    """The block must be at the origin."""
    width, height = size_of(block)
    if height <= max(_NEVER_FOLDED, 2 * width):
        return block
    across, down = style.shape
    fewest = max(2, isqrt(height * across // ((width + _GUTTER) * down)))
    crossings = _crossings_by_cut(block, links)
    if not crossings:
        return block
    choices = [block]
    for count in (fewest, fewest + 1):
        choice = _in_columns(block, _cuts(crossings, height, count))
        if height > _ALWAYS_FOLDED or not any(_climbs(link, block, choice) for link in links):
            choices.append(choice)
    return min(choices, key=lambda choice: style.screen_for(size_of(choice)))


def _climbs(link: Link, before: Block, after: Block) -> bool:
    """Whether folding has put the lower end of the arrow wholly above the other."""
    upper, lower = sorted((link.source, link.target), key=lambda name: before[name].y)
    return after[lower].bottom <= after[upper].y


def _crossings_by_cut(block: Block, links: list[Link]) -> dict[int, int]:
    """The top of each row but the first, with the number of arrows that a cut there would cross."""
    tops = []
    bottom = 0
    for box in sorted(block.values(), key=lambda box: box.y):
        if box.y > bottom:
            tops.append(box.y)
        bottom = max(bottom, box.bottom)
    changes = [0] * (len(tops) + 1)
    for link in links:
        upper, lower = sorted((block[link.source].y, block[link.target].y))
        changes[bisect_right(tops, upper)] += 1
        changes[bisect_right(tops, lower)] -= 1
    return dict(zip(tops, accumulate(changes), strict=False))


def _cuts(crossings: dict[int, int], height: int, count: int) -> list[int]:
    cuts = set()
    for number in range(1, count):
        best = height * number // count
        costs = {y: abs(y - best) + _COST_OF_ARROW * arrows for y, arrows in crossings.items()}
        cuts.add(min(costs, key=costs.__getitem__))
    return sorted(cuts)


def _in_columns(block: Block, cuts: list[int]) -> Block:
    columns: list[Block] = [{} for _ in range(len(cuts) + 1)]
    for name, box in block.items():
        columns[bisect_right(cuts, box.y)][name] = box
    whole: Block = {}
    left = 0
    for column in columns:
        placed = moved(at_origin(column), left, 0)
        left = rounded_up(around(placed.values()).right) + _GUTTER
        whole.update(placed)
    return whole
