"""What a pattern matches, among files, built-in modules and packages.

dependency-cruiser tests one pattern on all of them. It spells a file from its working folder, and
a package as `node_modules/NAME/FILE` or, if that is not installed, as the import does. A matrix has
a kind of selector for each.
"""

import posixpath
import re
from typing import NamedTuple

from archline.checker.files.paths import folders_above
from archline.checker.files.tree import Tree
from archline.checker.languages.node_built_ins import NODE_BUILT_INS
from archline.checker.peers.dependency_cruiser.manifests import packages_in
from archline.checker.peers.dependency_cruiser.patterns import (
    ANY_TEXT,
    EVERYTHING,
    NOTHING,
    START,
    Atom,
    Branch,
    Group,
    Item,
    Pattern,
    compiled,
    items_in,
    literal,
    named_groups,
    spelt,
)
from archline.checker.peers.dependency_cruiser.rewriting import (
    after,
    as_folder,
    beginnings,
    is_anchored,
    mentions,
    plain_paths,
    under,
    without,
)
from archline.checker.peers.dependency_cruiser.values import Untranslatable
from archline.checker.peers.slow_patterns import slowness_of

_INSTALLED = "node_modules"
_IN_STORE_OF_PNPM = f"{_INSTALLED}/.pnpm/any@1/{_INSTALLED}/"
_INSIDE_A_PACKAGE = r"^/(@[^/]*/[^/]+|[^@*/][^/]*)/.*[^*]"
_STARTS_OF_ALIASES = ("@", "~", "#", "$")

# As dependency-cruiser spells them: with a prefix only where an import must have it.
BUILT_INS = NODE_BUILT_INS | frozenset(
    """
assert/strict dns/promises fs/promises inspector/promises path/posix path/win32 readline/promises
stream/consumers stream/promises stream/web timers/promises util/types
node:sea node:sqlite node:test node:test/reporters bun bun:ffi bun:jsc bun:sqlite bun:test
""".split()
)


class Match(NamedTuple):
    files: Pattern  # for paths from the repository root
    built_ins: frozenset[str]
    packages: Pattern  # for imported names, like the next two
    unresolved: Pattern
    aliases: Pattern  # names that lead to files, though dependency-cruiser may not find them


NO_MATCH = Match(NOTHING, frozenset(), NOTHING, NOTHING, NOTHING)


class Matcher:
    """`more_built_ins` are packages that count as built in."""

    def __init__(
        self,
        tree: Tree,
        working_folder: str,
        *,
        more_built_ins: list[str],
        knows_aliases: bool,
        follows_links: bool,
    ) -> None:
        self.packages = packages_in(tree)
        self.more_built_ins = frozenset(more_built_ins) - BUILT_INS
        self._working_folder = working_folder
        self._knows_aliases = knows_aliases
        self._follows_links = follows_links
        self._folders = folders_above(posixpath.join(working_folder, "any file"))
        prefix = posixpath.join(working_folder, "")
        inside = [path.removeprefix(prefix) for path in tree.paths if path.startswith(prefix)]
        self._entries = {path.partition("/")[0] for path in inside} - {_INSTALLED}
        self._names = [*inside, *self.everything.built_ins]
        self._slowness: dict[Pattern, str] = {}

    @property
    def everything(self) -> Match:
        built_ins = BUILT_INS | self.more_built_ins
        return Match(EVERYTHING, built_ins, EVERYTHING, EVERYTHING, NOTHING)

    def match(self, pattern: Pattern) -> Match:
        files = self.files(pattern)
        built_ins = frozenset(filter(compiled(pattern).search, self.everything.built_ins))
        of_names = without(without(pattern, self._is_for_files), _is_for_built_ins)
        packages: list[Branch] = []
        aliases: list[Branch] = []
        for branch in of_names:
            packages += self._packages(branch)
            aliases += self._aliases(branch)
        unresolved = list(without(of_names, _is_for_installed))
        return Match(files, built_ins, _joined(packages), _joined(unresolved), _joined(aliases))

    def files(self, pattern: Pattern) -> Pattern:
        """The pattern for paths from the repository root."""
        self._require_quick(pattern)
        pattern = without(pattern, self._is_for_no_file)
        branches = list(under(_folder(self._working_folder), pattern))
        for steps in range(1, len(self._folders)):
            folder = _folder(self._folders[steps])
            way_back = _folder(posixpath.basename(self._folders[steps - 1]))
            for branch in pattern:
                for moved in under(folder, after("../" * steps, (branch,))):
                    if named_groups(moved) == named_groups(branch):  # else one would hold `..`
                        branches.append(_outside(folder + way_back, moved))
        return _joined(branches)

    def _require_quick(self, pattern: Pattern) -> None:
        """Alternatives only add up, so it is each by itself that may take for ever."""
        parts: list[Pattern] = [(branch,) for branch in pattern]
        if any(map(named_groups, pattern)):  # to which another alternative may refer
            parts = [pattern]
        for part in parts:
            if part not in self._slowness:
                self._slowness[part] = slowness_of(compiled(part).pattern, self._names)
            if self._slowness[part]:
                raise Untranslatable(f"`{spelt(part)}` {self._slowness[part]}")

    def _is_for_files(self, branch: Branch) -> bool:
        """Whether the branch starts with a file or a folder that is here, as `^src/` does."""
        if not is_anchored(branch):
            return False
        return _first_names(branch) <= self._entries - self.packages.own

    def _is_for_no_file(self, branch: Branch) -> bool:
        if _is_for_installed(branch):
            return True
        if not is_anchored(branch):
            return False
        if all(name.startswith(("@", "node:")) for name in _first_names(branch)):
            return not any(entry.startswith("@") for entry in self._entries)
        paths = plain_paths(branch)
        if paths is None:
            return False
        # What JavaScript imports has a suffix.
        return not any(path.endswith("/") or "." in posixpath.basename(path) for path in paths)

    def _packages(self, branch: Branch) -> Pattern:
        """A package is matched in either spelling, so that it need not be installed."""
        installed: list[Branch] = []
        for steps in range(len(self._folders)):
            installed += as_folder(after("../" * steps + f"{_INSTALLED}/", (branch,)))
        if _is_for_the_store(branch):
            installed += as_folder(after(_IN_STORE_OF_PNPM, (branch,)))
        if _says_what_it_is_not(branch):
            # Then the other spelling would match whatever it leaves out.
            if mentions((branch,), _INSTALLED):
                return as_folder(after(f"{_INSTALLED}/", (branch,)))
            return (branch,)
        if _is_for_installed(branch) or START not in items_in((branch,)):
            return tuple(installed)
        return (*without((branch,), _is_for_installed), *installed)

    def _aliases(self, branch: Branch) -> Pattern:
        if _is_for_installed(branch) and not self._follows_links:
            for_names = as_folder(after(f"{_INSTALLED}/", (branch,)))
            return tuple(inner for inner in for_names if self._names_own_package(inner))
        if self._names_own_package(branch):
            return (branch,)
        if self._knows_aliases:
            return NOTHING
        for start in _starts(branch):
            is_outside = any(_agree(start, package) for package in self.packages.outside)
            if start.startswith(_STARTS_OF_ALIASES) and not is_outside:
                return (branch,)
        return NOTHING

    def _names_own_package(self, branch: Branch) -> bool:
        starts = filter(None, _starts(branch))
        return any(_agree(start, package) for start in starts for package in self.packages.own)


