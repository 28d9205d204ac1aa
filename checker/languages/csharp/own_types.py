"""Telling a type of the repository from a library's type with the same last word."""

from functools import cache

from archline.checker.languages.api import Codebase
from archline.checker.languages.csharp.names import Usage
from archline.checker.languages.csharp.usings import Usings
from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.names.dotted_names import last_word
from archline.checker.languages.support.names.members import Members


class OwnTypes:
    def __init__(
        self, codebase: Codebase[Usage, Declaration], members: Members, usings: Usings
    ) -> None:
        self._codebase = codebase
        self._members = members
        self._levels = cache(usings.levels)
        self._spelled_in = cache(self._find_spelled_in)
        self.includes = cache(self._includes)

    def _includes(self, path: str, namespace: str, word: str) -> bool:
        """Whether the last word of a type, in a namespace of a file, can be the repository's."""
        for name in self._members.named(word):
            around = name.rpartition(".")[0]
            for level in self._levels(path, namespace):
                if level.prefix + word == name or around in level.imported:
                    return True
            if f"{last_word(around)}.{word}" in self._spelled_in(path):
                return True
        return False

    def _find_spelled_in(self, path: str) -> set[str]:
        """The last two words of each name that a file uses or declares."""
        parsed = self._codebase.parsed(path)
        names = [written.detail.symbol.rpartition(":")[2] for written in parsed.imports]
        names += [declaration.name for declaration in parsed.declarations]
        return {".".join(name.split(".")[-2:]) for name in names}
