"""A file's zone, from all but its imports: the first source here that speaks of it decides.

1. The config's `zones`.
2. `linguist-vendored` and `linguist-generated` in `.gitattributes`.
3. A ref or a rule's path that points at the zoned place.
4. The convention of the language.
5. The name, which is only a guess. `evidence` can overturn it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import LimitExceeded
from archline.checker.files.globs import is_glob, path_matcher
from archline.checker.files.tree import Tree
from archline.checker.languages.zones import ATTRIBUTES_FILE, JUDGED, ZONES
from archline.checker.languages.zones.customs import Customs, Sign
from archline.checker.languages.zones.pointers import Pointers

if TYPE_CHECKING:
    from archline.checker.languages.zones.attributes import Attributes

# Where one path has signs of several zones, the earliest of these wins.
_PRECEDENCE = ("vendor", "generated", "test", "config", "script")


class Zoning(NamedTuple):
    zone: str
    is_stated: bool = False  # by the user, in the config or in `.gitattributes`
    # The names that keep it from being judged, if nothing but names does.
    guesses: Sequence[Sign] = ()


_PRODUCTION = Zoning("production")


class Zones:
    """`configured` has path globs by zone. `pointers` gives the refs and the rules' paths.

    The attributes are those of `attributes_in`, if that is another tree.
    """

    def __init__(
        self,
        tree: Tree,
        configured: Mapping[str, Sequence[str]],
        excluded: Sequence[str] = (),
        pointers: Callable[[], Iterable[str]] = tuple,
        attributes_in: Tree | None = None,
    ) -> None:
        self._has_exclusions = bool(excluded)
        self._excluded_places = tuple(f"{each}/" for each in excluded if each and not is_glob(each))
        globs = [each for each in excluded if not each or is_glob(each)]
        self._excluded_globs = [path_matcher(glob or "**") for glob in globs]
        self._configured = []
        for zone in ZONES:
            for glob in configured.get(zone, ()):
                self._configured.append((zone, path_matcher(glob or "**")))
        self._customs = Customs(tree)
        self._list_pointers = pointers
        self._attributes_in = attributes_in or tree
        # By path. The rows "check with reconcile" ask about each file several times.
        self._zonings: dict[str, Zoning] = {}

    def of(self, path: str) -> str:
        return self.zoning(path).zone

    def is_test(self, path: str) -> bool:
        return self.of(path) == "test"

    def is_judged(self, path: str) -> bool:
        """Whether it is so without the evidence of any import."""
        return not self.is_excluded(path) and self.zoning(path).zone in JUDGED

    def is_excluded(self, path: str) -> bool:
        if not self._has_exclusions:
            return False
        for matches in self._excluded_globs:
            if matches(path):
                return True
        return f"{path}/".startswith(self._excluded_places)

    def with_pointers(self, patterns: Sequence[str]) -> "Zones":
        """The zones as they would be if those were the only refs and rules' paths."""
        from copy import copy

        zones = copy(self)
        zones._pointers = Pointers(patterns, self._customs)
        zones._zonings = {}
        return zones

    def is_in_zone_pointed_at(self, path: str) -> bool:
        """Whether a pointer aims at each zone that hides it, as `tests` does in `tests/test_a`."""
        signs = [sign for sign in self._customs.signs(path) if sign.zone not in JUDGED]
        left = self._pointers.signs_left(path, signs)
        lifted = {sign.zone for sign in signs if sign not in left}
        if not lifted or self.zoning(path).is_stated:
            return False
        return all(sign.zone in lifted for sign in left)

    def rest_on(self, path: str) -> bool:
        """Whether the zones of other files depend on this one being there."""
        return self._customs.rest_on(path)

    def zoning(self, path: str) -> Zoning:
        zoning = self._zonings.get(path)
        if zoning is None:
            zoning = self._zonings[path] = self._find_zoning(path)
        return zoning

    def _find_zoning(self, path: str) -> Zoning:
        for zone, matches in self._configured:
            if matches(path):
                return Zoning(zone, is_stated=True)
        signs = self._customs.signs(path)
        stated = self._attributes and self._attributes.of(path)
        if stated:
            for zone, is_in_it in sorted(stated.items(), reverse=True):
                if is_in_it:
                    return Zoning(zone, is_stated=True)
                if is_in_it is False:
                    signs = [sign for sign in signs if sign.zone != zone]
        if not signs:
            return _PRODUCTION
        return self._by_signs(path, signs)

    def _by_signs(self, path: str, signs: list[Sign]) -> Zoning:
        hiding = [sign for sign in signs if sign.zone not in JUDGED]
        if hiding:
            hiding = self._pointers.signs_left(path, hiding)
        if not hiding:
            if any(sign.zone == "script" for sign in signs):
                return Zoning("script")
            return _PRODUCTION
        return _hidden_by(tuple(hiding))

    @cached_property
    def _pointers(self) -> Pointers:
        return Pointers(self._list_pointers(), self._customs)

    @cached_property
    def _attributes(self) -> "Attributes | None":
        """None if no file sets them, as in most repositories."""
        tree = self._attributes_in
        for path in tree.paths.ending_in((ATTRIBUTES_FILE,)):
            if path.endswith(ATTRIBUTES_FILE) and sets_zones(tree, path):
                from archline.checker.languages.zones.attributes import Attributes

                return Attributes(tree)
        return None


@lru_cache(maxsize=1024)  # the files of a folder mostly have the same signs
def _hidden_by(signs: tuple[Sign, ...]) -> Zoning:
    zone = min((sign.zone for sign in signs), key=_PRECEDENCE.index)
    # No import shows that a file was written by hand.
    if any(sign.is_certain or sign.zone == "generated" for sign in signs):
        return Zoning(zone)
    return Zoning(zone, guesses=signs)


def sets_zones(tree: Tree, attributes_file: str) -> bool:
    try:
        return b"linguist-" in tree.read(attributes_file)
    except (OSError, LimitExceeded):
        return False
