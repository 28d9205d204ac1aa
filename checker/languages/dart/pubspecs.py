"""What `pubspec.yaml`, `pubspec_overrides.yaml` and `melos.yaml` say."""

import re
from collections.abc import Iterable

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import is_glob, path_matcher
from archline.checker.files.paths import joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifests import (
    Table,
    as_strings,
    as_table,
    read_manifest,
    string_at,
)
from archline.checker.languages.support.plain_yaml import parse_yaml

PUBSPEC = "pubspec.yaml"
OVERRIDES = "pubspec_overrides.yaml"
MELOS = "melos.yaml"

# The folder of each package by its name, or None for one that is downloaded.
Dependencies = dict[str, str | None]


class _Folders:
    """Those that a list of paths and globs names. A workspace may list hundreds one by one."""

    def __init__(self, start: str, listed: Iterable[str]) -> None:
        self._paths: set[str] = set()
        for entry in listed:
            self._paths.update(joined(start, each) for each in _without_braces(entry))
        self._globs = list(filter(is_glob, self._paths))

    def __contains__(self, folder: str) -> bool:
        if folder in self._paths:
            return True
        return any(path_matcher(glob, or_inside=False)(folder) for glob in self._globs)


class Pubspec:
    """The manifests of one folder. Each is read when it is first needed, and may be absent."""

    def __init__(self, codebase: AnyCodebase, folder: str) -> None:
        self._codebase = codebase
        self.folder = folder

    @cached_property
    def name(self) -> str:
        return string_at(self._pubspec, "name")

    @cached_property
    def is_private(self) -> bool:
        return self._pubspec.get("publish_to") == "none"

    @cached_property
    def dependencies(self) -> Dependencies:
        return self._folders(self._pubspec.get("dependencies"))

    @cached_property
    def dev_dependencies(self) -> Dependencies:
        return self._folders(self._pubspec.get("dev_dependencies"))

    @cached_property
    def overrides(self) -> Dependencies:
        return self._folders(self._overridable("dependency_overrides"))

    @cached_property
    def local_folders(self) -> set[str]:
        """Those that any `path:` names, be it overridden or not."""
        overridden = self._folders(self._pubspec.get("dependency_overrides"))
        tables = (self.dependencies, self.dev_dependencies, self.overrides, overridden)
        return {folder for table in tables for folder in table.values() if folder is not None}

    def lists(self, folder: str) -> bool:
        """Whether a folder is among the packages of this one's `workspace`."""
        return folder in self._members

    @cached_property
    def has_melos(self) -> bool:
        return bool(self._melos)

    def is_linked_by_melos(self, folder: str) -> bool:
        return folder in self._linked and folder not in self._not_linked

    @cached_property
    def localizations(self) -> str:
        """The path, less `.dart`, with which the files of `flutter gen-l10n` start."""
        settings = self._read("l10n.yaml")
        folder = string_at(settings, "output-dir") or string_at(settings, "arb-dir") or "lib/l10n"
        name = string_at(settings, "output-localization-file") or "app_localizations.dart"
        return joined(self.folder, f"{folder}/{name.removesuffix('.dart')}")

    def _overridable(self, key: str) -> object:
        """A key of the overrides' file takes the place of the pubspec's, whole."""
        return self._overrides_file.get(key, self._pubspec.get(key))

    def _folders(self, listed: object) -> Dependencies:
        folders: Dependencies = {}
        for name, wanted in as_table(listed).items():
            path = string_at(wanted, "path")
            folders[name] = None
            if path:
                folders[name] = joined(self.folder, path.replace("\\", "/"))
        return folders

    @cached_property
    def _members(self) -> _Folders:
        return _Folders(self.folder, as_strings(self._overridable("workspace")))

    @cached_property
    def _linked(self) -> _Folders:
        return _Folders(self.folder, as_strings(self._melos.get("packages")))

    @cached_property
    def _not_linked(self) -> _Folders:
        return _Folders(self.folder, as_strings(self._melos.get("ignore")))

    @cached_property
    def _pubspec(self) -> Table:
        return self._read(PUBSPEC)

    @cached_property
    def _overrides_file(self) -> Table:
        return self._read(OVERRIDES)

    @cached_property
    def _melos(self) -> Table:
        return self._read(MELOS) or as_table(self._pubspec.get("melos"))

    def _read(self, name: str) -> Table:
        path = joined(self.folder, name)
        if not self._codebase.tree.has(path):
            return {}
        return read_manifest(self._codebase, path, parse_yaml) or {}


def _without_braces(glob: str) -> list[str]:
    """`apps/*` and `packages/*` for `{apps,packages}/*`."""
    choice = re.search(r"\{([^{}]*+)\}", glob)
    if choice is None:
        return [glob]
    return [glob[: choice.start()] + each + glob[choice.end() :] for each in choice[1].split(",")]
