"""Remembering that the code has passed, so that an edit which changes no import need not be judged.

A pass is stored with all that its run asked of the tree. It holds while each answer is the same,
and each source file says the same, wherever its lines now stand.
"""

from collections.abc import Container, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.rev import rev_of
from archline.checker.files.cache import Cache
from archline.checker.files.tree import Record
from archline.checker.languages.grammars import grammar_version
from archline.checker.languages.parsed_files import Parsed
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection

if TYPE_CHECKING:
    from archline.checker.engine.report import Report

_CACHE_SECTION = "passes"


class _Pass(NamedTuple):
    listing_and_outlines: str  # a hash
    grammars: dict[str, str]  # the version for each language that was read
    record: Record
    ids: dict[str, str]  # of the source files that it rests on, by path


class LastPass:
    """For a selection that `is_only_code`. A pass is a run that had nothing to show."""

    def __init__(
        self, project: Project, selection: Selection, change: ChangeContext, cache: Cache
    ) -> None:
        self._project = project
        self._change = change
        self._cache = cache
        self._key = ascii(selection)

    def still_holds(self) -> bool:
        """Whether judging the selection now would show nothing either."""
        if not self._change.only_edits_source_files:
            return False
        stored = self._cache.get(_CACHE_SECTION, self._key)
        if stored is None:
            return False
        kept = _Pass(*stored)
        return (
            kept.listing_and_outlines == self._listing_and_outlines
            and kept.grammars == _grammars_of(kept.grammars)
            # A change is also judged by what it does to these, as when it loosens a rule.
            and not any(path in self._change.touched for _, path in kept.record)
            and self._project.tree.answers_as(kept.record)
            and self._changes_no_import(kept.ids)
            and self._files_say_the_same(kept.ids)
        )

    def remember(self, report: "Report") -> None:
        """Keep it if it is a pass, and owes that to nothing but the tree."""
        if report.shown or report.set_aside:
            return
        past = report.change and report.change.past
        if past and past.was_asked:
            return
        files = self._project.scanner.files
        if _has_route(report) and not self._changes_no_import(files.ids):
            return  # an added import decides where those are shown, and so what they match
        grammars = _grammars_of(files.languages)
        kept = _Pass(self._listing_and_outlines, grammars, self._project.tree.record, files.ids)
        self._cache.put(_CACHE_SECTION, self._key, tuple(kept))

    def _changes_no_import(self, parsed_paths: Container[str]) -> bool:
        if not self._change.only_edits_source_files:
            return False
        scanner = self._project.scanner
        before = self._change.before.scanner
        for path in filter(parsed_paths.__contains__, self._change.touched):
            if not _says_the_same(before.parsed(path), scanner.parsed(path)):
                return False
        return True

    def _files_say_the_same(self, earlier_ids: dict[str, str]) -> bool:
        files = self._project.scanner.files
        for path in files.check_ids(earlier_ids):
            earlier = files.earlier(path, earlier_ids[path])
            if earlier is None or not _says_the_same(earlier, files.get(path)):
                return False
        return True

    @cached_property
    def _listing_and_outlines(self) -> str:
        """What a run is given without asking the tree."""
        diagrams = self._project.diagrams
        outlines = [(path, diagrams.outline(path)) for path in diagrams.watched_paths]
        return rev_of(ascii((self._project.tree.listing_id, outlines)).encode())


def _grammars_of(languages: Iterable[str]) -> dict[str, str]:
    return {language: grammar_version(language) for language in languages}


def _has_route(report: "Report") -> bool:
    """Whether a chain or a cycle of files is on record."""
    if not report.findings:
        return False
    from archline.checker.matrix.judging.route import Route  # a run that is spared needs none

    return any(isinstance(finding.focus_on, Route) for finding in report.findings)


def _says_the_same(old: Parsed, new: Parsed) -> bool:
    """Whether two versions of a file differ at most in where their imports stand."""
    if old.ignores or new.ignores:
        return False  # what a comment covers goes by its line
    if old.fault != new.fault or old.declarations != new.declarations:
        return False
    if old.imports == new.imports:
        return True
    if _has_number([new.declarations, [written.detail for written in new.imports]]):
        return False  # it may be a place, which a resolver compares with an import's
    return _without_places(old) == _without_places(new)


def _has_number(value: object) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_has_number, value))
    if isinstance(value, dict):
        return _has_number(list(value.values()))
    return type(value) is int


def _without_places(parsed: Parsed) -> list[tuple[Any, ...]]:
    """The imports, with only the order of their lines and spans."""
    lines = _ranks(written.line for written in parsed.imports)
    spans = _ranks(written.span for written in parsed.imports)
    imports = []
    for line, name, span, detail, type_only in parsed.imports:
        imports.append((lines[line], name, spans[span], detail, type_only))
    return imports


def _ranks(values: Iterable[Any]) -> dict[Any, int]:
    return {value: rank for rank, value in enumerate(sorted(set(values)))}
