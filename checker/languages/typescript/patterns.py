"""Keys with a `*`, as in the `paths` of a tsconfig and the `exports` of a package.json."""

from collections.abc import Collection
from typing import NamedTuple


class Fit(NamedTuple):
    """A key that fits a name."""

    key: str
    star: str  # what its `*` stands for


def best_alias(keys: Collection[str], name: str) -> Fit | None:
    """The key of `paths` that the compiler takes: the first with the longest prefix."""
    if name in keys:
        return Fit(name, "")
    return max(_fits(keys, name), key=_prefix_length, default=None)


def best_entry(keys: Collection[str], name: str) -> Fit | None:
    """The key of `exports` or `imports` that Node takes.

    Unlike in a tsconfig, a `*` is never empty, and the longer key breaks a tie.
    """
    if name in keys:
        return Fit(name, "")
    fits = [fit for fit in _fits(keys, name) if fit.star]
    return max(fits, key=lambda fit: (_prefix_length(fit), len(fit.key)), default=None)


def _fits(keys: Collection[str], name: str) -> list[Fit]:
    fits = []
    for key in keys:
        before, _, after = key.partition("*")
        if key.count("*") != 1 or not name.startswith(before):
            continue
        rest = name.removeprefix(before)
        if rest.endswith(after):
            fits.append(Fit(key, rest.removesuffix(after)))
    return fits


def _prefix_length(fit: Fit) -> int:
    return fit.key.index("*")
