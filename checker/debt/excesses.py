"""Bringing a known excess up to date with the rule that reports it today."""

from collections.abc import Sequence

from archline.checker.debt.identity import Identity, Key


def with_todays_rules(known: Sequence[Identity], found: Sequence[Identity]) -> list[Identity]:
    """`known`, where an excess that is gone takes the place of a new one of the same thing.

    Which rule reports an excess changes as rules are added, renamed or widened, and as files move.
    The file, the folder or the node is no larger for that.
    """
    excesses = [identity for identity in found if identity.amount]
    if not excesses:
        return list(known)
    found_keys = {identity.key for identity in excesses}
    known_keys = {identity.key for identity in known}
    unclaimed: dict[Key, list[Identity]] = {}
    for identity in excesses:
        if identity.key not in known_keys:
            unclaimed.setdefault(_topic_of(identity), []).append(identity)

    current = []
    for identity in known:
        if identity.amount and identity.key not in found_keys:
            heirs = unclaimed.get(_topic_of(identity), [])
            if heirs:
                identity = identity._replace(about=heirs.pop(0).about)
        current.append(identity)
    return current


def _topic_of(excess: Identity) -> Key:
    """The limit's key, and what is over it. Only a node is of one diagram."""
    left_out = {"rule"} if "node" in dict(excess.about) else {"rule", "diagram"}
    return excess.code, tuple(pair for pair in excess.about if pair[0] not in left_out)
