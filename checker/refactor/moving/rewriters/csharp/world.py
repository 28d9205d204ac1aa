"""The namespaces and types that C# files can name, either before a move or after it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from archline.checker.languages.csharp.projects import Projects
from archline.checker.languages.support.names.declared_names import NAMESPACE, TYPE, Declaration
from archline.checker.languages.support.names.dotted_names import last_word, prefixes, qualified


class Type(NamedTuple):
    """It is the same in both worlds."""

    name: str  # in full, before the move
    files: tuple[str, ...]


class Meaning(NamedTuple):
    """What a name is. Several types make it ambiguous, and it is empty for one from outside."""

    namespace: str = ""
    types: tuple[Type, ...] = ()
    is_imported: bool = False  # by a `using` of a namespace, where a library's may have it too

    def is_like(self, other: "Meaning") -> bool:
        return (self.namespace, self.types) == (other.namespace, other.types)


class Level(NamedTuple):
    """A namespace around a name, with the `using`s that are written in it."""

    namespace: str
    imported: list[str]
    aliases: dict[str, str]  # each with the namespace that it stands for, or else ""


class World:
    """Files are known by their paths before the move. `placed` gives those of this world."""

    def __init__(
        self,
        declarations: Mapping[str, Sequence[Declaration]],
        namespaces: Mapping[str, str],
        projects: Projects,
        placed: Callable[[str], str],
    ) -> None:
        self.projects = projects
        self.placed = placed
        self._types: dict[str, list[tuple[str, str]]] = {}  # old names with their files
        self._files: dict[str, list[str]] = {}  # by the namespace that each declares
        self._files_within: dict[str, list[str]] = {}
        self._peers: dict[tuple[str | None, bool], str] = {}
        self.peer_of = cache(self._find_peer)
        self._files_of = cache(self._find_files)
        self._has_namespace = cache(self._find_namespace)
        for path, declared in declarations.items():
            for kind, name, _, _ in declared:
                if kind == NAMESPACE:
                    self._add_namespace(namespaces.get(path, name), path)
                elif kind == TYPE:
                    namespace = namespaces.get(path, name.rpartition(".")[0])
                    new_name = qualified(namespace, last_word(name))
                    self._types.setdefault(new_name, []).append((name, path))

    def project_of(self, path: str) -> str | None:
        return self.projects.of(self.placed(path))

    def sees(self, user: str, path: str) -> bool:
        project = self.project_of(path)
        if self.project_of(user) in (project, None):
            return self.projects.is_compiled(self.placed(path)) or not self._is_built(user)
        reach = self.projects.reach_of(self.placed(user))
        return project in reach.distances or self.placed(path) in reach.linked_files

    def files_of(self, user: str, namespace: str) -> list[str]:
        """Those in sight that declare the namespace itself."""
        return self._files_of(self.peer_of(user), namespace)

    def has_namespace(self, user: str, namespace: str) -> bool:
        return self._has_namespace(self.peer_of(user), namespace)

    def member(self, user: str, namespace: str, symbol: str) -> Meaning:
        name = qualified(namespace, symbol)
        files: dict[str, list[str]] = {}
        for old_name, path in self._types.get(name, ()):
            if self.sees(user, path):
                files.setdefault(old_name, []).append(path)
        if files:
            return Meaning(types=tuple(Type(old, tuple(files[old])) for old in sorted(files)))
        if self.has_namespace(user, name):
            return Meaning(namespace=name)
        return Meaning()

    def look_up(self, user: str, symbol: str, levels: Sequence[Level]) -> Meaning | None:
        """What the first word of a name is. None for an alias of anything but a namespace."""
        for level in levels:
            meaning = self.member(user, level.namespace, symbol)
            if meaning != Meaning():
                return meaning
            if symbol in level.aliases:
                return Meaning(namespace=level.aliases[symbol]) if level.aliases[symbol] else None
            types: set[Type] = set()
            for namespace in level.imported:
                types.update(self.member(user, namespace, symbol).types)
            if types:
                return Meaning(types=tuple(sorted(types)), is_imported=True)
        return Meaning()

    def follow(
        self, user: str, symbols: Sequence[str], levels: Sequence[Level]
    ) -> tuple[int, Meaning]:
        """The longest start of a name that is a namespace or a top-level type, and its length."""
        meaning = self.look_up(user, symbols[0], levels) or Meaning()
        count = 1
        while meaning.namespace and count < len(symbols):
            inner = self.member(user, meaning.namespace, symbols[count])
            if inner == Meaning():
                break
            meaning = inner
            count += 1
        return count, meaning

    def _is_built(self, path: str) -> bool:
        return self.projects.is_compiled(self.placed(path))

    def _add_namespace(self, namespace: str, path: str) -> None:
        self._files.setdefault(namespace, []).append(path)
        for prefix in prefixes(namespace):
            self._files_within.setdefault(prefix, []).append(path)

    def _find_peer(self, user: str) -> str:
        """One file for all that see the same, so that each question is answered once for them."""
        return self._peers.setdefault((self.project_of(user), self._is_built(user)), user)

    def _find_files(self, user: str, namespace: str) -> list[str]:
        return [path for path in self._files.get(namespace, ()) if self.sees(user, path)]

    def _find_namespace(self, user: str, namespace: str) -> bool:
        return any(self.sees(user, path) for path in self._files_within.get(namespace, ()))


def bare_levels(namespace: str) -> list[Level]:
    """Those around a name in a namespace, from the inside outwards, with no `using` yet."""
    return [Level(name, [], {}) for name in [*prefixes(namespace), ""]]
