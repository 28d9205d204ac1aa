"""Which row each member goes in. Links lead downwards, unless layers or lanes say otherwise."""

from math import isqrt

from archline.checker.pictures.layout.layered.level import GAP, ROW_GAP, Level, Link, Style

_NEVER_WRAPPED = 1100  # a row of this width fits any screen

_Neighbours = dict[str, list[str]]


def rows_of(level: Level, style: Style) -> list[list[str]]:
    """From the top down. No link joins two members of one row."""
    order = _top_down(level)
    place = {name: number for number, name in enumerate(order)}
    above: _Neighbours = {name: [] for name in order}
    below: _Neighbours = {name: [] for name in order}
    for link in downwards(level.links, place):
        above[link.target].append(link.source)
        below[link.source].append(link.target)
    ranks = _highest_ranks(level, order, above)
    _lower(level, ranks, above, below)
    by_rank: dict[int, list[str]] = {}
    for name in _depth_first(order, below):
        by_rank.setdefault(ranks[name], []).append(name)
    return _wrapped(level, [by_rank[rank] for rank in sorted(by_rank)], below, style)


def downwards(links: list[Link], place: dict[str, int]) -> list[Link]:
    """The links, each from the end that has the earlier place."""
    turned = []
    for link in links:
        if place[link.source] < place[link.target]:
            turned.append(link)
        else:
            turned.append(link.reversed())
    return turned


def _top_down(level: Level) -> list[str]:
    """By layer. A member that has none, or several, follows the last of those that use it."""
    if not level.spans:
        return list(level.sizes)
    users: _Neighbours = {name: [] for name in level.sizes}
    for link in level.links:
        users[link.target].append(link.source)
    depths: dict[str, int] = {}
    for name in level.sizes:
        depth = max((depths.get(user, -1) for user in users[name]), default=-1)
        if name in level.spans:
            span = level.spans[name]
            depth = min(max(depth, span.first), span.last)
        depths[name] = depth
    return sorted(depths, key=depths.__getitem__)


def _highest_ranks(level: Level, order: list[str], above: _Neighbours) -> dict[str, int]:
    ranks: dict[str, int] = {}
    lowest_of_layer: dict[int, int] = {}
    for name in order:
        higher = [ranks[other] for other in above[name]]
        span = level.spans.get(name)
        if span:
            higher += [rank for layer, rank in lowest_of_layer.items() if layer < span.first]
        ranks[name] = max(higher, default=-1) + 1
        if span:
            lowest_of_layer[span.last] = max(ranks[name], lowest_of_layer.get(span.last, 0))
    return ranks


def _lower(level: Level, ranks: dict[str, int], above: _Neighbours, below: _Neighbours) -> None:
    """Moves a member down wherever that shortens more arrows than it lengthens."""
    pull = {name: len(below[name]) - len(above[name]) for name in ranks}
    for exit in level.exits:
        pull[exit.member] += -1 if exit.is_above else 1
    end = max(ranks.values()) + 1
    highest_of_layer: dict[int, int] = {}
    for name in reversed(ranks):
        span = level.spans.get(name)
        if pull[name] > 0:
            lower = [ranks[other] for other in below[name]]
            if span:
                lower += [rank for layer, rank in highest_of_layer.items() if layer > span.last]
            ranks[name] = min(lower, default=end) - 1
        if span:
            highest_of_layer[span.first] = min(ranks[name], highest_of_layer.get(span.first, end))


def _depth_first(order: list[str], below: _Neighbours) -> list[str]:
    """An order in which members that have the same user are close together."""
    seen: dict[str, None] = {}
    pending = order[::-1]
    while pending:
        name = pending.pop()
        if name not in seen:
            seen[name] = None
            pending += reversed(below[name])
    return list(seen)


def _wrapped(
    level: Level, rows: list[list[str]], below: _Neighbours, style: Style
) -> list[list[str]]:
    """Deals each row that is too wide into several, so that neighbours stay in the same part."""

    def width_of(row: list[str]) -> int:
        return sum(level.sizes[name][0] + GAP for name in row)

    heights = [max(level.sizes[name][1] for name in row) + ROW_GAP for row in rows]
    limit = style.widest or _suitable_width(list(map(width_of, rows)), heights, style)
    wrapped = []
    for row in rows:
        # If those that use nothing go above the rest, arrows pass through one row and not two.
        parts = [[name for name in row if not below[name]], [name for name in row if below[name]]]
        if width_of(row) <= limit or 3 * min(map(len, parts)) < len(row):
            parts = [row]
        for part in parts:
            count = min(len(part), _rows_needed(width_of(part), limit))
            wrapped += [part[start::count] for start in range(count)]
    return wrapped


def _suitable_width(widths: list[int], heights: list[int], style: Style) -> int:
    """It errs on the wide side, since arrows have to pass between the boxes of a wrapped row."""
    across, down = style.shape
    rows = list(zip(widths, heights, strict=True))
    area = sum(width * height for width, height in rows)
    limit = max(_NEVER_WRAPPED, isqrt(area * across // down))
    while limit < max(widths):
        height = sum(_rows_needed(width, limit) * height for width, height in rows)
        if 4 * limit * down >= 5 * height * across:
            break
        limit += limit // 10
    return limit


def _rows_needed(width: int, limit: int) -> int:
    return -(-width // limit)
