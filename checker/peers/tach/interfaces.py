"""tach's interfaces, which say what other modules may take from a module."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.canonical.base.wording import quote
from archline.checker.peers.rule_parts import Rule, Selector, distinct, less, one_or_list, sentences
from archline.checker.peers.slow_patterns import slowness_of
from archline.checker.peers.tach.config import Interface, Module
from archline.checker.peers.tach.expressions import fault_in, in_full, in_python
from archline.checker.peers.tach.modules import Match, Modules, whole
from archline.checker.peers.tach.patterns import ROOT, Pattern, fixed_start, is_wild, matches
from archline.checker.peers.translation import Omission

_PLAIN_NAME = re.compile(r"[\w.]+")
_NEW_NAME = "zq0"  # stands for whatever a wildcard will match tomorrow


class _Audience(NamedTuple):
    """The importers of one rule: one module, or else all but some."""

    only: str = ""
    all_but: tuple[str, ...] = ()


class InterfaceRules:
    def __init__(
        self, interfaces: Sequence[Interface], modules: Modules, todays_names: set[Pattern]
    ) -> None:
        self._modules = modules
        self._todays_names = todays_names
        self._names_to_try = [*map(".".join, todays_names), *map(_name_for_tomorrow, modules.all)]
        self.omissions: list[Omission] = []
        self._interfaces = list(filter(self._is_readable, map(_respelt, interfaces)))
        self._known_matches = {each: self._matches_of(each) for each in modules.all}
        self._numbers_by_name = self._numbers_of_each_name()

    def rules(self) -> Iterator[Rule]:
        """One for each audience and set of interfaces, whatever the modules that have them."""
        targets_by_offer: dict[tuple[_Audience, tuple[int, ...]], list[Selector]] = {}
        for declared in self._modules.all:
            for files, numbers in self._targets(declared):
                for offer in self._offers(numbers):
                    targets_by_offer.setdefault(offer, []).extend(files)

        for (audience, applying), targets in targets_by_offer.items():
            importers = self._importers(audience)
            if not importers or not targets:
                continue
            interfaces = [self._interfaces[number] for number in applying]
            expose = [in_full(text) for each in interfaces for text in each.expose]
            rule_id = f"{interfaces[0].of[0].replace('.*', 'any')}-interface"
            if audience.only:
                rule_id += f"-for-{audience.only}"
            yield {
                "id": rule_id.replace("\\", ""),
                "reason": sentences(each.comment for each in interfaces),
                "source": one_or_list(importers),
                "interface": {"of": distinct(targets), "expose": list(dict.fromkeys(expose))},
            }

    def _targets(self, declared: Module) -> Iterator[tuple[list[Selector], list[int]]]:
        """The declaration's files, split by the numbers of the interfaces that they have."""
        if declared.pattern == ROOT:
            return
        files = self._modules.files(whole(declared))
        usual = self._numbers_by_name[_name_for_tomorrow(declared)]
        special: list[Selector] = []
        for name in self._known_matches[declared]:
            numbers = self._numbers_by_name[".".join(name)]
            if numbers != usual:
                own_files = self._modules.files(Match(declared, name))
                special += own_files
                yield own_files, numbers
        yield [less(selector, special) for selector in files], usual

    def _matches_of(self, declared: Module) -> list[Pattern]:
        """The modules of a glob that exist, or that an interface spells out."""
        if not is_wild(declared.pattern) or not self._interfaces:
            return []
        names = set(self._todays_names)
        start = ".".join(fixed_start(declared.pattern))
        new_name = _name_for_tomorrow(declared)
        for interface in self._interfaces:
            for text in interface.of:
                name = text.replace("\\.", ".")
                if _PLAIN_NAME.fullmatch(name):
                    names.add(tuple(name.split(".")))
                elif _may_split(name, start, declared) and not _picks(text, new_name):
                    cause = f"of the modules {declared.name}, it holds only for today's"
                    self._omit(interface, cause)
        near = [name for name in names if ".".join(name).startswith(start)]
        return sorted(name for name in near if matches(declared.pattern, name))

    def _numbers_of_each_name(self) -> dict[str, list[int]]:
        """The numbers of the interfaces that each module has."""
        numbers: dict[str, list[int]] = {}
        for declared, known in self._known_matches.items():
            for name in [_name_for_tomorrow(declared), *map(".".join, known)]:
                numbers[name] = []
        for number, interface in enumerate(self._interfaces):
            names: set[str] = set()
            for text in interface.of:
                names.update(filter(re.compile(in_full(text)).fullmatch, numbers))
            for name in names:
                numbers[name].append(number)
        return numbers

    def _offers(self, numbers: list[int]) -> Iterator[tuple[_Audience, tuple[int, ...]]]:
        """Who is held to which of a module's interfaces. One that none applies to is free."""
        usual = self._applying(numbers, "")
        named = [name for number in numbers for name in self._interfaces[number].visibility or ()]
        special = []
        for importer in dict.fromkeys(named):
            applying = self._applying(numbers, importer)
            if applying != usual:
                special.append(importer)
                yield _Audience(only=importer), applying
        if usual:
            yield _Audience(all_but=tuple(special)), usual

    def _applying(self, numbers: list[int], importer: str) -> tuple[int, ...]:
        applying = []
        for number in numbers:
            interface = self._interfaces[number]
            if interface.visibility is None or importer in interface.visibility:
                if interface.is_exclusive:
                    return (number,)
                applying.append(number)
        return tuple(applying)

    def _importers(self, audience: _Audience) -> list[Selector]:
        if audience.only:
            return self._modules.selectors(self._named(audience.only))
        others = []
        for name in audience.all_but:
            others += self._named(name)
        return [less({"path": "**"}, self._modules.selectors(others))]  # `within` narrows it

    def _named(self, name: str) -> list[Match]:
        """In an interface's `visibility`, tach knows no wildcards."""
        pattern = tuple(name.split("."))
        if is_wild(pattern):
            return []
        return self._modules.matching([pattern])

    def _is_readable(self, interface: Interface) -> bool:
        for text in interface.of + interface.expose:
            fault = fault_in(text)
            if fault:
                cause = f"Python cannot read the regular expression {quote(text)}: {fault}"
                self._omit(interface, cause)
                return False
        for text in interface.of:
            slowness = slowness_of(rf"\A(?:{in_full(text)})\Z", self._names_to_try)
            if slowness:
                self._omit(interface, f"the regular expression {quote(text)} {slowness}")
                return False
        return True

    def _omit(self, interface: Interface, cause: str) -> None:
        name = f"the interface of {', '.join(interface.of)}"
        self.omissions.append(Omission(name, interface.place, cause))


def _name_for_tomorrow(declared: Module) -> str:
    """The module's name, or for a glob, one that it will match and no interface spells out."""
    return re.sub(r"\*+", _NEW_NAME, declared.name).replace("?", _NEW_NAME[0])


def _picks(expression: str, name: str) -> bool:
    return re.fullmatch(in_full(expression), name) is not None


def _respelt(interface: Interface) -> Interface:
    return interface._replace(
        of=list(map(in_python, interface.of)), expose=list(map(in_python, interface.expose))
    )


def _may_split(expression: str, start: str, declared: Module) -> bool:
    """Whether an expression could match some of a glob's modules, going by how both start."""
    if "|" in expression:
        return True
    spelt_out = re.split(r"[^\w.]", expression)[0][:-1]  # the last may be repeated, or missing
    if "**" not in declared.pattern and spelt_out.count(".") >= len(declared.pattern):
        return False
    return spelt_out.startswith(start) or start.startswith(spelt_out)
