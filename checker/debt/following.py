"""Bringing known identities up to date with renamed nodes, and files that have moved or split."""

from collections.abc import Iterable, Sequence

from archline.checker.debt.excesses import with_todays_rules
from archline.checker.debt.identity import Identity, Key
from archline.checker.debt.matching import Known
from archline.checker.debt.moves import Moves
from archline.checker.debt.partial_types import with_other_files_of_types
from archline.checker.debt.renamed_nodes import with_renamed_nodes
from archline.checker.debt.reuse import Reuse

_Paths = dict[Key, set[str]]  # by family


def followed(known: Sequence[Identity], found: Sequence[Identity], moves: Moves) -> list[Identity]:
    """`known`, with each node and each path that has become one of `found` as it is now.

    Each way of pairing costs more than the one before, and is tried only while a finding is new.
    """
    current = list(known)
    new = _new_among(found, current)
    if not new:
        return current
    current = with_todays_rules(with_renamed_nodes(current, new, moves), found)
    new = _new_among(found, current)
    if not new:
        return current
    in_use = _paths_by_family(found)
    # What has an amount of its own on record must not grow into another's.
    taken = _paths_by_family(identity for identity in current if identity.amount)
    for way in ("lately", "long ago", "reused"):
        known_paths = _paths_by_family(current)
        new_paths = _paths_by_family(new)
        for family in new_paths:
            moves.expect(known_paths.setdefault(family, set()))
        pairs = {}
        for family, paths in new_paths.items():
            old = known_paths[family]
            free = paths - taken.setdefault(family, set())
            if way == "lately":
                pairs[family] = moves.pair_up(filter(moves.went_lately, old), free)
            elif way == "long ago":
                pairs[family] = moves.pair_up(old, free)
            else:
                reuse = Reuse(moves.past, moves.contents, family, old, in_use[family])
                pairs[family] = reuse.pair_up(free)
            taken[family].update(pairs[family].values())
        if any(pairs.values()):
            current = [identity.after(pairs.get(identity.family, {})) for identity in current]
            current = with_todays_rules(current, found)
            new = _new_among(found, current)
        if not new:
            return current
    return with_other_files_of_types(current, new, moves.past)


def followed_in_bulk(
    known: Sequence[Identity], found: Sequence[Identity], moves: Moves
) -> list[Identity]:
    """The same for a linter's identities, of which there may be tens of thousands.

    They have no parts, so only a family that has both lost and gained one can have moved.
    """
    lost = {identity.family for identity in set(known).difference(found)}
    if not lost:
        return list(known)
    families = lost.intersection(identity.family for identity in set(found).difference(known))
    if not families:
        return list(known)
    movable = [identity for identity in known if identity.family in families]
    candidates = [identity for identity in found if identity.family in families]
    moved = dict(zip(movable, followed(movable, candidates, moves), strict=True))
    return [moved.get(identity, identity) for identity in known]


def _new_among(found: Sequence[Identity], known: Sequence[Identity]) -> list[Identity]:
    in_place = Known(known)
    return [identity for identity in found if in_place.position_of(identity) is None]


def _paths_by_family(identities: Iterable[Identity]) -> _Paths:
    paths: _Paths = {}
    for identity in identities:
        paths.setdefault(identity.family, set()).update(identity.paths())
    return paths
