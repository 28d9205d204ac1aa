"""Which files each of tach's modules has. A file is in the one with the longest matching path."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from archline.canonical.base.errors import ArchlineError
from archline.checker.files.globs import is_glob, literal_prefix
from archline.checker.model.place import NOWHERE
from archline.checker.peers.rule_parts import Selector, distinct, less, module, optional
from archline.checker.peers.tach.config import Module
from archline.checker.peers.tach.patterns import ROOT, Overlaps, Pattern, common, is_wild, matches
from archline.checker.peers.tach.sources import Sources


class Match(NamedTuple):
    """Those of a declaration's modules that `pattern` matches: `shop.cart`, say, of `shop.*`."""

    module: Module
    pattern: Pattern


def whole(declared: Module) -> Match:
    return Match(declared, declared.pattern)


class Modules:
    """Of two declarations that match the same module, the later one in `all` holds."""

    def __init__(self, declared: Sequence[Module], sources: Sources, *, has_root: bool) -> None:
        self._sources = sources
        self._from_globs = [each for each in declared if each.is_from_glob]
        self._plain: dict[Pattern, Module] = {}
        for each in declared:
            if each.is_from_glob:
                continue
            if each.pattern in self._plain and sources.has(each.pattern):  # else tach skips both
                first = self._plain[each.pattern].place
                raise ArchlineError(f"{each.place}: {each.name} is declared at {first} already")
            self._plain[each.pattern] = each
        if has_root:
            self._plain.setdefault(ROOT, Module(ROOT, NOWHERE, depends_on=[]))
        else:
            self._plain.pop(ROOT, None)
        self.all = [*self._from_globs, *self._plain.values()]
        self._declared_paths = [each for each in self.all if each.pattern != ROOT]
        self._plain_below: dict[Pattern, list[Pattern]] = {}  # by each module around them
        for name in self._plain:
            for length in range(1, len(name)):
                self._plain_below.setdefault(name[:length], []).append(name)
        self._starts = {each: _literal_start(each.pattern) for each in self.all}
        self._known_files: dict[Match, list[Selector]] = {}
        self._overlaps = Overlaps()

    def matching(self, patterns: Iterable[Pattern]) -> list[Match]:
        """The modules that the patterns name. Naming a parent does not name a declared child."""
        found = []
        for pattern in patterns:
            if pattern in self._plain:
                found.append(whole(self._plain[pattern]))
            elif pattern != ROOT:
                candidates = self._from_globs
                if is_wild(pattern):
                    candidates = self.all
                for each in self._near(pattern, candidates):
                    overlaps = self._overlaps.of(each.pattern, pattern)
                    found += [Match(each, shared) for shared in overlaps]
        return [match for match in dict.fromkeys(found) if self.files(match)]

    def selectors(self, matches: Iterable[Match]) -> list[Selector]:
        return distinct(selector for match in matches for selector in self.files(match))

    def files(self, match: Match) -> list[Selector]:
        """Selectors in which each module is one part. They are optional unless it is there now."""
        if match not in self._known_files:
            self._known_files[match] = self._files(match)
        return self._known_files[match]

    def outside_modules(self) -> list[Selector]:
        """The files of the source roots that are in no module."""
        tops = _outermost(each.pattern for each in self._declared_paths)
        selectors = []
        for root in self._sources.root_globs:
            inside = [top for top in tops if self._may_lie_in(top, root)]
            holes = [self._selector(root, top) for top in inside]
            selectors.append(less(self._sources.files_of(root), holes))
        return selectors

    def _selector(self, root: str, pattern: Pattern) -> Selector:
        """A wildcard makes no module of an excluded folder, which stays in the module around it."""
        skipped = []
        if is_wild(pattern):
            for folder in self._sources.excluded_folders:
                is_in_a_match = matches((*pattern, "*", "**"), folder)
                if not is_in_a_match and common(pattern, (*folder, "**")):
                    skipped.append(module(_glob(root, folder)))
        return less(module(_glob(root, pattern)), skipped)

    def _may_lie_in(self, pattern: Pattern, root: str) -> bool:
        return is_glob(root) or root in self._sources.roots_for(pattern)

    def _files(self, match: Match) -> list[Selector]:
        if match.module.pattern == ROOT:
            return optional(self.outside_modules())
        redeclared = self._redeclared(match)
        if match.pattern in redeclared:
            return []
        selectors = []
        for root in self._sources.roots_for(match.pattern):
            if match.module.pattern[-1] == "**":  # each file is a module of its own
                found = _single_files(root, [match.pattern])
                holes = _single_files(root, redeclared)
            else:
                found = [self._selector(root, match.pattern)]
                others = _outermost(redeclared + self._nested(match))
                holes = [self._selector(root, other) for other in others]
            if is_glob(match.pattern[0]):
                holes += self._sources.inner_roots(root)
            found = [less(selector, holes) for selector in found]
            if _glob(root, match.pattern) not in self._sources.code.modules:
                found = optional(found)
            selectors += found
        return selectors

    def _near(self, pattern: Pattern, declared: Iterable[Module]) -> Iterator[Module]:
        """Less those that start otherwise, which is much quicker to see than what is `common`."""
        start = _literal_start(pattern)
        for each in declared:
            if start.startswith(self._starts[each]) or self._starts[each].startswith(start):
                yield each

    def _redeclared(self, match: Match) -> list[Pattern]:
        """Those of the match's modules for which a later declaration holds."""
        if not match.module.is_from_glob:
            return []
        patterns: list[Pattern] = []
        later = self._declared_paths[self._from_globs.index(match.module) + 1 :]
        for other in self._near(match.pattern, later):
            patterns += self._overlaps.of(other.pattern, match.pattern)
        return patterns

    def _nested(self, match: Match) -> list[Pattern]:
        """The modules that lie inside those of the match."""
        below = (*match.pattern, "*", "**")
        patterns: list[Pattern] = []
        for other in self._near(match.pattern, self._from_globs):
            if other is not match.module or "**" not in match.pattern:
                patterns += self._overlaps.of(other.pattern, below)
        if is_wild(match.pattern):
            return patterns + [name for name in self._plain if common(name, below)]
        return patterns + self._plain_below.get(match.pattern, [])


def _literal_start(pattern: Pattern) -> str:
    return literal_prefix(".".join(pattern)).removesuffix(".")  # `a.**` matches `a` too


def _outermost(patterns: Iterable[Pattern]) -> list[Pattern]:
    """Less those that lie inside another. A selector has what is below it, so a last `**` goes."""
    trimmed = dict.fromkeys(map(_without_descendants, patterns))
    outermost = []
    for pattern in trimmed:
        parents = [pattern[:length] for length in range(1, len(pattern))]
        if not any(parent in trimmed for parent in parents):
            outermost.append(pattern)
    return outermost


def _without_descendants(pattern: Pattern) -> Pattern:
    while pattern[-1:] == ("**",):
        pattern = pattern[:-1]
    return pattern or ("*",)


def _single_files(root: str, patterns: Iterable[Pattern]) -> list[Selector]:
    """Selectors for the file of each module, and not for what is below it."""
    globs = []
    for pattern in patterns:
        globs.append(_glob(root, _without_descendants(pattern)))
        globs.append(_glob(root, pattern))
    return [module(glob, exact=True) for glob in dict.fromkeys(globs)]


def _glob(root: str, pattern: Pattern) -> str:
    return posixpath.join(root, *pattern)
