"""What the records of a baseline cover today.

A record follows its files when they move. One that the first release wrote may name no parts, or
none of some kind. It covers those that its finding has at the base.
"""

from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.debt.baseline import readable_baseline
from archline.checker.debt.following import followed
from archline.checker.debt.identity import ROUTE_KINDS, Identity, Key, identities_of
from archline.checker.debt.matching import Known
from archline.checker.debt.moves import Moves
from archline.checker.debt.sight import Sight
from archline.checker.model.findings import split_part
from archline.checker.project.past import Past

# Its record names no parts when the rule has no source, and then there are none.
_MAY_HAVE_NO_PARTS = "UML025_MISSING_EXPECTED_EDGE"


class _Slot(NamedTuple):
    """The parts of one kind that the records with one key, or those of one pool, name together."""

    scope: Key
    kind: str


def cover_of(
    recorded: Sequence[Identity], found: Sequence[Identity], moves: Moves, past: Past
) -> Known:
    """The records' identities as they stand towards `found`, in the same order."""
    known = Known(followed(recorded, found, moves))
    new = [identity for identity in found if known.position_of(identity) is None]
    if not new or not _may_gain_parts(known.identities, new):
        return known
    return Known(with_unnamed_parts(known.identities, found, moves, past))


def with_unnamed_parts(
    recorded: Sequence[Identity], found: Sequence[Identity], moves: Moves, past: Past
) -> list[Identity]:
    """Each identity, with the parts that it covers without naming them.

    Those are today's if there is no base, or if the base can say nothing about the record.
    """
    base = past.base
    if base is None:
        return _filled(recorded, found)
    at_base = Known(followed(identities_of(base.findings), found, moves))
    old_records = readable_baseline(base.project.tree, only_own=True).records
    on_record = Known(followed([record.identity for record in old_records], found, moves))
    sight = Sight(base)

    def is_unknown_to_base(identity: Identity) -> bool:
        if at_base.has_key_of(identity):
            return False
        return not (on_record.has_key_of(identity) and sight.would_have_seen(identity))

    return _filled(recorded, [*at_base.identities, *filter(is_unknown_to_base, found)])


def _may_gain_parts(recorded: Sequence[Identity], new: Sequence[Identity]) -> bool:
    """Whether the base is worth judging, which doubles the time of a run."""
    pools = {identity.pool for identity in new if identity.gathers_files}
    if any(not identity.parts and identity.pool in pools for identity in recorded):
        return True
    return _filled(recorded, new) != list(recorded)


def _filled(recorded: Sequence[Identity], sources: Sequence[Identity]) -> list[Identity]:
    """Each identity, with the parts that `sources` have of the kinds that it does not name."""
    unnamed = _unnamed_parts(recorded, sources)
    filled = []
    for identity in recorded:
        parts = set(identity.parts)
        for scope in (identity.key, identity.pool):
            for part in unnamed.pop(scope, ()):  # so only the scope's first record gains them
                if split_part(part).kind or _may_lack_plain_parts(identity):
                    parts.add(part)
        filled.append(identity.with_parts(parts))
    return filled


def _unnamed_parts(
    recorded: Sequence[Identity], sources: Sequence[Identity]
) -> dict[Key, set[str]]:
    """The parts of `sources` in the slots that every record leaves empty, by their scope."""
    named: set[_Slot] = set()
    for identity in recorded:
        named.update(_slot_of(part, identity) for part in identity.parts)
    unnamed: dict[Key, set[str]] = {}
    for identity in sources:
        for part in identity.parts:
            slot = _slot_of(part, identity)
            if slot not in named:
                unnamed.setdefault(slot.scope, set()).add(part)
    return unnamed


def _slot_of(part: str, identity: Identity) -> _Slot:
    kind = split_part(part).kind
    if kind in ROUTE_KINDS:
        return _Slot(identity.pool, kind)
    return _Slot(identity.key, kind)


def _may_lack_plain_parts(recorded: Identity) -> bool:
    """A record with any part was written with all the plain parts that its finding had."""
    return not recorded.parts and recorded.code != _MAY_HAVE_NO_PARTS
