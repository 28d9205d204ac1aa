"""What `options` and the command line say of the files and imports that the rules see."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import is_outside, joined
from archline.checker.peers.dependency_cruiser.chosen_files import chosen
from archline.checker.peers.dependency_cruiser.dependency_types import Form, Kind
from archline.checker.peers.dependency_cruiser.manifests import linked_names
from archline.checker.peers.dependency_cruiser.matches import NO_MATCH, Match, Matcher
from archline.checker.peers.dependency_cruiser.pattern_reader import read_pattern
from archline.checker.peers.dependency_cruiser.patterns import EVERYTHING, NOTHING, Pattern
from archline.checker.peers.dependency_cruiser.rewriting import in_folders
from archline.checker.peers.dependency_cruiser.selectors import (
    UNRESOLVED,
    built_in_selectors,
    file_selectors,
    less,
    package_selectors,
    packages_named,
    unresolved_selectors,
)
from archline.checker.peers.dependency_cruiser.values import (
    Table,
    Untranslatable,
    require_known,
    strings,
)
from archline.checker.peers.rule_parts import Selector
from archline.checker.peers.translation import Omission, PeerConfig

_Value = TypeVar("_Value")

_SCANNED_SUFFIXES = r"\.([cm]?[jt]s|[jt]sx|vue|svelte)$"
# Each of these lets dependency-cruiser see something that archline does not.
_UNSEEN = {
    "exoticRequireStrings": "a call of another function than `require` is not taken for an import",
    "detectProcessBuiltinModuleCalls": "`process.getBuiltinModule()` is not taken for an import",
    "extraExtensionsToScan": "files with these suffixes are judged only where they are imported",
}
# And each of these hides something from it.
_HIDING = ("affected", "focus", "maxDepth", "reaches")
_USUAL_MODULE_SYSTEMS = {"cjs", "es6"}


class Options:
    def __init__(self, peer: PeerConfig, options: Table) -> None:
        self._peer = peer
        self._options = options
        self.paths = peer.project.tree.paths
        self.omissions: list[Omission] = []
        self.notes: list[str] = []

        self._read("...", _as_it_is, None)
        self.working_folder = self._read("baseDir", self._base_folder, peer.working_folder)
        self.matcher = Matcher(
            peer.project.tree,
            self.working_folder,
            more_built_ins=self._read("builtInModules", _more_built_ins, []),
            knows_aliases="tsConfig" in options or "webpackConfig" in options,
            follows_links=options.get("preserveSymlinks") is not True,
        )
        self._included = self._read("includeOnly", self._match, None) or self.matcher.everything
        self._excluded = self._read("exclude", self._match, None) or NO_MATCH
        not_followed = self._read("doNotFollow", self._match, None) or NO_MATCH
        self.not_followed = file_selectors(not_followed.files)
        self._not_entered: list[Selector] = []
        for key in ("exclude", "doNotFollow"):
            with suppress(Untranslatable):  # that is listed already
                self._not_entered += self._folders_matching(options.get(key), key)
        before_compilation: object = self._read("tsPreCompilationDeps", _as_it_is, None)
        self.specifies = before_compilation == "specify"
        self.forms = self._forms(bool(before_compilation))
        self.file_kinds = self._file_kinds()
        self.kinds = self._kinds()
        # `exclude: "node_modules"` hides a package only while it is installed.
        self.hides_installed = (
            self._included.packages == EVERYTHING
            and self._excluded.packages == EVERYTHING
            and self._excluded.unresolved != EVERYTHING
        )
        self._report_others()

    @property
    def folders(self) -> list[str]:
        """Those that are scanned, from the repository root."""
        start = self._peer.working_folder or "."
        given = [posixpath.relpath(folder or ".", start) for folder in self._peer.folders]
        return [joined(self.working_folder, folder) for folder in given or ["."]]

    def starting_from(self) -> list[Selector]:
        selectors: list[Selector] = []
        for folder in self.folders:
            if folder:
                selectors.append({"path": folder, "regex": _SCANNED_SUFFIXES})
            else:
                selectors.append({"regex": _SCANNED_SUFFIXES})
        if any("node_modules/" in path for path in self.paths):
            selectors = less(selectors, [{"path": "**/node_modules"}])
        return less(selectors, self._not_entered)

    def scans_any(self, selectors: list[Selector]) -> bool:
        """Whether they choose a file that dependency-cruiser starts from today."""
        return bool(chosen(selectors, self._scanned))

    @cached_property
    def _scanned(self) -> list[str]:
        paths = chosen(less(self.starting_from(), self.not_followed), self.paths)
        return chosen(file_selectors(self._included.files, self._excluded.files), paths)

    def within(self) -> list[Selector] | None:
        """What `includeOnly` and `exclude` leave, or None if that is everything."""
        included, excluded = self._included, self._excluded
        if included == self.matcher.everything and excluded == NO_MATCH:
            return None
        files = file_selectors(included.files, excluded.files)
        if included.unresolved != EVERYTHING:
            files = less(files, [UNRESOLVED])
        hidden = self.matcher.everything.built_ins - self._built_ins
        packages = package_selectors(included, excluded, hidden)
        built_ins = built_in_selectors(self._built_ins)
        if packages == [{"package": "*"}]:
            built_ins = []
        return files + packages + built_ins + unresolved_selectors(included, excluded)

    @property
    def _built_ins(self) -> frozenset[str]:
        return self._included.built_ins - self._excluded.built_ins

    def _file_kinds(self) -> dict[Kind, str]:
        """The kinds of import that lead to a file, each with an expression for its names."""
        kinds = {Kind.RELATIVE: r"\.", Kind.SUBPATH: "#", Kind.ALIASED: "[^.#]"}
        packages = self.matcher.packages
        names = linked_names(packages.own, self._peer.project.tree, self._tsconfig())
        if names:
            linked = packages_named(names)["regex"].removeprefix("^")
            kinds[Kind.ALIASED] = f"(?!{linked})[^.#]"
            # Otherwise it looks for `workspaces` only in the importer's own package.json.
            if packages.has_workspaces and self._options.get("combinedDependencies") is True:
                kinds[Kind.WORKSPACE] = linked
            else:
                kinds[Kind.LINKED] = linked
        return kinds

    def _tsconfig(self) -> str | None:
        option = self._options.get("tsConfig")
        if not isinstance(option, dict):
            return None
        name = option.get("fileName")
        if not isinstance(name, str):
            name = "tsconfig.json"
        return joined(self._peer.working_folder, name)

    def _kinds(self) -> list[Kind]:
        kinds = list(self.file_kinds)
        if self._built_ins:
            kinds.append(Kind.BUILT_IN)
        if package_selectors(self._included, self._excluded, frozenset()):
            kinds.append(Kind.PACKAGE)
        if unresolved_selectors(self._included, self._excluded):
            kinds.append(Kind.UNRESOLVED)
        return kinds

    def _forms(self, before_compilation: bool) -> frozenset[Form]:
        options = self._options
        forms = set(Form)
        # Each of these has TypeScript read as it is written.
        is_read_as_written = (
            before_compilation
            or options.get("parser") in ("tsc", "swc")
            or options.get("detectJSDocImports")
            or options.get("detectImportsInAmbientModules")
        )
        if not is_read_as_written:
            forms.remove(Form.TYPE_ONLY)
        exclude = options.get("exclude")
        if isinstance(exclude, dict) and exclude.get("dynamic") is True:
            forms.remove(Form.DYNAMIC)
            self._omit("exclude.dynamic", "a `require` inside a function is left out too")
        if isinstance(exclude, dict) and exclude.get("dynamic") is False:
            forms = {Form.DYNAMIC}
        return frozenset(forms)

    def _report_others(self) -> None:
        for key, cause in _UNSEEN.items():
            if self._options.get(key):
                self._omit(key, cause)
        hiding = [key for key in _HIDING if self._options.get(key)]
        systems = self._options.get("moduleSystems")
        if isinstance(systems, list) and not all(name in systems for name in _USUAL_MODULE_SYSTEMS):
            hiding.append("moduleSystems")
        for key in hiding:
            self.notes.append(f"`{key}` hides nothing from archline")
        if self._options.get("knownViolations"):
            self.notes.append("the baseline takes the place of `knownViolations`")
        if not self._peer.folders:
            self.notes.append("no folders were named, so the rules hold for all of this one")

    def _read(self, key: str, read: Callable[[Any, str], _Value], default: _Value) -> _Value:
        if self._options.get(key) is None:
            return default
        try:
            require_known(self._options[key])
            return read(self._options[key], key)
        except Untranslatable as error:
            self._omit(key, str(error))
            return default

    def _omit(self, key: str, cause: str) -> None:
        name = f"options.{key}".removesuffix("....")
        self.omissions.append(Omission(name, self._options.place, cause))

    def _match(self, value: Any, key: str) -> Match | None:
        pattern = _pattern_of(value, key)
        if pattern is None:
            return None
        return self.matcher.match(pattern)._replace(aliases=NOTHING)

    def _folders_matching(self, value: Any, key: str) -> list[Selector]:
        """Those that match though their files do not, as with `^src/gen$`.

        The walk does not enter them, but an import still leads there.
        """
        selectors = []
        for branch in _pattern_of(value, key) or ():
            inside = self.matcher.files(in_folders((branch,)))
            if chosen(file_selectors(inside, self.matcher.files((branch,))), self.paths):
                selectors += file_selectors(inside)
        return selectors

    def _base_folder(self, value: Any, key: str) -> str:
        folder = joined(self._peer.working_folder, str(value))
        if is_outside(folder):
            raise Untranslatable("it is not a path in the repository")
        return folder


def _pattern_of(value: Any, key: str) -> Pattern | None:
    if isinstance(value, dict):
        value = value.get("path")
    return read_pattern(value, key)


def _as_it_is(value: Any, key: str) -> Any:
    return value


def _more_built_ins(value: Any, key: str) -> list[str]:
    if not isinstance(value, dict) or "override" in value:
        raise Untranslatable("modules can be added to those that are built in, and no more")
    return strings(value.get("add"), key)
