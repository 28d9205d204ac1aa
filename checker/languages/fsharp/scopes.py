"""The namespaces and modules whose members a file can name bare, at a place in it."""

from collections.abc import Collection
from typing import NamedTuple

from archline.checker.languages.fsharp.catalogue import Catalogue, Symbol
from archline.checker.languages.fsharp.sight import Sight
from archline.checker.languages.fsharp.standard import NAMESPACE_OF_TYPE
from archline.checker.languages.fsharp.uses import Use

_FILE_END = 2**62


class Scope(NamedTuple):
    container: str
    until: int
    opened_by: Use | None
    number: int  # a later scope hides an earlier one


class Scopes:
    """`move_to` must be given offsets that never fall."""

    def __init__(self, path: str, sight: Sight, catalogue: Catalogue) -> None:
        self._path = path
        self._sight = sight
        self._catalogue = catalogue
        self.offset = 0
        self._count = 0
        self._by_container: dict[str, list[Scope]] = {}
        containers = [each for each in catalogue.declared_in(path) if each.end]
        self._ahead = [Symbol(path, each) for each in reversed(containers)]
        self.open("", _FILE_END, None)
        for symbol in catalogue.opened_by_assemblies:
            if any(symbol.file in project.files for project in sight.used):
                self.open(symbol.declared.name, _FILE_END, None)

    def move_to(self, offset: int) -> None:
        self.offset = offset
        while self._ahead and self._ahead[-1].declared.start <= offset:
            own = self._ahead.pop()
            self.open(own.full_name, own.declared.end, None)

    def open(self, container: str, until: int, opened_by: Use | None) -> None:
        """With the `[<AutoOpen>]` modules in it."""
        waiting = [container]
        for name in waiting:
            self._count += 1
            scope = Scope(name, until, opened_by, self._count)
            self._by_container.setdefault(name, []).append(scope)
            modules = self._catalogue.auto_modules.get(name, ())
            seen = [each for each in modules if each.file == self._path or self.can_see(each)]
            seen.sort(key=self.rank_of, reverse=True)
            waiting += dict.fromkeys(each.full_name for each in seen)

    def among(self, containers: Collection[str]) -> list[Scope]:
        """The scopes of these containers that are in force, the earliest first."""
        fewer, more = sorted([containers, self._by_container], key=len)
        scopes = [self._latest(each) for each in list(fewer) if each in more]
        return sorted(filter(None, scopes), key=lambda scope: scope.number)

    def holding(self, name: str) -> list[tuple[Scope, Symbol]]:
        """What a bare name may mean, the likeliest first. The file's own come before all others."""
        by_container = self._catalogue.named(name)
        found = []
        for scope in self.among(by_container):
            found += [(scope, each) for each in by_container[scope.container] if self.can_see(each)]
        found = [each for each in found if not self._is_hidden_by_standard(*each)]
        return sorted(found, key=self._precedence)

    def members(self, container: str, name: str) -> list[Symbol]:
        symbols = self._catalogue.named(name).get(container, ())
        return sorted(filter(self.can_see, symbols), key=self.rank_of)

    def can_see(self, symbol: Symbol) -> bool:
        if symbol.file == self._path:
            return symbol.declared.start <= self.offset
        if symbol.declared.is_private or self._sight.rank_of(symbol.file) is None:
            return False
        # A signature file says what others see of the file that it stands before.
        return not symbol.file.endswith(".fs") or self._sight.rank_of(f"{symbol.file}i") is None

    def rank_of(self, symbol: Symbol) -> tuple[int, int]:
        if symbol.file == self._path:
            return (-1, 0)
        return self._sight.rank_of(symbol.file) or (0, 0)

    def _is_hidden_by_standard(self, scope: Scope, symbol: Symbol) -> bool:
        """As the repository's `Task` is by a later `open System.Threading.Tasks`."""
        namespace = NAMESPACE_OF_TYPE.get(symbol.declared.name)
        if namespace not in self._by_container or symbol.declared.kind not in ("type", "class"):
            return False
        standard = self._latest(namespace)
        return standard is not None and standard.number > scope.number and symbol.file != self._path

    def _precedence(self, found: tuple[Scope, Symbol]) -> tuple[bool, int, tuple[int, int]]:
        scope, symbol = found
        return symbol.file != self._path, -scope.number, self.rank_of(symbol)

    def _latest(self, container: str) -> Scope | None:
        scopes = self._by_container[container]
        while scopes and scopes[-1].until <= self.offset:
            scopes.pop()
        if scopes:
            return scopes[-1]
        del self._by_container[container]
        return None
