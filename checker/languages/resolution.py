"""Where the imports of one language lead, and keeping that for the next run.

A resolver sees the tree only through its `Codebase`, so all that it asks is noted here. While each
answer stays the same, so does every import of a file that has not changed.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.rev import rev_of
from archline.checker.files.cache import Cache
from archline.checker.files.links import Links
from archline.checker.files.tree import Record, Tree
from archline.checker.languages.api import (
    AnyCodebase,
    Codebase,
    Resolves,
    Span,
    Target,
    TargetKind,
)
from archline.checker.languages.grammars import grammar_version
from archline.checker.languages.parsed_files import (
    GRAMMAR_MISSING,
    Parsed,
    ParsedFiles,
    support_for,
)
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.zones.zoning import Zones

_KEPT_FOR_EACH_NEW_FILE = 100  # with fewer new files, storing all again costs more than it saves

# Makes a NamedTuple from all its fields in half the time of its constructor. The rows "hook, Home
# Assistant" make one for every import in the repository.
_new = tuple.__new__


class Import(NamedTuple):
    """One place that an import leads to."""

    source: str
    line: int
    kind: TargetKind
    target: str  # a path for a file, and otherwise the imported name
    type_only: bool
    start: int  # of its `span`
    end: int
    expected_at: str = ""  # see `Target`
    one_of: tuple[str, ...] = ()  # likewise

    @property
    def span(self) -> Span:
        """Of the name in `source`: the first on that line, if several lead here."""
        return Span(self.start, self.end)


class UnreadableFile(NamedTuple):
    """A source file or a manifest that could not be read in full."""

    path: str
    line: int
    cause: str


class Setting:
    """What the resolvers of all languages are given. `paths_in` lists a language's files."""

    def __init__(
        self,
        *,
        links: Links,
        zones: Zones,
        files: ParsedFiles,
        paths_in: Callable[[str], list[str]],
        include_dirs: Sequence[str],
        python_path: Sequence[str],
    ) -> None:
        self.links = links
        self.zones = zones
        self.files = files
        self.paths_in = paths_in
        self.include_dirs = include_dirs
        self.python_path = python_path


class _Kept(NamedTuple):
    """A `Resolution` in the cache."""

    given: str
    counts: dict[str, int]  # of each file's imports
    columns: list[Sequence[Any]]  # one for each field of those
    plain: set[str]
    ids: dict[str, str]  # of each file that is resolved, or was asked about
    record: Record
    is_test: dict[str, bool]
    is_judged: dict[str, bool]
    asked_whole: set[str]
    asked_declarations: set[str]


