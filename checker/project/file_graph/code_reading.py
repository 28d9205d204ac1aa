"""Which source files a matrix's rules need read, and which of those each rule judges."""

import re
from collections.abc import Iterable, Set

from archline.checker.files.paths import joined
from archline.checker.languages.registry import language_of
from archline.checker.languages.scanner import Scanner
from archline.checker.languages.zones import JUDGED
from archline.checker.languages.zones.zoning import Zones
from archline.checker.matrix.applied import AppliedMatrix
from archline.checker.matrix.model import Entry, ScanStart
from archline.checker.matrix.on_files.file_imports import zones_of
from archline.checker.matrix.selectors import PLACEHOLDER
from archline.checker.project.accounting import Account


class CodeReading:
    """`applied` is the matrix on the tree's files, before any import is known.

    `known` is the account of a diagram whose nodes the rules name. With `settled`, the files to
    judge are that account's, and no others.
    """

    def __init__(
        self,
        scanner: Scanner,
        applied: AppliedMatrix,
        known: Account | None = None,
        *,
        settled: Account | None = None,
    ) -> None:
        self._scanner = scanner
        self._applied = applied
        self._is_settled = settled is not None
        self._pointed: dict[Entry, Zones | None] = {}
        self._scan = applied.matrix.scan if self._is_by_paths_alone() else None
        self._universe = self._paths_within()
        if self._scan:
            self._universe = self._paths_scanned(self._scan)
        self.about: dict[Entry, set[str]] = {}  # the source files that each rule is about
        self.production: set[str] = set()  # the files that any rule would judge
        self.measured: dict[Entry, list[str]] = {}  # the files whose size each rule limits, sorted
        self.only_measured: set[str] = set()  # those of them whose imports matter to no rule
        if known is not None:
            self.production = set(known.meant)
        if settled is not None:
            self.account = settled
            self.production = settled.meant
            self.paths = settled.scanned
            return

        sized: dict[Entry, set[str]] = {}
        about_imports: set[Entry] = set()
        for constraint in applied.constraints:
            for rule in constraint.rules_about_files():
                paths = self._source_files(constraint.judged_by(rule))
                self.about.setdefault(rule, set()).update(paths)
                if constraint.needs_imports:
                    about_imports.add(rule)
                elif paths:
                    sized[rule] = paths
        about: set[str] = set().union(*self.about.values())
        self.account = self._account_of(about)
        judged = {rule: self.judged(paths, rule) for rule, paths in self.about.items()}
        besides = self._read_on(judged)
        all_judged: set[str] = set().union(*judged.values())
        self.account.judge_only(all_judged)

        for rule, paths in sized.items():
            self.measured[rule] = self._to_measure(paths, judged[rule], rule)
            self.only_measured |= paths - besides
        if sized:
            for rule in about_imports:
                self.only_measured -= self.about[rule] | judged[rule]
        self.paths = sorted((all_judged | besides) - self.only_measured)  # whose imports are needed

    def is_judged(self, path: str, rule: Entry) -> bool:
        return self._scanner.can_read(path) and self._is_in_zones(path, rule)

    def _to_measure(self, paths: set[str], judged: Set[str], rule: Entry) -> list[str]:
        """Those that are `judged`, or would be if their language were read."""
        in_zones = paths.intersection(judged)
        for path in paths - in_zones:
            if not self._scanner.can_read(path) and self._is_in_zones(path, rule):
                in_zones.add(path)
        # A link is not measured beside the file that it leads to.
        links = self._scanner.links.to_files
        return sorted(path for path in in_zones if links.get(path) not in in_zones)

    def _is_in_zones(self, path: str, rule: Entry) -> bool:
        """Whether it is a source file of any language, in one of the rule's zones."""
        if self._scan and path not in self._universe:
            return False
        zones = zones_of(rule)
        if path in self.production and zones.issuperset(JUDGED):
            return True
        if self._is_settled or not self._scanner.sources.kind_of(path):
            return False
        if self._scanner.zones.is_excluded(path):
            return False
        zone = self._scanner.zones.of(path)
        if path in self.production and zone not in JUDGED:
            zone = "production"  # its imports have shown that
        if zone in zones:
            return True
        if "zones" in rule.values:
            return False
        pointed = self._zones_as_pointed_at(rule)
        if pointed is None:
            return False
        return pointed.is_judged(path) or pointed.is_in_zone_pointed_at(path)

    def judged(self, paths: Iterable[str], rule: Entry) -> set[str]:
        return {path for path in paths if self.is_judged(path, rule)}

    def _account_of(self, paths: set[str]) -> Account:
        account = Account(self._scanner, sorted(paths), owned=paths)
        self.production |= account.meant
        return account

    def _read_on(self, judged: dict[Entry, set[str]]) -> set[str]:
        """Adds the files that chains lead through to `judged`. Returns those that are only read."""
        besides: set[str] = set()
        chained: dict[Entry, set[str]] = {}
        followed: set[str] = set()
        with_their_languages: set[str] = set()
        for constraint in self._applied.constraints:
            for rule in constraint.rules_about_files():
                items, reach = constraint.reading_for(rule)
                starts = set(filter(self._is_readable, self._source_files(items)))
                besides |= starts
                if reach == "onward":
                    chained[rule] = judged[rule]
                elif reach == "onward in any zone":
                    followed |= starts
                elif reach == "everything":
                    with_their_languages |= judged[rule]
        besides |= self._reached(followed, zones=None)
        if with_their_languages:
            besides.update(self._in_languages_of(with_their_languages))
        if not chained:
            return besides
        zones: set[str] = set().union(*map(zones_of, chained))
        reached = self._reached(set().union(*chained.values()), zones)
        about: set[str] = set().union(*self.about.values())
        if not reached <= about:
            self.account = self._account_of(about | reached)
        for rule in {frozenset(zones_of(each)): each for each in chained}.values():
            judged[rule] = judged[rule] | self.judged(reached, rule)
        return besides

    def _reached(self, starts: set[str], zones: Set[str] | None) -> set[str]:
        """What imports lead to through files of those zones. With none, companions count too."""
        scanner = self._scanner
        reached = set(starts)
        seen = set(starts)
        pending = list(starts)
        while pending:
            path = pending.pop()
            onward = {found.target for found in scanner.imports_of(path) if found.kind == "file"}
            if zones is None:
                onward.update(scanner.companions(path))
            new = [each for each in onward - seen if self._is_followed(each, zones)]
            seen |= onward
            reached.update(new)
            pending += new
        return reached

    def _is_followed(self, path: str, zones: Set[str] | None) -> bool:
        if path not in self._universe or not self._is_readable(path):
            return False
        if zones is None:
            return True
        zoning = self._scanner.zones.zoning(path)
        return zoning.zone in zones or bool(zoning.guesses)  # which this import may overturn

    def _in_languages_of(self, paths: Iterable[str]) -> Iterable[str]:
        languages = set(map(language_of, paths))
        alike = [path for path in self._scanner.paths if language_of(path) in languages]
        return filter(self._is_readable, self._universe.intersection(alike))

    def _is_readable(self, path: str) -> bool:
        return self._scanner.can_read(path) and not self._scanner.zones.is_excluded(path)

    def _source_files(self, items: Iterable[int]) -> set[str]:
        return self._universe.intersection(map(self._applied.finder.names.__getitem__, items))

    def _paths_within(self) -> set[str]:
        paths = set(self._scanner.sources.candidates)
        matrix = self._applied.matrix
        finder = self._applied.finder
        if not self._is_by_paths_alone():
            return paths
        if matrix.within:
            paths.intersection_update(map(finder.names.__getitem__, finder.parts(matrix.within)))
        paths.difference_update(map(finder.names.__getitem__, finder.parts(matrix.unjudged)))
        return paths

    def _is_by_paths_alone(self) -> bool:
        serves = self._applied.finder.serves
        return not any(rule.names_nodes and serves(rule) for rule in self._applied.matrix.entries)

    def _paths_scanned(self, scan: ScanStart) -> set[str]:
        """The files that the scan starts from, and those that their imports lead to."""
        finder = self._applied.finder
        readable = self._universe - self._source_files(finder.parts(scan.stops))
        scanned = readable & self._source_files(finder.parts(scan.starts))
        pending = list(scanned)
        while pending and len(scanned) < len(readable):
            path = pending.pop()
            if not self._is_readable(path):
                continue
            for found in self._scanner.imports_of(path):
                is_followed = found.kind == "file" and (scan.follows_types or not found.type_only)
                if is_followed and found.target in readable and found.target not in scanned:
                    scanned.add(found.target)
                    pending.append(found.target)
        return scanned

    def _zones_as_pointed_at(self, rule: Entry) -> Zones | None:
        """A rule whose source is `src/vendor` wants that folder judged. None if it has no path."""
        if rule not in self._pointed:
            patterns = []
            for use in rule.uses:
                is_source = use.key in ("source", "layers", "members") and not use.is_left_out
                if is_source and use.selector.kind in ("path", "module"):
                    patterns.append(joined("", re.sub(PLACEHOLDER, "*", use.selector.text)))
            self._pointed[rule] = None
            if patterns:
                self._pointed[rule] = self._scanner.zones.with_pointers(patterns)
        return self._pointed[rule]
