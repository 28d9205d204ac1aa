"""Keys with a `*`, as in the `paths` of a tsconfig and the `exports` of a package.json."""

from collections.abc import Collection
from typing import NamedTuple

from archline.canonical.base.cached import cached_property


class Fit(NamedTuple):
    """A key that fits a name."""

    key: str
    star: str  # what its `*` stands for


class PathsTable(dict[str, object]):
    """The `paths` of a tsconfig, or one of `typesVersions`. A monorepo's has thousands of keys."""

    def best_fit(self, name: str) -> Fit | None:
        """The key that the compiler takes: the first with the longest prefix."""
        if name in self:
            return Fit(name, "")
        for length in reversed(range(min(len(name), self._longest_prefix) + 1)):
            for fit in _fits(self._by_prefix.get(name[:length], ()), name):
                return fit
        return None

    @cached_property
    def _by_prefix(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for key in self:
            if "*" in key:
                keys.setdefault(key.partition("*")[0], []).append(key)
        return keys

    @cached_property
    def _longest_prefix(self) -> int:
        return max(map(len, self._by_prefix), default=0)


def best_entry(keys: Collection[str], name: str) -> Fit | None:
    """The key of `exports` or `imports` that Node takes.

    Unlike in a tsconfig, a `*` is never empty, and the longer key breaks a tie.
    """
    if name in keys:
        return Fit(name, "")
    fits = [fit for fit in _fits(keys, name) if fit.star]
    return max(fits, key=lambda fit: (fit.key.index("*"), len(fit.key)), default=None)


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
