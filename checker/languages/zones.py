"""Sorting source files by what they are for. Only production code and scripts are judged.

The customs that all languages share are here. Those of one language are in its registry entry.
"""

from collections.abc import Iterable, Mapping, Sequence

from archline.checker.files.globs import any_covers, path_matcher
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import LANGUAGES

ZONES = ("production", "script", "test", "config", "generated", "vendor")
JUDGED = ("production", "script")

# Where the folders of one path are in several zones, the earliest of these wins.
_PRECEDENCE = ("vendor", "generated", "test", "config", "script", "production")
_FOLDERS = {
    "vendor": "vendor",
    "vendored": "vendor",
    "third_party": "vendor",
    "third-party": "vendor",
    "generated": "generated",
    "dist": "generated",
    "tests": "test",
    "test": "test",
    "e2e": "test",
    "scripts": "script",
}
# Deeper down, these are as likely to be a part of the product.
_FOLDERS_AT_THE_ROOT = {
    "spec": "test",
    "fixtures": "test",
    "docs": "script",
    "examples": "script",
    "benchmarks": "script",
    "tools": "script",
}
# The word before the suffix, as in `cart.test.ts`.
_INFIXES = {"test": "test", "spec": "test", "generated": "generated", "config": "config"}


class _CustomaryNames:
    """Zones by names such as `conftest.py`, `docs/conf.py` and `test_*.py`."""

    def __init__(self, tables: Iterable[Mapping[str, str]]) -> None:
        # How the last part of a path starts, how the path ends, and the zone.
        self._names: list[tuple[str, str, str]] = []
        starts = []
        ends = []
        for table in tables:
            for pattern, zone in table.items():
                start, star, end = pattern.rpartition("*")
                if not star:
                    end = f"/{end}"
                self._names.append((start, end, zone))
                if start:
                    starts.append(start)
                else:
                    ends.append(end)
        self._starts = tuple(starts)
        self._ends = tuple(ends)

    def zone_of(self, path: str, name: str) -> str | None:
        """The zone of the first name that fits a path whose last part is `name`."""
        rooted = f"/{path}"
        # Most paths fit none, and the row "hook with reconcile, Django" asks about every file.
        if not (name.startswith(self._starts) or rooted.endswith(self._ends)):
            return None
        for start, end, zone in self._names:
            if name.startswith(start) and rooted.endswith(end):
                return zone
        return None


class Zones:
    """The zone of each file. The path globs in `configured`, by zone, come before any custom."""

    def __init__(
        self, tree: Tree, configured: Mapping[str, Sequence[str]], excluded: Sequence[str] = ()
    ) -> None:
        self._tree = tree
        self._excluded = excluded
        self._configured = []
        for zone in ZONES:
            for glob in configured.get(zone, ()):
                self._configured.append((zone, path_matcher(glob or "**")))
        folder_zones = [language.folder_zones for language in LANGUAGES.values()]
        self._folder_names = _CustomaryNames([_FOLDERS, *folder_zones])
        self._file_names = _CustomaryNames(language.file_zones for language in LANGUAGES.values())
        self._folder_zones = {"": "production"}

    def of(self, path: str) -> str:
        for zone, matches in self._configured:
            if matches(path):
                return zone
        folder, _, name = path.rpartition("/")
        around = self._folder_zones.get(folder) or self._of_folder(folder)
        if around not in JUDGED:
            return around
        return self._of_file(path, name) or around

    def is_test(self, path: str) -> bool:
        return self.of(path) == "test"

    def is_judged(self, path: str) -> bool:
        if self._excluded and any_covers(self._excluded, path):
            return False
        return self.of(path) in JUDGED

    def _of_folder(self, folder: str) -> str:
        """The zone that a folder has by its own name and those of the folders above it."""
        zone = "production"
        path = ""
        for name in folder.split("/"):
            path += name
            if path not in self._folder_zones:
                own = _FOLDERS_AT_THE_ROOT.get(path) or self._folder_names.zone_of(path, name)
                if own and not self._is_ordinary_in_package(path, name):
                    zone = min(zone, own, key=_PRECEDENCE.index)
                self._folder_zones[path] = zone
            zone = self._folder_zones[path]
            path += "/"
        return zone

    def _of_file(self, path: str, name: str) -> str | None:
        """The zone that a file has by its name, if any."""
        zone = self._file_names.zone_of(path, name)
        if zone:
            if self._is_ordinary_in_package(path, name):
                return None
            return zone
        if name.count(".") > 1:
            zone = _INFIXES.get(name.split(".")[-2])
        if zone == "config" and "/src/" in f"/{path}":
            return None  # `app.config.ts` is the application's own code
        if name.startswith("."):
            return "config"
        return zone

    def _is_ordinary_in_package(self, path: str, name: str) -> bool:
        for language in LANGUAGES.values():
            if language.package_marker and name in language.ordinary_in_package:
                marker = path.removesuffix(name) + language.package_marker
                if self._tree.has(marker):
                    return True
        return False