class Resolution:
    """The imports of one language's files in `tree`."""

    def __init__(self, language: str, tree: Tree, setting: Setting, cache: Cache) -> None:
        self._language = language
        self._whole_tree = tree
        self._setting = setting
        self._files = setting.files
        self._cache = cache
        # The index, the working tree and a commit often differ, and must not displace each other.
        self._cache_section = f"resolved-{type(tree).__name__}"
        self.imports: dict[str, Collection[Import]] = {}  # by path, as far as they are known
        self.plain: set[str] = set()  # those of the files that have no fault and no ignore comment
        self.unreadable: set[UnreadableFile] = set()  # what the resolver has reported
        self._recalled_files = 0
        # What the resolver has asked.
        self._tree = setting.links.opened.with_own_record()
        self._is_test: dict[str, bool] = {}
        self._is_judged: dict[str, bool] = {}
        self._asked_whole: set[str] = set()
        self._asked_declarations: set[str] = set()

    def resolve(self, path: str) -> Collection[Import]:
        """One `Import` for each line, kind, target and type_only, in the order of the file."""
        parsed = self._files.get(path)
        imports: dict[tuple[int, Target, bool], Import] = {}
        if parsed.imports:
            resolve = self.resolver.resolve
            only_declares = path.endswith(LANGUAGES[self._language].type_only_endings)
            for written in parsed.imports:
                line, _, (start, end), _, type_only = written
                type_only = type_only or only_declares
                for target in resolve(path, written):
                    kind, name, expected_at, one_of = target
                    fields = (path, line, kind, name, type_only, start, end, expected_at, one_of)
                    imports.setdefault((line, target, type_only), _new(Import, fields))
        if not (parsed.fault or parsed.ignores):
            self.plain.add(path)
        self.imports[path] = list(imports.values())
        return self.imports[path]

    @cached_property
    def resolver(self) -> Resolves[Any]:
        resolver = support_for(self._language).resolver(self.codebase)
        links = self._setting.links
        if links.real_files:
            from archline.checker.languages.through_links import ThroughLinks  # few have any

            return ThroughLinks(resolver, links)
        return resolver

    @cached_property
    def codebase(self) -> AnyCodebase:
        setting = self._setting
        return Codebase(
            tree=self._tree,
            paths=setting.paths_in(self._language),
            parsed=self._parsed,
            declarations=self._declarations,
            include_dirs=setting.include_dirs,
            python_path=setting.python_path,
            report_unreadable=self._report_unreadable,
            is_test=self._ask_is_test,
            is_judged=self._ask_is_judged,
            real_path=setting.links.real_path,
            paths_in=setting.paths_in,
        )

    def recall(self) -> None:
        """Adds what still holds of an earlier run's imports, and has this run's kept in turn."""
        if not self._cache.keeps:
            return
        self._cache.before_saving(self._keep)
        stored = self._cache.get(self._cache_section, self._language)
        if stored is None:
            return
        kept = _Kept(*stored)
        if kept.given != self._given or not self._gets_the_same_answers(kept):
            return
        changed = self._files.check_ids(kept.ids)
        if not all(self._is_of_no_matter(path, kept) for path in changed):
            return
        self._files.languages.update([self._language, *LANGUAGES[self._language].kin])
        self._asked_whole |= kept.asked_whole
        self._asked_declarations |= kept.asked_declarations
        self.plain |= kept.plain.difference(changed)
        imports = _from_columns(kept.counts, kept.columns)
        for path in changed:
            imports.pop(path, None)
        self._recalled_files = len(imports)
        self.imports = imports | self.imports

    def _gets_the_same_answers(self, kept: _Kept) -> bool:
        return (
            self._tree.answers_as(kept.record)
            and {path: self._ask_is_test(path) for path in kept.is_test} == kept.is_test
            and {path: self._ask_is_judged(path) for path in kept.is_judged} == kept.is_judged
        )

    def _is_of_no_matter(self, changed: str, kept: _Kept) -> bool:
        """Whether the edit of a file leaves the imports of all others as they were."""
        if changed in kept.asked_whole:
            return False
        if changed not in kept.asked_declarations:
            return True
        earlier = self._files.earlier(changed, kept.ids[changed])
        return earlier is not None and earlier.declarations == self._files.get(changed).declarations

    def _keep(self) -> None:
        if self.unreadable:
            return  # which import led to a report is not known, so none could ever be taken back
        new_files = len(self.imports) - self._recalled_files
        if new_files * _KEPT_FOR_EACH_NEW_FILE <= self._recalled_files:
            return
        paths = self._asked_whole.union(self._asked_declarations, self.imports)
        ids = self._files.ids
        kept = _Kept(
            given=self._given,
            counts={path: len(imports) for path, imports in self.imports.items()},
            columns=list(zip(*chain.from_iterable(self.imports.values()), strict=True)),
            plain=self.plain,
            ids={path: ids[path] for path in sorted(paths) if path in ids},
            asked_whole=self._asked_whole,
            asked_declarations=self._asked_declarations,
            record=self._tree.record,
            is_test=self._is_test,
            is_judged=self._is_judged,
        )
        self._cache.put(self._cache_section, self._language, tuple(kept))

    @cached_property
    def _given(self) -> str:
        """A hash of all that the resolver is given without asking."""
        setting = self._setting
        given = [self._whole_tree.listing_id, repr(setting.include_dirs), repr(setting.python_path)]
        for language in (self._language, *LANGUAGES[self._language].kin):
            given += [language, grammar_version(language), *setting.paths_in(language)]
        return rev_of("\0".join(given).encode(errors="surrogatepass"))

    def _parsed(self, path: str) -> Parsed:
        self._asked_whole.add(path)
        return self._with_kin(path)

    def _declarations(self, path: str) -> Sequence[Any]:
        self._asked_declarations.add(path)
        return self._with_kin(path).declarations

    def _with_kin(self, path: str) -> Parsed:
        """A name that an unread file of its kin declares would pass for a library's."""
        parsed = self._files.get(path)
        lacks_grammar = parsed.fault and parsed.fault.cause == GRAMMAR_MISSING
        if lacks_grammar and LANGUAGES[self._language].kin and self._ask_is_judged(path):
            self._report_unreadable(path, 1, GRAMMAR_MISSING)
        return parsed

    def _ask_is_test(self, path: str) -> bool:
        self._is_test[path] = self._setting.zones.is_test(path)
        return self._is_test[path]

    def _ask_is_judged(self, path: str) -> bool:
        self._is_judged[path] = self._setting.zones.is_judged(path)
        return self._is_judged[path]

    def _report_unreadable(self, path: str, line: int, cause: str) -> None:
        real_path = self._setting.links.in_folders.get(path, path)
        self.unreadable.add(UnreadableFile(real_path, line, cause))


def _from_columns(
    counts: dict[str, int], columns: list[Sequence[Any]]
) -> dict[str, Collection[Import]]:
    """Each file's imports. A column for each field loads in half the time of a row for each."""
    imports = map(_new, repeat(Import), zip(*columns, strict=True))
    return {path: list(islice(imports, count)) for path, count in counts.items()}
