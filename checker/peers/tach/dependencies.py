"""`depends_on` and its kin, for the modules whose imports tach checks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from archline.checker.peers.rule_parts import (
    Rule,
    Selector,
    distinct,
    less,
    one_or_list,
    optional,
    required,
    sentences,
)
from archline.checker.peers.tach.config import Dependency, Module
from archline.checker.peers.tach.layers import Layers
from archline.checker.peers.tach.modules import Match, Modules, whole
from archline.checker.peers.tach.patterns import ROOT, is_wild

# A rule for each module reads best, but each repeats the utilities and the lower layers. Where that
# would take more selectors than this, the modules of a layer share one rule.
_MOST_SELECTORS = 5000


class _Use(NamedTuple):
    """What one module's `depends_on` allows."""

    source: Module
    target: Match
    must_be_used: bool


class DependencyRules:
    def __init__(self, modules: Modules, layers: Layers, *, is_exact: bool) -> None:
        self._modules = modules
        self._layers = layers
        self._is_exact = is_exact
        self._checked = [
            each for each in modules.all if not each.is_unchecked and modules.files(whole(each))
        ]

    def rules(self) -> Iterator[Rule]:
        sources_by_layer: dict[str, list[Module]] = {}
        for source in self._checked:
            if source.depends_on is not None:
                sources_by_layer.setdefault(source.layer, []).append(source)
        for layer, sources in sources_by_layer.items():
            yield from self._only_rules(layer, sources)
        for source in self._checked:
            yield from self._deny_rules(source)

    def external_rules(self, never_checked: list[str]) -> Iterator[Rule]:
        """Warnings, since only `tach check-external` refuses these imports."""
        for source in self._checked:
            spared = [{"standard": True}, *_packages(never_checked)]
            denied = [less(each, spared) for each in _packages(source.cannot_depend_on_external)]
            if source.depends_on_external is not None:
                denied.append(
                    less({"package": "*"}, spared + _packages(source.depends_on_external))
                )
            if denied:
                rule = self._rule(source, "-external")
                yield rule | {"deny": optional(denied), "severity": "warning"}

    def _only_rules(self, layer: str, sources: list[Module]) -> Iterator[Rule]:
        free = [
            each for each in self._modules.all if each.is_utility or self._layers.allow(layer, each)
        ]
        free_files = self._modules.selectors(map(whole, free))
        uses = {source: list(self._uses(source)) for source in sources}
        size = len(sources) * _size(free_files)
        for own_uses in uses.values():
            size += sum(_size(self._modules.files(use.target)) for use in own_uses)
        if size > _MOST_SELECTORS and len(sources) > 1:
            yield self._shared_rule(layer, uses, free_files)
            return
        for source in sources:
            yield self._own_rule(source, uses[source], free_files)

    def _own_rule(self, source: Module, uses: list[_Use], free_files: list[Selector]) -> Rule:
        is_exact = any(use.must_be_used for use in uses)
        listed = []
        for use in uses:
            files = self._modules.files(use.target)
            if is_exact and not use.must_be_used:
                files = optional(files)
            elif use.must_be_used and use.target.pattern == ROOT:
                files = list(map(required, files))
            listed += files
        covered = list(listed)
        if not is_wild(source.pattern):
            covered += self._modules.files(whole(source))
        unlisted = [files for files in free_files if files not in covered]
        unlisted += self._scattered_files(source)
        if is_exact:
            return self._rule(source) | {
                "only": distinct(listed + optional(unlisted)),
                "exact": True,
            }
        return self._rule(source) | {"only": distinct(listed + unlisted)}

    def _shared_rule(
        self, layer: str, uses: dict[Module, list[_Use]], free_files: list[Selector]
    ) -> Rule:
        """One rule for all of the sources, to which each `depends_on` is an exception."""
        exceptions = []
        users_by_target: dict[Match, list[Module]] = {}
        for source, own_uses in uses.items():
            own_files = self._modules.files(whole(source))
            targets = self._scattered_files(source)
            for use in own_uses:
                files = self._modules.files(use.target)
                if _size(files) > _size(own_files):  # a parent lists its children, so write it once
                    users_by_target.setdefault(use.target, []).append(source)
                elif use.must_be_used:
                    exceptions.append(_exception(own_files, files, source.comment))
                else:
                    targets += files
            if targets:
                exception = _exception(own_files, distinct(targets), source.comment)
                exceptions.append(exception | {"optional": True})
        for target, users in users_by_target.items():
            user_files = self._modules.selectors(map(whole, users))
            exception = _exception(user_files, self._modules.files(target), "")
            exceptions.append(exception | {"optional": True})
        return {
            "id": f"{layer}-depends-on",
            "reason": "A module uses only what it declares.",
            "source": self._modules.selectors(map(whole, uses)),
            "only": free_files,
            "except": exceptions,
        }

    def _scattered_files(self, source: Module) -> list[Selector]:
        """The module's own files, if they are not one part, which may import itself anyway."""
        files = self._modules.files(whole(source))
        if source.pattern == ROOT or (len(files) > 1 and not is_wild(source.pattern)):
            return list(files)
        return []

    def _uses(self, source: Module) -> Iterator[_Use]:
        for dependency in source.depends_on or ():
            targets = self._modules.matching(dependency.patterns)
            # tach asks for one use of a glob's modules, and for none by a glob's modules.
            is_one = len(self._modules.selectors(targets)) == 1 and not source.is_from_glob
            for target in targets:
                must_be_used = self._is_exact and is_one and target.module is not source
                yield _Use(source, target, must_be_used)

    def _deny_rules(self, source: Module) -> Iterator[Rule]:
        forbidden = self._modules.selectors(self._judged(source, source.cannot_depend_on))
        if forbidden:
            rule = self._rule(source, "-cannot", source.cannot_depend_on)
            yield rule | {"deny": forbidden}

        dependencies = [each for each in source.depends_on or () if each.is_deprecated]
        targets = [
            each for each in self._judged(source, dependencies) if not each.module.is_utility
        ]
        if targets:
            rule = self._rule(source, "-deprecated", dependencies)
            yield rule | {"deny": self._modules.selectors(targets), "severity": "warning"}

    def _judged(self, source: Module, dependencies: Iterable[Dependency]) -> Iterator[Match]:
        """The modules that are named, less those about which tach never asks the source's lists."""
        for dependency in dependencies:
            for target in self._modules.matching(dependency.patterns):
                is_itself = target.module is source and not is_wild(source.pattern)
                if not is_itself and not self._layers.allow(source.layer, target.module):
                    yield target

    def _rule(self, source: Module, suffix: str = "", about: Iterable[Dependency] = ()) -> Rule:
        return {
            "id": source.name.replace("**", "all").replace("*", "any") + suffix,
            "reason": sentences([source.comment, *(each.comment for each in about)]),
            "source": one_or_list(self._modules.files(whole(source))),
        }


def _exception(sources: list[Selector], targets: list[Selector], reason: str) -> Rule:
    exception: Rule = {"from": one_or_list(sources), "to": one_or_list(targets)}
    if reason:
        exception["reason"] = reason
    return exception


def _packages(names: Iterable[str]) -> list[Selector]:
    return [{"package": name} for name in names]


def _size(selectors: list[Selector]) -> int:
    return sum(1 + len(selector.get("not", ())) for selector in selectors)
