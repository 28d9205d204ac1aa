"""Finding the files that a folded path stands for."""

import re
from collections.abc import Callable, Sequence
from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import fixed_part, is_glob, path_matcher
from archline.checker.files.paths import folders_above, is_outside, joined, starting_with
from archline.checker.languages.api import Target
from archline.checker.languages.sources import may_be_source
from archline.checker.languages.support.ignored_files import (
    SET_OF_CHARACTERS,
    IgnoredFiles,
    fits_sets,
)
from archline.checker.languages.support.places import Manifests, file_at, has_folder
from archline.checker.languages.support.scripts.folding import (
    HERE,
    ROOT,
    STARTED,
    WORKING,
    is_plain,
)
from archline.checker.languages.support.scripts.references import Scripts

# The scripts below one of these are as a rule started from its folder.
_PROJECT_FILES = (
    "/package.json /pyproject.toml /setup.py /go.mod /Cargo.toml /pom.xml /composer.json /Gemfile"
    " /pubspec.yaml /mix.exs"
).split()
# What a build, an installer or a user adds to a clone: hidden files, output, and local settings.
_ADDED_LATER = re.compile(
    r"""(?xi) (?: \A | / )
    (?: \. | (?: _ | _?build | dist | out | output | target | install | tmp | node_modules | vendor
               | bin | obj | artifacts | (?: [^/]*v )? env [^/]*+ ) /
      | (?: [^/]* [-._] )? (?: env | local | secrets? | private | generated ) \. [^/]* \Z )
    """
)

Spellings = Callable[[str], Sequence[str]]  # the files that a path may mean, the likeliest first


def as_written(path: str) -> Sequence[str]:
    return [path]


def has_wildcard(path: str) -> bool:
    return is_glob(path) or SET_OF_CHARACTERS.search(path) is not None


def place_of(script: str, value: str) -> str | None:
    """The path of a value that starts at the script's folder or at the root."""
    rest = value[1:]
    if not is_plain(rest) or rest[:1] not in ("", "/"):
        return None
    if value.startswith((HERE, STARTED)):
        return joined(dirname(script), rest.lstrip("/"))
    if value.startswith(ROOT):
        return joined("", rest.lstrip("/"))
    return None


class Locator:
    def __init__(self, codebase: Scripts, *, ignores_case: bool) -> None:
        self._codebase = codebase
        self._ignores_case = ignores_case
        self._ignored = IgnoredFiles(codebase.tree)
        self._matches: dict[str, list[Target]] = {}  # by glob

    def targets(self, script: str, value: str, spellings: Spellings) -> list[Target]:
        """The files that a value leads to. It is unresolved if nothing decides between several."""
        if value.startswith(f"{WORKING}/") and is_plain(value[1:]):
            return self._from_working_folder(script, value[1:].lstrip("/"), spellings)
        place = place_of(script, value)
        if place is None:
            return []
        return self.files_at(place, spellings)

    def files_at(self, place: str, spellings: Spellings) -> list[Target]:
        if is_outside(place):
            return []
        for path in spellings(place):
            found = file_at(self._codebase, path) or self._in_another_case(path)
            if found:
                return [found]
        if has_wildcard(place):
            if place not in self._matches:
                self._matches[place] = self._matching(place) or self._matching_sets(place)
            return self._matches[place]
        return []

    def expected_at(self, script: str, value: str) -> str | None:
        """Where a missing file should be, or None if it is no fault for it to be missing."""
        place = place_of(script, value)
        if value.startswith(f"{WORKING}/") and is_plain(value[1:]):
            place = self._in_a_known_folder(script, value[1:].lstrip("/"))
        if place is None or is_outside(place) or has_wildcard(value):
            return None
        if _ADDED_LATER.search(self._missing_part(place)) or self._ignored.has(place):
            return None
        if self._has_template(place):
            return None
        return place

    def _from_working_folder(self, script: str, path: str, spellings: Spellings) -> list[Target]:
        """A script may be started in its own folder or in any above, so each is tried."""
        project = self._projects.folder_above(script) or ""
        found = {}
        for folder in folders_above(script):
            files = self.files_at(joined(folder, path), spellings)
            if files:
                found[folder] = files
            if found and (folder == project or path.startswith("../")):
                break
        if len(found) <= 1:
            return next(iter(found.values()), [])
        if project in found and "/" in joined("", path):
            return found[project]
        return [Target("unresolved", path)]

    def _in_a_known_folder(self, script: str, path: str) -> str | None:
        """A bare path is known to be the project's own only if the project has its folder."""
        if "/" not in joined("", path):
            return None
        for folder in folders_above(script):
            place = joined(folder, path)
            if dirname(place) in self._folders_of_scripts:
                return place
        return None

    def _missing_part(self, place: str) -> str:
        for folder in folders_above(place):
            if folder and has_folder(self._codebase, folder):
                return place.removeprefix(f"{folder}/")
        return place

    def _has_template(self, place: str) -> bool:
        """Such as `config.sh.in` or `config.example.sh`, from which the file is made."""
        stem, _, suffix = place.rpartition(".")
        for word in ("in", "example", "sample", "template", "dist", "tmpl", "j2"):
            for template in (f"{place}.{word}", f"{stem}.{word}.{suffix}", f"{stem}.{word}"):
                if self._codebase.tree.has(template):
                    return True
        return False

    def _in_another_case(self, path: str) -> Target | None:
        if not self._ignores_case or path.lower() not in self._by_lower_case:
            return None
        return Target("file", self._by_lower_case[path.lower()])

    def _matching(self, glob: str) -> list[Target]:
        paths: list[str] = self._codebase.tree.paths
        if self._ignores_case:
            glob = glob.lower()
            paths = self._in_lower_case
        matches = path_matcher(glob, or_inside=False)
        files = []
        for position in starting_with(paths, fixed_part(glob)):
            path = paths[position]
            if matches(path) and may_be_source(path) and not basename(path).startswith("."):
                files.append(self._in_another_case(path) or Target("file", path))
        return files

    def _matching_sets(self, glob: str) -> list[Target]:
        """The project's own globs take a square bracket for a part of a name."""
        candidates = self._matching(SET_OF_CHARACTERS.sub("?", glob))
        return [file for file in candidates if fits_sets(glob, file.name)]

    @cached_property
    def _projects(self) -> Manifests:
        return Manifests(self._codebase, *_PROJECT_FILES)

    @cached_property
    def _folders_of_scripts(self) -> set[str]:
        return set(map(dirname, self._codebase.paths))

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {path.lower(): path for path in self._codebase.tree.paths}

    @cached_property
    def _in_lower_case(self) -> list[str]:
        return sorted(self._by_lower_case)