def names_a_file_of_a_package(pattern: Pattern) -> bool:
    """Whether a branch goes on after a package's folder, as `node_modules/a/dist/` does."""
    for branch in pattern:
        if not any(_INSTALLED in start for start in _starts(branch)):
            continue
        # Each item as one character, so that the slash of `[^/]` is not taken for one.
        outline = "".join(map(_character_or_star, branch))
        if re.search(_INSIDE_A_PACKAGE, outline.rpartition(_INSTALLED)[2]):
            return True
    return False


def by_bare_name(match: Match) -> Pattern:
    """The packages that a pattern names as an import does."""
    return tuple(branch for branch in match.unresolved if not _says_what_it_is_not(branch))


def _character_or_star(item: Item) -> str:
    if isinstance(item, Atom) and item.character:
        return item.character
    return "*"


def _agree(start: str, package: str) -> bool:
    """Whether a name that starts so is in the package, or is in its scope and may be it."""
    if start == package or start.startswith(f"{package}/"):
        return True
    return start.startswith("@") and package.startswith(start)


def _starts(branch: Branch) -> list[str]:
    return [text.removeprefix("^") for text in beginnings(branch)]


def _first_names(branch: Branch) -> set[str]:
    return {start.partition("/")[0] for start in _starts(branch)}


def _is_for_installed(branch: Branch) -> bool:
    return all(_INSTALLED in start for start in _starts(branch))


def _is_for_the_store(branch: Branch) -> bool:
    """Whether it steps over the folders that pnpm puts before a package, to name the package."""
    return bool(re.search(rf"{_INSTALLED}/.*(pnpm.*/{_INSTALLED}|\.[*+])/", spelt((branch,))))


def _is_for_built_ins(branch: Branch) -> bool:
    names = _first_names(branch)
    is_known = all(name in BUILT_INS or name.startswith(("node:", "bun:")) for name in names)
    return is_anchored(branch) and is_known


def _says_what_it_is_not(branch: Branch) -> bool:
    if len(branch) < 2 or branch[0] != START:
        return False
    return isinstance(branch[1], Group) and branch[1].opening == "(?!"


def _folder(path: str) -> Branch:
    return literal(posixpath.join(path, ""))


def _outside(folder: Branch, branch: Branch) -> Branch:
    """The branch, less what is in the folder."""
    start = "^" + "".join(beginnings(folder))
    if is_anchored(branch):
        texts = beginnings(branch)
        if not any(text.startswith(start) or start.startswith(text) for text in texts):
            return branch
    elsewhere = Group("(?!", (folder,))
    if branch[:1] == (START,):
        return (START, elsewhere, *branch[1:])
    return (START, elsewhere, ANY_TEXT, *branch)


def _joined(branches: list[Branch]) -> Pattern:
    if () in branches:
        return EVERYTHING
    return tuple(dict.fromkeys(branches))
