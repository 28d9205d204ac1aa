"""Putting each source file in exactly one count, so that none drops out unseen."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.wording import plural
from archline.checker.languages.scanner import Scan, Scanner
from archline.checker.languages.sources import kind_by_name
from archline.checker.languages.zones import JUDGED, ZONES
from archline.checker.languages.zones.customs import Sign

UNJUDGED_ZONES = tuple(zone for zone in ZONES if zone not in JUDGED)
# Where several diagrams count one file, the earliest of these stands.
_COUNTS = ("judged", "unread", "unowned", *UNJUDGED_ZONES, "excluded")


class Totals(NamedTuple):
    judged: int
    unread: int  # wholly or in part
    unowned: int
    excluded: int
    zones: Mapping[str, int]  # for each zone that is not judged

    def __str__(self) -> str:
        """`15 source files: 12 judged, 3 test`."""
        others = {"unread": self.unread, "unowned": self.unowned, **self.zones}
        others["excluded"] = self.excluded
        parts = [f"{self.judged:,} judged"]
        parts += [f"{count:,} {name}" for name, count in others.items() if count]
        return f"{plural(self.judged + sum(others.values()), 'source file')}: {', '.join(parts)}"


class Account:
    """What becomes of some source files under one diagram, matrix or set of layer boundaries.

    `paths` are sorted candidates of `Sources`. `owned` are those that a node or a layer has.
    """

    def __init__(
        self,
        scanner: Scanner,
        paths: Iterable[str],
        owned: Container[str],
        excluded: Container[str] = (),
    ) -> None:
        self._scanner = scanner
        self._owned = owned
        self._left_out: dict[str, str] = {}  # the count of each file that is not meant to be judged
        self._guessed: dict[str, Sequence[Sign]] = {}
        meant = [path for path in paths if self._sort(path, path in excluded)]
        self.meant = set(meant)  # to be judged, whether or not they could be
        self.scanned = self._files_to_scan(meant)
        scanner.expect(self.scanned)
        if self._guessed:
            self._weigh_evidence()

    def judge_only(self, paths: Set[str]) -> None:
        """Makes those the files to scan, whatever their zones. A rule may have zones of its own."""
        for path in paths:
            self._left_out.pop(path, None)
        self.meant = self.meant | paths
        self.scanned = sorted(paths)

    @cached_property
    def scan(self) -> Scan:
        return self._scanner.scan(self.scanned)

    @cached_property
    def counts(self) -> dict[str, str]:
        """The name of each file's count."""
        counts = dict(self._left_out)
        counts.update(dict.fromkeys(self.scanned, "judged"))
        for path in self.meant.difference(self.scanned):
            counts[path] = "unowned" if self._scanner.can_read(path) else "unread"
        for path in self.scanned:
            if self._scanner.fault_of(path):
                counts[path] = "unread"
        # Such a file has been read under the name of a link to it.
        for link, real_file in self._scanner.links.to_files.items():
            if counts.get(real_file) == "unowned" and link in self._owned and link in counts:
                counts[real_file] = counts[link]
        return counts

    def files_counted_as(self, count: str) -> list[str]:
        return sorted(path for path, its_count in self.counts.items() if its_count == count)

    def owned_and_left_out(self) -> list[str]:
        return list(filter(self._owned.__contains__, self._left_out))

    def _sort(self, path: str, is_excluded: bool) -> bool:
        """Whether the file is meant to be judged. If not, it is counted as left out."""
        count, guesses = _reason_not_to_judge(self._scanner, path)
        if is_excluded:
            count = "excluded"
        if count is None:
            return self._scanner.sources.kind_of(path) is not None
        if kind_by_name(path):  # no file is opened just to count it
            self._left_out[path] = count
            if guesses and not is_excluded:
                self._guessed[path] = guesses
        return False

    def _weigh_evidence(self) -> None:
        from archline.checker.languages.zones.evidence import Evidence

        evidence = Evidence(self._scanner, self._guessed)
        overturned = evidence.overturned(self.scanned, self._owned)
        for path in overturned:
            del self._left_out[path]
        self.meant |= overturned
        self.scanned = sorted(self.scanned + self._files_to_scan(overturned))

    def _files_to_scan(self, paths: Iterable[str]) -> list[str]:
        owned = filter(self._owned.__contains__, paths)
        return sorted(filter(self._scanner.can_read, owned))


def _reason_not_to_judge(scanner: Scanner, path: str) -> tuple[str | None, Sequence[Sign]]:
    """The count of a file that is not meant to be judged, and the guesses that put it there."""
    if scanner.zones.is_excluded(path):
        return "excluded", ()
    zoning = scanner.zones.zoning(path)
    if zoning.zone in JUDGED:
        return None, ()
    return zoning.zone, zoning.guesses


def totals_of(accounts: Iterable[Account], rest_of: Scanner | None = None) -> Totals:
    """Each file of the accounts once. With `rest_of`, every other source file of its tree too."""
    counts: dict[str, str] = {}
    for account in accounts:
        for path, count in account.counts.items():
            if path not in counts or _COUNTS.index(count) < _COUNTS.index(counts[path]):
                counts[path] = count
    if rest_of is not None:
        counts.update(_counts_outside(rest_of, counts))
    tally = Counter(counts.values())
    return Totals(
        judged=tally["judged"],
        unread=tally["unread"],
        unowned=tally["unowned"],
        excluded=tally["excluded"],
        zones={zone: tally[zone] for zone in UNJUDGED_ZONES},
    )


def _counts_outside(scanner: Scanner, counted: Container[str]) -> dict[str, str]:
    """The files that lie under no checked root. Nothing is read to overturn their zones."""
    counts = {}
    for path in scanner.sources.candidates:
        if path in counted:
            continue
        count, _ = _reason_not_to_judge(scanner, path)
        if count is None and scanner.sources.kind_of(path):
            counts[path] = "unowned"
        elif count is not None and kind_by_name(path):
            counts[path] = count
    return counts
