"""Leaving room for a level's arrows and their labels."""

from collections import Counter

from archline.checker.pictures.layout.layered.level import GAP, Level, Link
from archline.checker.pictures.layout.layered.slots import CHANNEL, Slots, Tie

_MOST_LABELS_STACKED = 3
_MOST_CHANNELS_OF_ONE = 10  # past that, the channels of one member are bundled


def member_widths(level: Level, links: list[Link], row_of: dict[str, int]) -> dict[str, int]:
    """Members are further apart if labelled arrows fan out to them, or in from them.

    The labels are halfway along, where the arrows are only half as far apart.
    """
    leaving = Counter(link.source for link in links)
    arriving = Counter(link.target for link in links)
    widths = {name: width + GAP for name, (width, _) in level.sizes.items()}
    for link in links:
        if row_of[link.target] - row_of[link.source] > 1:
            continue  # its label has room in its channel
        for name, fan in (link.target, leaving[link.source]), (link.source, arriving[link.target]):
            needed = link.label[0] + GAP
            if fan > 1:
                needed += link.label[0] // 2
            widths[name] = max(widths[name], needed)
    return widths


def heights_for_labels(links: list[Link]) -> list[int]:
    """What each link needs between two rows. Labels that meet at a member go one under another."""
    labelled = [link for link in links if link.label[1]]
    leaving = Counter(link.source for link in labelled)
    arriving = Counter(link.target for link in labelled)
    heights = []
    for link in links:
        count = max(leaving[link.source], arriving[link.target])
        heights.append(link.label[1] * min(count, _MOST_LABELS_STACKED))
    return heights


def add_channels(slots: Slots, ties: list[Tie], most_ties: int) -> None:
    """If they would take more than so many ties, the longest are left out."""

    def length(tie: Tie) -> int:
        return slots.rows[tie.lower] - slots.rows[tie.upper]

    kept = []
    count = len(slots.ties)
    for tie in sorted(ties, key=length):
        count += length(tie)
        if count <= most_ties:
            kept.append(tie)
    long_ones = Counter(end for tie in kept if length(tie) > 1 for end in (tie.upper, tie.lower))
    # dot starts from the order of the ties. This one passes arrows between a wrapped row's boxes.
    across = slots.shares_across()
    for tie in sorted(kept, key=lambda tie: across[tie.upper] + across[tie.lower]):
        busier = max(tie.upper, tie.lower, key=long_ones.__getitem__)
        if long_ones[busier] > _MOST_CHANNELS_OF_ONE:
            slots.channel(tie, hub=busier)
        else:
            slots.channel(tie)


def add_exits(slots: Slots, level: Level, slot_of: dict[str, int]) -> None:
    """Keeps a way free from each exit to a slot for its outsider, above or below all the rows.

    Outsiders in one frame above keep the order that they have there.
    """
    end = max(slots.rows) + 1
    outsiders: dict[tuple[str, bool], int] = {}
    frames: dict[str, int] = {}
    across = slots.shares_across()
    for exit in sorted(level.exits, key=lambda exit: (exit.x, across[slot_of[exit.member]])):
        key = (exit.outsider, exit.is_above)
        if key not in outsiders:
            outsiders[key] = slots.add(-1 if exit.is_above else end, CHANNEL)
            if exit.is_above and exit.frame is not None:
                if exit.frame not in frames:
                    frames[exit.frame] = slots.add(-2, CHANNEL)
                slots.tie(Tie(frames[exit.frame], outsiders[key], 0, 0, is_in_order=True))
        if exit.is_above:
            slots.channel(Tie(outsiders[key], slot_of[exit.member], 0, exit.port))
        else:
            slots.channel(Tie(slot_of[exit.member], outsiders[key], exit.port, 0))
