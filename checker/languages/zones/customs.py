"""What the names along a path suggest about its zone.

The customs that all languages share are here. Those of one language are in its registry entry.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from posixpath import basename
from typing import NamedTuple

from archline.checker.files.globs import covered
from archline.checker.files.paths import folders_above, joined, starting_with
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import LANGUAGES, language_of, suffix_of
from archline.checker.languages.sources import kind_by_name
from archline.checker.languages.zones import INSTALLED_BESIDE, LICENCES

_FOLDERS = {
    "vendor": "vendor",
    "vendored": "vendor",
    "third_party": "vendor",
    "third-party": "vendor",
    "generated": "generated",
    "dist": "generated",
    "tests": "test",
    "test": "test",
    "Tests": "test",
    "Test": "test",
    "e2e": "test",
    "unit_tests": "test",
    "unit-tests": "test",
    "integration_tests": "test",
    "integration-tests": "test",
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
# Only a package manager fills these.
_INSTALLED = ("node_modules", "bower_components", "site-packages", ".venv")
_LICENCE = r"(?:LICEN[SC]E|COPYING)[-.\w]*|[Ll]icen[sc]e(?:\.md|\.rst|\.txt)?"
# What builds a project, and belongs to no one language.
_BUILD_FILES = {
    "gradlew": "config",
    "gradlew.bat": "config",
    "mvnw": "config",
    "mvnw.cmd": "config",
    "configure": "config",
    "make.bat": "config",
    "Makefile.inc": "config",
    "debian/rules": "config",
}
# The word before the suffix, as in `cart.test.ts`.
_INFIXES = {
    "test": "test",
    "spec": "test",
    "test-d": "test",
    "e2e-spec": "test",
    "stories": "test",
    "generated": "generated",
    "config": "config",
}
# Taking these out of the check could let a forbidden import pass that an earlier release refused.
_JUDGED_IN_HIDDEN_FOLDERS = ("python", "typescript", "go", "java", "csharp", "c", "rust")
_OF_RSPEC = ("spec_helper.rb", "rails_helper.rb")  # they show a `spec` folder to hold tests
_ENDS_OF_A_TEST = ("_test", "_unittest")  # before the suffix, in any language
_COMPILED = (".js", ".mjs", ".cjs", ".d.ts", ".d.mts", ".d.cts")  # all that is built into `dist`

# Maven and Gradle keep each source set in `src/NAME`, and the folders below it are packages.
_JVM_SUFFIXES = frozenset((".java", ".kt", ".scala", ".groovy", ".clj"))
_SOURCE_SET = (
    r"(?:\A|/)src/(?:(main|\w+Main)|test|it|(?:t|androidT)est[-A-Z][-\w]*|[-\w]+(?:Test|-test)s?)/"
)

_WITH_OWN_FOLDERS = frozenset(
    suffix for each in LANGUAGES.values() if each.own_folder_zones for suffix in each.suffixes
)


class Sign(NamedTuple):
    """A name along a path that suggests a zone."""

    zone: str
    name: str
    depth: int  # 1 for the first name of the path
    is_certain: bool = False  # by a language's own convention, and not by the name alone


class _Custom(NamedTuple):
    start: str  # of the last part of a path
    end: str  # of the path. It starts with a slash, unless the name has a `*`
    zone: str


class _CustomaryNames:
    """Zones by names such as `conftest.py`, `docs/conf.py` and `test_*.py`.

    The row "hook with reconcile, Django" asks about every file, so each tries only the few
    customs that end in its own last character.
    """

    def __init__(self, tables: Iterable[Mapping[str, str]]) -> None:
        self._customs: list[_Custom] = []
        for table in tables:
            for pattern, zone in table.items():
                start, star, end = pattern.rpartition("*")
                if not star:
                    end = f"/{end}"
                self._customs.append(_Custom(start, end, zone))
        self._starts = tuple(each.start for each in self._customs if each.start)
        self._ending_in = cache(self._find_ending_in)

    def zone_of(self, path: str, name: str) -> str | None:
        """The zone of the first name that fits a path whose last part is `name`."""
        rooted = f"/{path}"
        customs, ends = self._ending_in(rooted[-1])
        if not (rooted.endswith(ends) or name.startswith(self._starts)):
            return None
        for start, end, zone in customs:
            if rooted.endswith(end) and name.startswith(start):
                return zone
        return None

    def _find_ending_in(self, character: str) -> tuple[list[_Custom], tuple[str, ...]]:
        """The customs that may fit, and the ends of those that ask for no start."""
        customs = [each for each in self._customs if each.end[-1:] in ("", character)]
        return customs, tuple(each.end for each in customs if not each.start)


@cache
def _names_of_folders() -> _CustomaryNames:
    return _CustomaryNames([_FOLDERS, *(each.folder_zones for each in LANGUAGES.values())])


@cache
def _names_of_files() -> _CustomaryNames:
    return _CustomaryNames([_BUILD_FILES, *(each.file_zones for each in LANGUAGES.values())])


class Customs:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._folder_names = _names_of_folders()
        self._own_folder_names: dict[str, _CustomaryNames] = {}  # by language
        self._file_names = _names_of_files()
        self._folder_signs: dict[str, list[Sign]] = {"": []}
        self._language_signs: dict[tuple[str, str], list[Sign]] = {}  # by language and folder
        # For some names, the files beside which they lose their zone, or alone have it.
        self._ordinary_beside: dict[str, list[str]] = {}
        self._only_beside: dict[str, list[str]] = {}
        for language in LANGUAGES.values():
            for name in language.ordinary_in_package:
                self._ordinary_beside.setdefault(name, []).append(language.package_marker or "")
            for name, manifests in language.only_beside.items():
                self._only_beside.setdefault(name, []).extend(manifests.split())

    def signs(self, path: str) -> list[Sign]:
        """Those of a file's folders, and then that of its own name."""
        folder, _, name = path.rpartition("/")
        signs = self._signs_of_folder(folder)
        suffix = suffix_of(name)
        if suffix in _WITH_OWN_FOLDERS:
            signs = signs + self._signs_in_language(folder, language_of(name) or "")
        if suffix in _JVM_SUFFIXES:
            signs = _in_source_set(path, signs)
        if signs and "dist/" in path and not _may_be_compiled(path):
            signs = [sign for sign in signs if sign.name != "dist"]
        zone = self.zone_by_name(path, name)
        if zone is None or self._is_ordinary(path, name):
            return signs
        return [*signs, Sign(zone, name, path.count("/") + 1, is_certain=zone == "vendor")]

    def zone_by_name(self, path: str, name: str) -> str | None:
        """The zone that a file's own name suggests, whatever lies beside it."""
        zone = self._file_names.zone_of(path, name)
        if zone:
            return zone
        stem, _, _ = name.rpartition(".")
        if stem.endswith(_ENDS_OF_A_TEST) or ".test." in stem:
            return "test"
        if "." in stem:
            zone = _INFIXES.get(stem.rpartition(".")[2])
        if zone == "config" and "/src/" in f"/{path}":
            return None  # `app.config.ts` is the application's own code
        # A hidden folder at the root belongs to a tool, such as `.husky` with its shell scripts.
        if path.startswith(".") and language_of(name) not in _JUDGED_IN_HIDDEN_FOLDERS:
            return "config"
        if name.startswith("."):
            return "config"
        return zone

    def rest_on(self, path: str) -> bool:
        """Whether a file, by being there, says that code near it is a vendor's."""
        folder, _, name = path.rpartition("/")
        if _is_licence(name):
            return any(sign.zone == "vendor" for sign in self._signs_of_folder(folder))
        for installed, manifests in INSTALLED_BESIDE.items():
            if name in manifests and any(covered(joined(folder, installed), self._tree.paths)):
                return True
        return False

    def _signs_of_folder(self, folder: str) -> list[Sign]:
        if folder in self._folder_signs:
            return self._folder_signs[folder]
        signs: list[Sign] = []
        path = ""
        for depth, name in enumerate(folder.split("/"), start=1):
            path += name
            if path not in self._folder_signs:
                signs = signs + self._own_signs(path, name, depth)
                self._folder_signs[path] = self._settled_by_licence(path, signs)
            signs = self._folder_signs[path]
            path += "/"
        return signs

    def _signs_in_language(self, folder: str, language: str) -> list[Sign]:
        """Those of folders such as `db/migrate`, which mean something in one language alone."""
        if language not in self._own_folder_names:
            names = _CustomaryNames([LANGUAGES[language].own_folder_zones])
            self._own_folder_names[language] = names
        if (language, folder) not in self._language_signs:
            signs = []
            for path in filter(None, reversed(folders_above(f"{folder}/"))):
                name = basename(path)
                zone = self._own_folder_names[language].zone_of(path, name)
                if zone and not self._is_ordinary(path, name):
                    signs.append(Sign(zone, name, path.count("/") + 1))
            self._language_signs[language, folder] = signs
        return self._language_signs[language, folder]

    def _own_signs(self, folder: str, name: str, depth: int) -> list[Sign]:
        """The folder's sign, if its name is one."""
        manifests = INSTALLED_BESIDE.get(name)
        if name == "deps" and self._lies_beside(folder, ["erlang.mk"]):
            manifests = None  # with that tool, a project may keep its own applications there
        if name in _INSTALLED or (manifests and self._lies_beside(folder, manifests)):
            return [Sign("vendor", name, depth, is_certain=True)]
        zone = _FOLDERS_AT_THE_ROOT.get(folder) or self._folder_names.zone_of(folder, name)
        if ".Tests." in name:  # as in `Shop.Tests.Unit`
            zone = "test"
        if name == "spec" and any(self._tree.has(joined(folder, each)) for each in _OF_RSPEC):
            zone = "test"
        if zone is None or self._is_ordinary(folder, name):
            return []
        return [Sign(zone, name, depth)]

    def _settled_by_licence(self, folder: str, signs: list[Sign]) -> list[Sign]:
        """A library that was copied whole has its licence, and may well include our `config.h`."""
        vendors = [sign for sign in signs if sign.zone == "vendor" and not sign.is_certain]
        if not vendors or not self._has_licence(folder):
            return signs
        others = [sign for sign in signs if sign not in vendors]
        return others + [sign._replace(is_certain=True) for sign in vendors]

    def _has_licence(self, folder: str) -> bool:
        paths = self._tree.paths
        for start in LICENCES:
            for position in starting_with(paths, f"{folder}/{start}"):
                if _is_licence(paths[position].removeprefix(f"{folder}/")):
                    return True
        return False

    def _is_ordinary(self, path: str, name: str) -> bool:
        """Whether the files beside it show that the name means nothing here."""
        if name in self._ordinary_beside:
            return self._lies_beside(path, self._ordinary_beside[name])
        return name in self._only_beside and not self._lies_beside(path, self._only_beside[name])

    def _lies_beside(self, path: str, names: Iterable[str]) -> bool:
        folder, _, _ = path.rpartition("/")
        return any(self._tree.has(joined(folder, name)) for name in names)


def _is_licence(name: str) -> bool:
    """`LICENSE-MIT` and `license.txt` are, and `license_form.html` is not."""
    return re.fullmatch(_LICENCE, name) is not None and kind_by_name(name) is None


def _in_source_set(path: str, signs: list[Sign]) -> list[Sign]:
    """The signs of a Java file or its kin, by the convention of its build tools."""
    source_set = re.search(_SOURCE_SET, path)
    if source_set is None:
        return signs
    depth = path.count("/", 0, source_set.end())
    kept = [sign for sign in signs if sign.depth < depth]
    if source_set[1]:
        return kept
    return [*kept, Sign("test", path.split("/")[depth - 1], depth, is_certain=True)]


def _may_be_compiled(path: str) -> bool:
    return path.endswith(_COMPILED) and "/src/" not in f"/{path}".partition("/dist/")[0] + "/"
