"""The aliases in one config of a bundler, a framework or Babel."""

import posixpath
import re
from collections.abc import Iterator

from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.support.manifests import as_list, as_table
from archline.checker.languages.typescript.aliases.alias import (
    UNKNOWN_ALIASES,
    Alias,
    supplied,
    with_subpaths,
)
from archline.checker.languages.typescript.aliases.constants import ROOT, UNKNOWN_KEY, Pattern
from archline.checker.languages.typescript.aliases.settings import Setting
from archline.checker.languages.typescript.names import is_relative

_PLAIN_TEXT = r"(?> [^\\.*+?()\[\]{}|^$] | \\\W | \.(?![*+?]) )*+"
# The regular expressions that are a key with one `*`.
_SIMPLE_PATTERN = rf"""(?x)
    \^? (?P<before> {_PLAIN_TEXT} )
    (?: (?P<group> \( \.[*+]\?? \) ) (?P<after> {_PLAIN_TEXT} ) | \(\?=\\?/\) )?
    (?P<end> \$ )?
"""


def settings_of_babel(config: object) -> Iterator[Setting]:
    """Those of the plugin `module-resolver`, in a config that is JSON."""
    for plugin in as_list(as_table(config).get("plugins")):
        if len(as_list(plugin)) > 1 and "module-resolver" in str(plugin[0]):
            options = as_table(plugin[1])
            yield Setting("alias", options.get("alias", {}), is_for_tests=False)
            yield Setting("roots", options.get("root", []), is_for_tests=False)


class ToolConfig:
    """`tool` is the first word of the file's name, and `folder` is where the tool is run."""

    def __init__(self, tool: str, folder: str) -> None:
        self._tool = tool
        self._folder = folder

    def aliases(self, setting: Setting) -> list[Alias]:
        if setting.name == "alias":
            return list(self._aliases_in(setting.value))
        if setting.name != "roots":
            return []
        roots = []
        for value in as_list(setting.value) or [setting.value]:
            place = self.place(value)
            if place is not None and "node_modules" not in place:
                roots.append(Alias("*", (place.removesuffix("/**") + "/*",)))
        return roots

    def place(self, value: object) -> str | None:
        """The path in the repository that a value stands for."""
        if not isinstance(value, str):
            return None
        if value == ROOT or value.startswith(f"{ROOT}/"):
            place = joined("", value.removeprefix(ROOT).lstrip("/"))
        else:
            place = joined(self._folder, value.lstrip("/"))
        return None if is_outside(place) else place

    def _aliases_in(self, table: object) -> Iterator[Alias]:
        if isinstance(table, dict):
            for key, value in table.items():
                yield from self._entry(key, value)
        elif isinstance(table, list):
            for entry in map(as_table, table):
                key = entry.get("find") or entry.get("name")
                yield from self._entry(key, entry.get("replacement", entry.get("alias")))
        elif table is None:
            yield UNKNOWN_ALIASES

    def _entry(self, key: object, value: object) -> list[Alias]:
        if isinstance(key, Pattern):
            return self._of_pattern(key.source, value)
        if not isinstance(key, str) or key == UNKNOWN_KEY:
            return [UNKNOWN_ALIASES]
        if key.startswith("^"):  # as Babel writes a regular expression
            return self._of_pattern(key, value)
        if value is False:  # webpack leaves the module out
            return supplied(key.removesuffix("$"), f"{key}/*")
        alias = self._alias(key.removesuffix("$"), as_list(value) or [value])
        if key.endswith("$") or "*" in key:
            return [alias]
        return with_subpaths(key, alias.places, alias.name)

    def _of_pattern(self, source: str, value: object) -> list[Alias]:
        found = re.fullmatch(_SIMPLE_PATTERN, source)
        if found is None:
            return [UNKNOWN_ALIASES]
        key = found["before"]
        if found["group"]:
            key += "*" + found["after"]
        elif not found["end"]:
            key += "*"
        if isinstance(value, str):
            value = re.sub(r"[$\\]1", "*", value)
            if key.endswith("/*") and value.startswith(ROOT) and "*" not in value:
                value = posixpath.join(value, "")  # which `path.resolve` has dropped
            if not found["group"] and not found["end"]:
                value += "*"
        return [self._alias(key.replace("\\", ""), [value])]

    def _alias(self, key: str, values: list[object]) -> Alias:
        places = []
        for value in values:
            if not isinstance(value, str):
                continue
            _, is_installed, package = value.rpartition("node_modules/")
            if is_installed:
                return Alias(key, name=package)
            if not (is_relative(value) or value.startswith("/") or self._tool == "svelte"):
                return Alias(key, name=value)
            place = self.place(value)
            if place is not None:
                places.append(place)
        return Alias(key, tuple(places))
