"""Matching today's findings with those that are known already."""

from collections.abc import Sequence

from archline.canonical.base.wording import some
from archline.checker.debt.identity import Identity, Key
from archline.checker.model.findings import Finding, part_of_kind, split_part

_NEW_IN_IT = "; new in it: "
_HAS_GROWN = "; it has grown from "


class Known:
    """Identities that are known already. Each is named by its position."""

    def __init__(self, identities: Sequence[Identity]) -> None:
        self.identities = identities
        self._by_key: dict[Key, list[int]] = {}
        self._parts_by_key: dict[Key, dict[str, list[int]]] = {}
        self._holders: dict[tuple[Key, str], int] | None = None
        for position, identity in enumerate(identities):
            self._by_key.setdefault(identity.key, []).append(position)

    def position_of(self, identity: Identity) -> int | None:
        """The one that has all that `identity` has. None if `identity` is new."""
        position = self._first_having(identity.parts, identity)
        if position is not None:
            return position
        unshared = self._not_in_pool(identity)
        position = self._first_having(unshared, identity)
        if position is not None:
            return position
        if identity.gathers_files and identity.parts and not unshared:
            return self._holder_of(identity.pool, min(identity.parts))  # from another folder
        if identity.file is not None and not any(map(identity.shares, unshared)):
            # It may start a known chain, which a shorter one kept from being shown.
            return self._holder_of(identity.pool, part_of_kind("importer", identity.file))
        return None

    def new_parts(self, identity: Identity) -> frozenset[str]:
        """Its parts that none with its key has."""
        return self._not_in_pool(identity).difference(self._by_part(identity.key))

    def amount_of(self, identity: Identity) -> int:
        """The highest amount that one with its key has. It is 0 for what has no amount."""
        if not identity.amount:
            return 0
        positions = self._by_key.get(identity.key, ())
        return max((self.identities[position].amount for position in positions), default=0)

    def overlapping(self, identity: Identity) -> list[int]:
        """Those with its key and any of its own parts, or all with its key if it has none."""
        if not identity.own_parts:
            return self._by_key.get(identity.key, [])
        by_part = self._by_part(identity.key)
        positions: set[int] = set()
        for part in identity.own_parts:
            positions.update(by_part.get(part, ()))
        return sorted(positions)

    def has_part_of(self, identity: Identity) -> bool:
        return self.new_parts(identity) != identity.parts

    def has_key_of(self, identity: Identity) -> bool:
        return identity.key in self._by_key

    def _first_having(self, parts: frozenset[str], identity: Identity) -> int | None:
        """The first with those parts, and with the key and at least the amount of `identity`."""
        positions = self._by_key.get(identity.key, [])
        if parts and len(positions) > 1:  # all the tangles of a diagram have one key
            by_part = self._by_part(identity.key)
            positions = min((by_part.get(part, []) for part in parts), key=len)
        for position in positions:
            known = self.identities[position]
            if parts <= known.parts and identity.amount <= known.amount:
                return position
        return None

    def _by_part(self, key: Key) -> dict[str, list[int]]:
        """The positions of those with the key, by each part that they have."""
        if key not in self._parts_by_key:
            by_part: dict[str, list[int]] = {}
            for position in self._by_key.get(key, ()):
                for part in self.identities[position].parts:
                    by_part.setdefault(part, []).append(position)
            self._parts_by_key[key] = by_part
        return self._parts_by_key[key]

    def _not_in_pool(self, identity: Identity) -> frozenset[str]:
        pool = identity.pool
        return frozenset(part for part in identity.parts if self._holder_of(pool, part) is None)

    def _holder_of(self, pool: Key, part: str) -> int | None:
        if self._holders is None:  # a run with nothing new never needs them
            self._holders = {}
            for position, identity in enumerate(self.identities):
                own_pool = identity.pool
                for shared in filter(identity.shares, identity.parts):
                    self._holders.setdefault((own_pool, shared), position)
        return self._holders.get((pool, part))


def naming_new_parts(finding: Finding, identity: Identity, known: Known) -> Finding:
    """A finding that has only grown says by what, and stands there if it can."""
    old_amount = known.amount_of(identity)
    if 0 < old_amount < identity.amount:
        message = finding.message.partition(_HAS_GROWN)[0]
        return finding.with_message(f"{message}{_HAS_GROWN}{old_amount:,} to {identity.amount:,}")
    new_parts = known.new_parts(identity)
    if not new_parts or new_parts == identity.parts:
        return finding
    values = sorted({split_part(part).value for part in new_parts})
    finding = finding.at_parts(new_parts)
    message = finding.message.partition(_NEW_IN_IT)[0]
    return finding.with_message(f"{message}{_NEW_IN_IT}{some(values)}")
