"""What a dotted name means, among the scopes of a file.

Modules of one name add up: the `List` of `List.tryMax` is whichever has `tryMax`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.checker.languages.fsharp.catalogue import Catalogue, Symbol, inside
from archline.checker.languages.fsharp.scopes import Scopes
from archline.checker.languages.fsharp.standard import COMMON_NAMES, MEMBERS_OF_ASYNC
from archline.checker.languages.fsharp.uses import Form, Use

MODULES = ("module", "auto module")
_TYPES = ("type", "class")
# The kinds of symbol in which a name of each form can end.
_ENDS: dict[Form, tuple[str, ...]] = {
    "open": MODULES,
    "open type": _TYPES,
    "type": _TYPES,
    "attribute": _TYPES,
    "expression": ("value", "case", "pattern", "class"),
}


class Found(NamedTuple):
    symbol: Symbol
    opened_by: Use | None
    is_whole: bool = True  # False if the member that the name goes on to is not known there


class _Step(NamedTuple):
    """A namespace or a module that the first `length` parts of the name lead to."""

    container: str
    length: int
    opened_by: Use | None


class Lookup:
    def __init__(self, scopes: Scopes, catalogue: Catalogue) -> None:
        self._scopes = scopes
        self._catalogue = catalogue
        self._abbreviations: dict[str, list[tuple[list[str], int]]] = {}

    def abbreviate(self, short: str, modules: list[str], until: int) -> None:
        self._abbreviations.setdefault(short, []).append((modules, until))

    def abbreviated(self, short: str) -> list[str]:
        """The modules that a name stands for, if it is an abbreviation."""
        meanings = self._abbreviations.get(short, [])
        while meanings:
            modules, until = meanings[-1]
            if self._scopes.offset < until:
                return modules
            meanings.pop()
        return []

    def symbols(self, parts: Sequence[str], form: Form) -> list[Found]:
        """Those that the name may mean, the likeliest first."""
        found = []
        steps = []
        if parts[0] == "global":
            steps.append(_Step("", 1, None))
        else:
            for scope, symbol in self._scopes.holding(parts[0]):
                found += _ending_in(symbol, parts, 1, form, scope.opened_by)
                if symbol.declared.kind in MODULES:
                    steps.append(_Step(symbol.full_name, 1, scope.opened_by))
            steps += self._steps_without_symbol(parts)

        steps = list(dict.fromkeys(steps))
        for container, length, opened_by in steps:
            if length == len(parts):
                continue
            inner = []
            for symbol in self._scopes.members(container, parts[length]):
                found += _ending_in(symbol, parts, length + 1, form, opened_by)
                if symbol.declared.kind in MODULES:
                    inner.append(symbol.full_name)
            if inside(container, parts[length]) in self._catalogue.namespaces:
                inner.append(inside(container, parts[length]))
            steps += [_Step(name, length + 1, opened_by) for name in dict.fromkeys(inner)]
            # What an `[<AutoOpen>]` module has can be named as its container's too.
            if length and not inner:
                steps += [_Step(name, length, opened_by) for name in self._auto_modules(container)]
        return [each for each in found if each.is_whole] or found

    def extensions(self, type_name: str, member: str) -> list[Found]:
        """Static members that are added to a type. An overload of its own would come first."""
        if type_name == "Async" and member in MEMBERS_OF_ASYNC:
            return []
        held = self._scopes.holding(f"{type_name}.{member}")
        return [Found(symbol, scope.opened_by) for scope, symbol in held]

    def namespaces(self, name: str) -> list[str]:
        """The namespaces of the repository that a name may mean."""
        if name.startswith("global."):
            names = [name.removeprefix("global.")]
        else:
            around = self._catalogue.around_namespaces(name.partition(".")[0])
            names = [inside(scope.container, name) for scope in self._scopes.among(around)]
        return [each for each in names if each in self._catalogue.namespaces]

    def record(self, labels: Sequence[str]) -> list[Found]:
        """The records in scope with just these labels. With fewer, the type may be inferred."""
        found = []
        for scope, field in self._scopes.holding(labels[0]):
            if field.declared.kind == "field":
                for record in self._scopes.members(scope.container, field.declared.record):
                    if sorted(labels) == sorted(record.declared.labels.split()):
                        found.append(Found(record, scope.opened_by))
        return found

    def _auto_modules(self, container: str) -> list[str]:
        """The full names of those in sight, each once, though several files may declare it."""
        modules = filter(self._scopes.can_see, self._catalogue.auto_modules.get(container, ()))
        return list(dict.fromkeys(module.full_name for module in modules))

    def _steps_without_symbol(self, parts: Sequence[str]) -> Iterator[_Step]:
        """From an abbreviation, or a namespace."""
        for module in self.abbreviated(parts[0]):
            yield _Step(module, 1, None)
        if len(parts) > 1:
            around = self._catalogue.around_namespaces(parts[0])
            for scope in reversed(self._scopes.among(around)):
                yield _Step(inside(scope.container, parts[0]), 1, scope.opened_by)


def _ending_in(
    symbol: Symbol, parts: Sequence[str], length: int, form: Form, opened_by: Use | None
) -> list[Found]:
    """The symbol, if it is what the name means, given that its first `length` parts lead there."""
    kind = symbol.declared.kind
    if length == len(parts):
        is_label = kind == "field" and length > 1 and form == "expression"
        return [Found(symbol, opened_by)] if kind in _ENDS[form] or is_label else []
    if form == "expression" and kind == "value":
        return [Found(symbol, opened_by)]
    if kind in _TYPES and parts[length] in symbol.declared.members.split():
        return [Found(symbol, opened_by)]
    # A bare `Option` with a member that the repository's own lacks is another's `Option`.
    is_distinct = length > 1 or (kind == "class" and parts[0] not in COMMON_NAMES)
    if is_distinct and kind in (*_TYPES, *MODULES) and form != "open":
        return [Found(symbol, opened_by, is_whole=False)]
    return []
