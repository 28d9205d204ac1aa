"""One alias, and the ways to make some."""

from collections.abc import Iterable
from typing import NamedTuple

from archline.checker.files.paths import joined


class Alias(NamedTuple):
    """What a name stands for. With neither places nor a name, that could not be worked out."""

    key: str  # a `*` in it stands for any text, which takes the place of the `*` in the others
    places: tuple[str, ...] = ()  # from the repository root
    name: str = ""  # of another module, which is the key itself if a tool supplies the module

    def applied_to(self, name: str) -> "Alias | None":
        """The alias with its `*` filled in from a name, or None if it is not for that name."""
        before, has_star, after = self.key.partition("*")
        if not has_star:
            return self if name == self.key else None
        rest = name.removeprefix(before)
        if not name.startswith(before) or not rest.endswith(after):
            return None
        star = rest.removesuffix(after)
        places = tuple(joined("", place.replace("*", star).lstrip("/")) for place in self.places)
        return Alias(self.key, places, self.name.replace("*", star))

    @property
    def fits_all(self) -> bool:
        """Whether it is only a place to look. A name that is not there may be a package."""
        return self.key == "*"


# Stands for the entries of a table that could not be read.
UNKNOWN_ALIASES = Alias("*")


def with_subpaths(key: str, places: Iterable[str] = (), name: str = "") -> list[Alias]:
    """The aliases for a key, and for what is below it."""
    places = tuple(places)
    below = Alias(
        key.removesuffix("/") + "/*",
        tuple(f"{place}/*" for place in places),
        name and name.removesuffix("/") + "/*",
    )
    return [Alias(key, places, name), below]


def supplied(*keys: str) -> list[Alias]:
    """The aliases for modules that a framework makes, which are in no file."""
    return [Alias(key, name=key) for key in keys]
