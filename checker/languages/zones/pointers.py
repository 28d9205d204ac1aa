"""Refs and rules' paths that point at a zoned place, and so ask for it to be judged."""

import posixpath
from collections.abc import Iterable

from archline.checker.files.globs import covers, fixed_part, is_glob
from archline.checker.files.paths import folders_above
from archline.checker.languages.zones.customs import Customs, Sign


class Pointers:
    """`src/vendor` and `**/vendor/*.py` point at the folder `vendor`. `src` only contains it."""

    def __init__(self, patterns: Iterable[str], customs: Customs) -> None:
        self._customs = customs
        self._by_fixed_part: dict[str, list[str]] = {}
        for pattern in set(patterns):
            self._by_fixed_part.setdefault(fixed_part(pattern), []).append(pattern)
        self._above: dict[str, list[str]] = {}  # by folder

    def signs_left(self, path: str, signs: list[Sign]) -> list[Sign]:
        """Those of a file's signs that nothing points at, or past."""
        for pattern in self._starting_above(path) + self._by_fixed_part.get(path, []):
            if covers(pattern, path):
                signs = [sign for sign in signs if not self._points_at(pattern, sign, path)]
        return signs

    def _starting_above(self, path: str) -> list[str]:
        """The patterns whose fixed part is one of a file's folders."""
        folder, _, _ = path.rpartition("/")
        if folder not in self._above:
            patterns: list[str] = []
            for place in folders_above(path):
                patterns += self._by_fixed_part.get(place, ())
            self._above[folder] = patterns
        return self._above[folder]

    def _points_at(self, pattern: str, sign: Sign, path: str) -> bool:
        fixed = fixed_part(pattern)
        if fixed and sign.depth <= fixed.count("/") + 1:
            return True
        if not is_glob(pattern):
            return False
        if sign.name in pattern.removeprefix(fixed).split("/"):
            return True
        if sign.depth <= path.count("/"):  # the sign of a folder
            return False
        name = posixpath.basename(pattern)  # such as `*_test.go`
        return self._customs.zone_by_name(name, name) == sign.zone
