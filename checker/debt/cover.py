"""What the records of a baseline cover today.

A record follows its files when they move. One that the first release wrote may name no parts, or
none of some kind. It covers those that its finding has at the base.
"""

from collections.abc import Iterator, Sequence

from archline.checker.debt.baseline import Baseline, BaselineError, load_baseline
from archline.checker.debt.identity import ROUTE_KINDS, Identity, Key, identities_of
from archline.checker.debt.matching import Known, followed
from archline.checker.debt.moves import Moves
from archline.checker.debt.sight import Sight
from archline.checker.files.tree import Tree
from archline.checker.model.findings import split_part
from archline.checker.project.past import Past

# Its record names no parts when the rule has no source, and then there are none.
_MAY_HAVE_NO_PARTS = "UML025_MISSING_EXPECTED_EDGE"

_Offer = dict[Key, dict[str, set[str]]]  # parts by their kind, for each key or pool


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
    old_records = readable_baseline(base.project.tree).records
    on_record = Known(followed([record.identity for record in old_records], found, moves))
    sight = Sight(base)

    def is_unknown_to_base(identity: Identity) -> bool:
        if at_base.has_key_of(identity):
            return False
        return not (on_record.has_key_of(identity) and sight.would_have_seen(identity))

    return _filled(recorded, [*at_base.identities, *filter(is_unknown_to_base, found)])


def readable_baseline(tree: Tree) -> Baseline:
    """An earlier tree's baseline. A damaged one excused nothing."""
    try:
        return load_baseline(tree)
    except BaselineError:
        return Baseline()


def _may_gain_parts(recorded: Sequence[Identity], new: Sequence[Identity]) -> bool:
    """Whether the base is worth judging, which doubles the time of a run."""
    pools = {identity.pool for identity in new if identity.gathers_files}
    if any(not identity.parts and identity.pool in pools for identity in recorded):
        return True
    return _filled(recorded, new) != list(recorded)


def _filled(recorded: Sequence[Identity], sources: Sequence[Identity]) -> list[Identity]:
    """Each identity, with the parts that `sources` have of the kinds that it does not name."""
    offer: _Offer = {}
    for identity in sources:
        for scope, kind, part in _scoped_parts(identity):
            offer.setdefault(scope, {}).setdefault(kind, set()).add(part)
    for identity in recorded:
        for scope, kind, _ in _scoped_parts(identity):
            offer.get(scope, {}).pop(kind, None)

    filled = []
    for identity in recorded:
        parts_by_kind = offer.pop(identity.key, {}) | offer.pop(identity.pool, {})
        if identity.parts or identity.code == _MAY_HAVE_NO_PARTS:
            parts_by_kind.pop("", None)  # it was written with all the plain parts that it had
        filled.append(identity.with_parts(identity.parts.union(*parts_by_kind.values())))
    return filled


def _scoped_parts(identity: Identity) -> Iterator[tuple[Key, str, str]]:
    """Each part, after the key or the pool whose record names it, and its kind."""
    for part in identity.parts:
        kind = split_part(part).kind
        if kind in ROUTE_KINDS:
            yield identity.pool, kind, part
        else:
            yield identity.key, kind, part
