"""`interface`: from outside a part, only the names that it exposes may be imported."""

import posixpath
import re
from collections.abc import Iterator, Set
from typing import Any, NamedTuple, Self

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import ListOf, Mismatch, Table
from archline.canonical.base.wording import some
from archline.checker.languages.registry import language_of
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.finder import Parts
from archline.checker.matrix.judging.per_file import PerFileConstraint
from archline.checker.matrix.model import Entry
from archline.checker.matrix.on_files.file_imports import FileImports
from archline.checker.matrix.on_files.file_names import module_of
from archline.checker.matrix.selectors import PLACEHOLDER, Regex, Selector, one_or_more
from archline.checker.model.findings import Finding, part_of_kind
from archline.checker.model.shared_codes import PRIVATE_IMPORT

_FRONT_FILES = ("index", "mod")  # each stands for its folder, as `__init__.py` does


class _Entering(NamedTuple):
    """An import from outside a part."""

    rule: Entry
    step: int
    part: str
    names: dict[str, str]  # each dotted name that it takes, with the member that spells it


class _ExposedName(Regex):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if re.search(PLACEHOLDER, value):
            yield Mismatch(path, "cannot use a capture; write \\w+ for any name")
        elif re.match(r"(?:\(\?#[^)]*\))*\(\?[a-zA-Z]+\)", value):
            yield Mismatch(path, "starts with flags; give them a group, as in (?i:name)")
        else:
            yield from super().inner_mismatches(value, path)


class Interface(PerFileConstraint):
    fields = {
        "interface": Table(
            {
                "of": one_or_more("The parts that it guards.", forbids=True),
                "expose": ListOf(_ExposedName(), "Each must match the whole of a dotted name."),
            },
            "From outside a part, the source may import only the names that it exposes.",
            required=["of", "expose"],
        )
    }

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        if not self.entries or not isinstance(dependencies, FileImports):
            return  # an edge takes no names
        from archline.checker.files.user_patterns import search_each

        entering = [each for rule in self.entries for each in self._entering(rule, dependencies)]
        names = sorted({name for each in entering for name in each.names})
        regexes = sorted({regex for each in entering for regex in _exposed_by(each.rule)})
        exposed = {}
        in_full = [rf"\A(?:{regex})\Z" for regex in regexes]
        for regex, matches in zip(regexes, search_each(in_full, names), strict=True):
            exposed[regex] = {names[position] for each in matches for position in each.positions}

        for rule, step, part, taken in entering:
            public = [exposed[regex] for regex in _exposed_by(rule)]
            hidden = [name for name in taken if not any(name in each for each in public)]
            members = list(filter(None, map(taken.get, hidden)))
            if hidden and not dependencies.excuses_names(step, rule.name, members):
                words = f"{part} does not expose {some(hidden)}"
                breach = Breach.of_rule(rule, PRIVATE_IMPORT, words, {"names": hidden})
                [finding] = dependencies.findings([step], breach)
                parts = [part_of_kind("member", name) for name in hidden]
                yield finding.with_parts(finding.parts.union(parts))

    def asks_as_much(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        if not set(_exposed_by(rule)) <= set(_exposed_by(old_rule)):
            return False
        guarded = self.finder.all_matches(_guarded_by(rule))
        return old.finder.all_matches(_guarded_by(old_rule)) <= guarded

    def targets_of(self, rule: Entry) -> Set[int]:
        return self.finder.all_matches(_guarded_by(rule))

    def _entering(self, rule: Entry, imports: FileImports) -> Iterator[_Entering]:
        for captures, sources in self.finder.groups(rule.sources):
            guarded = self.finder.parts(_guarded_by(rule), captures, whole=True)
            importers = self.finder.parts(sources, captures)
            steps = []
            for target in imports.entering.keys() & guarded.keys():
                for step in imports.entering[target]:
                    source = imports.sources[step]
                    if source in importers and guarded.get(source) != guarded[target]:
                        steps.append(step)
            homes = _homes(guarded, imports) if steps else {}
            for step in self.scope(rule, imports, captures).counted(sorted(steps)):
                part = guarded[imports.targets[step]]
                yield _Entering(rule, step, part, _names_taken(imports, step, homes[part]))


def _guarded_by(rule: Entry) -> list[Selector]:
    return rule.selectors("interface", "of")


def _exposed_by(rule: Entry) -> list[str]:
    regexes: list[str] = rule.values["interface"]["expose"]
    return regexes


def _homes(guarded: Parts, imports: FileImports) -> dict[str, str]:
    """The module that names are dotted from, for each part. A node's is what its files share."""
    modules: dict[str, list[str]] = {}
    for item, part in guarded.items():
        if imports.is_file(item):
            modules.setdefault(part, []).append(module_of(imports.names[item]))
    homes = dict.fromkeys(guarded.values(), "")
    for part, alike in modules.items():
        shared = posixpath.commonpath(alike)
        homes[part] = part if f"{shared}/".startswith(f"{part}/") else shared
    return homes


def _names_taken(imports: FileImports, step: int, home: str) -> dict[str, str]:
    target = imports.targets[step]
    if not imports.is_file(target):
        return {}
    inside = module_of(imports.names[target]).removeprefix(home).strip("/").split("/")
    is_python = language_of(imports.names[target]) == "python"  # where `index.py` is like any other
    if not inside[-1] or (inside[-1] in _FRONT_FILES and not is_python):
        inside.pop()
    members = imports.names_taken(step)
    if not members:
        return dict.fromkeys(filter(None, [".".join(inside)]), "")
    return {".".join([*inside, member]): member for member in members}


CONSTRAINT: type[Constraint] = Interface
