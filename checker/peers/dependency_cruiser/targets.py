"""The imports that a rule's `to` chooses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from archline.checker.peers.dependency_cruiser.captures import Case
from archline.checker.peers.dependency_cruiser.dependency_types import (
    Answer,
    Conditions,
    Form,
    Kind,
    filters_for,
)
from archline.checker.peers.dependency_cruiser.matches import (
    NO_MATCH,
    Match,
    by_bare_name,
    names_a_file_of_a_package,
)
from archline.checker.peers.dependency_cruiser.options import Options
from archline.checker.peers.dependency_cruiser.pattern_reader import read_pattern
from archline.checker.peers.dependency_cruiser.patterns import (
    EVERYTHING,
    Group,
    Item,
    Pattern,
    Placeholder,
    capture_name,
    literal,
    spelt,
    with_items,
)
from archline.checker.peers.dependency_cruiser.selectors import (
    UNRESOLVED,
    built_in_selectors,
    file_selectors,
    less,
    package_selectors,
    packages_named,
    unresolved_selectors,
)
from archline.checker.peers.rule_parts import Selector


class Paths(NamedTuple):
    """The `path` and `pathNot` of one object of a rule."""

    path: Pattern | None
    path_not: Pattern | None

    @classmethod
    def of(cls, written: Mapping[str, Any], *, placeholders: bool) -> "Paths":
        return cls(
            read_pattern(written.get("path"), "path", placeholders=placeholders),
            read_pattern(written.get("pathNot"), "pathNot", placeholders=placeholders),
        )

    def in_case(self, case: Case) -> "Paths":
        return Paths(case.filled(self.path), case.filled(self.path_not))

    def with_texts(self, captured: Mapping[str, str]) -> "Paths":
        """With the text of its capture for each placeholder."""

        def filled(item: Item) -> Item:
            if isinstance(item, Placeholder):
                return Group("(?:", (literal(captured[capture_name(item.number)]),))
            return item

        return Paths(*(pattern and with_items(pattern, filled) for pattern in self))

    def files(self, options: Options) -> list[Selector]:
        chosen = options.matcher.files(self.path or EVERYTHING)
        return file_selectors(chosen, options.matcher.files(self.path_not or ()))


class Imports(NamedTuple):
    to: list[Selector]
    filters: dict[str, str]  # such as `typeOnly`


class Targets:
    """`forbids` says whether the imports are refused or allowed, and so which way it may err."""

    def __init__(
        self,
        to: Mapping[str, Any],
        paths: Paths,
        options: Options,
        *,
        forbids: bool,
        only_files: bool = False,
    ) -> None:
        self._options = options
        self._forbids = forbids
        self._only_files = only_files
        self._chosen = options.matcher.everything
        self._spared: Match = NO_MATCH
        if paths.path:
            self._chosen = options.matcher.match(paths.path)
        if paths.path_not:
            self._spared = options.matcher.match(paths.path_not)
        kinds = [kind for kind in options.kinds if self._has_any(kind)]
        if forbids and paths.path and options.hides_installed:
            self._chosen = self._chosen._replace(packages=by_bare_name(self._chosen))
            if self._has_any(Kind.PACKAGE):
                kinds.append(Kind.PACKAGE)
        if only_files:
            kinds = [kind for kind in kinds if kind in options.file_kinds]
        conditions = Conditions(to, forbids=forbids, specifies=options.specifies)
        self.answer: Answer = conditions.answer(kinds, options.forms)
        if forbids and names_a_file_of_a_package(paths.path or ()):
            self.answer.gaps.append("a package is known by its imported name, not by its files")

    def imports(self) -> list[Imports]:
        """As few sets as can say it: one for each set of filters."""
        imports = []
        for forms in dict.fromkeys(self.answer.forms.values()):
            kinds = [kind for kind in self.answer.forms if self.answer.forms[kind] == forms]
            imports += self._imports_of(kinds, forms)
        return imports

    def _imports_of(self, kinds: list[Kind], forms: frozenset[Form]) -> list[Imports]:
        chosen, spared = self._chosen, self._spared
        by_name: dict[str, list[Selector]] = {}
        if self._options.file_kinds.keys() & kinds:
            looks = self._look_for(kinds)
            if spared.aliases:
                looks += f"(?!.*?(?:{spelt(spared.aliases)}))"
            by_name[looks] = self._files(chosen.files, kinds)
            if chosen.aliases:
                # Less the files that it has by their paths, so that an import is reported once.
                files = less(self._files(EVERYTHING, kinds), file_selectors(chosen.files))
                by_name[f"{looks}.*?(?:{spelt(chosen.aliases)})"] = files
        by_name[""] = by_name.get("", []) + self._others(kinds)

        imports = []
        for name, selectors in by_name.items():
            for filters in filters_for(forms):
                if name:
                    filters["named"] = _from_the_start(name, chosen)
                if selectors:
                    imports.append(Imports(selectors, filters))
        return imports

    def _look_for(self, kinds: list[Kind]) -> str:
        """A lookahead for the names by which these kinds lead to a file. All kinds need none."""
        all_kinds = self._options.file_kinds
        wanted = "|".join(names for kind, names in all_kinds.items() if kind in kinds)
        others = "|".join(names for kind, names in all_kinds.items() if kind not in kinds)
        if not others:
            return ""
        return min(f"(?={wanted})", f"(?!{others})", key=len)

    def _files(self, chosen: Pattern, kinds: list[Kind]) -> list[Selector]:
        selectors = file_selectors(chosen, self._spared.files)
        if self._only_files or Kind.UNRESOLVED not in self._options.kinds:
            return selectors
        if self._has_all_unresolved(kinds):
            return selectors
        # A path also chooses a missing file, which dependency-cruiser knows only by its name.
        is_spared = self._has_any(Kind.UNRESOLVED) and Kind.UNRESOLVED not in self.answer.forms
        if is_spared or self._spared.unresolved or not self._forbids:
            return less(selectors, [UNRESOLVED])
        return selectors

    def _has_all_unresolved(self, kinds: list[Kind]) -> bool:
        selectors = unresolved_selectors(self._chosen, self._spared)
        return Kind.UNRESOLVED in kinds and selectors == [UNRESOLVED]

    def _others(self, kinds: list[Kind]) -> list[Selector]:
        matcher = self._options.matcher
        built_ins: frozenset[str] = frozenset()
        if Kind.BUILT_IN in kinds:
            built_ins = self._chosen.built_ins - self._spared.built_ins
        packages = []
        if Kind.PACKAGE in kinds:
            others = matcher.everything.built_ins - built_ins
            packages = package_selectors(self._chosen, self._spared, others)
        if self.answer.spares_development and matcher.packages.for_development:
            packages = less(packages, [packages_named(matcher.packages.for_development)])
        selectors = list(packages)
        if packages != [{"package": "*"}]:
            selectors += built_in_selectors(built_ins)
        if Kind.UNRESOLVED in kinds:
            selectors += unresolved_selectors(self._chosen, self._spared)
        return selectors

    def _has_any(self, kind: Kind) -> bool:
        chosen, spared = self._chosen, self._spared
        if kind == Kind.BUILT_IN:
            return bool(chosen.built_ins - spared.built_ins)
        if kind == Kind.PACKAGE:
            return bool(package_selectors(chosen, spared, frozenset()))
        if kind == Kind.UNRESOLVED:
            return bool(unresolved_selectors(chosen, spared))
        return bool(chosen.aliases or file_selectors(chosen.files, spared.files))


def _from_the_start(expression: str, chosen: Match) -> str:
    plain = spelt(chosen.aliases)
    if expression == f".*?(?:{plain})":
        return plain
    return f"^{expression}"
