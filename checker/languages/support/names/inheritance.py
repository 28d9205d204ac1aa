"""The members that a type surely inherits, since one of them hides a type of the same name.

A base is looked up as the compiler would, from the file that names it. One that is not found, such
as a library's, passes nothing on.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.support.names.declared_names import (
    INNER_TYPE,
    TYPE,
    Declaration,
    DeclaredNames,
)
from archline.checker.languages.support.names.members import INTERNAL, NESTED, PRIVATE

_MOST_PENDING = 50  # look-ups of bases that wait for one another, each on Python's stack


class DeclaredType(NamedTuple):
    name: str  # fully qualified
    files: tuple[str, ...]  # those of its top-level type, which tell it from a twin


class Inheritance(ABC):
    # Whether a member that is out of reach keeps a base's member of its name from being passed on.
    private_members_block: bool

    def __init__(self, declared: DeclaredNames) -> None:
        self._parts: dict[tuple[str, str], list[Declaration]] = {}  # by file and full name
        self._all_members: set[str] = set()
        for file, declaration in declared.of_kind(TYPE) + declared.of_kind(INNER_TYPE):
            self._parts.setdefault((file, declaration.name), []).append(declaration)
            self._all_members.update(declaration.members.split())
        self._all_members = set(map(_unmarked, self._all_members))
        self._own: dict[DeclaredType, dict[str, str]] = {}
        self._bases: dict[DeclaredType, list[DeclaredType]] = {}
        self._pending = 0
        self._report_unreadable = declared.report_unreadable

    @abstractmethod
    def look_up(self, file: str, namespace: str, name: str) -> DeclaredType | None:
        """What a name means outside any type. Its nested types need not exist."""

    @abstractmethod
    def shares_internals(self, file: str, other: str) -> bool:
        """Whether one file may use the members that another marks as `INTERNAL`."""

    def passes_on(self, base: DeclaredType, heir: DeclaredType) -> bool:
        """Whether a type inherits from a base at all."""
        return True

    def is_a_member(self, member: str) -> bool:
        """Whether any type has it. Few names are, which spares looking for bases."""
        return member in self._all_members

    def declares(self, file: str, type_name: str) -> bool:
        return (file, type_name) in self._parts

    def holder(self, heir: DeclaredType, member: str) -> DeclaredType | None:
        """The type from which `heir` has a member, which may be itself."""
        if not self.is_a_member(member):
            return None
        if member in self._own_members(heir):
            return heir
        seen = {heir}
        queue = [(heir, True)]  # with whether internal members are passed down from it
        for current, is_inside in queue:
            for base in self._bases_of(current):
                if base in seen:
                    continue
                seen.add(base)
                is_shared = self.shares_internals(heir.files[0], base.files[0])
                mark = self._own_members(base).get(member)
                if mark == "" or (mark == INTERNAL and is_inside and is_shared):
                    return base
                if mark is None or not self.private_members_block:
                    queue.append((base, is_inside and is_shared))
        return None

    def nested_in(self, outer: DeclaredType, word: str) -> DeclaredType | None:
        holder = self.holder(outer, NESTED + word)
        if holder is None:
            return None
        return DeclaredType(f"{holder.name}.{word}", holder.files)

    def existing(self, found: DeclaredType | None) -> DeclaredType | None:
        """The type that a full name means, where a nested type in it may be an inherited one."""
        words = []
        while found and not any(self._parts_of(found)):
            around, _, word = found.name.rpartition(".")
            if not around:
                return None
            words.append(word)
            found = found._replace(name=around)
        while found and words:
            found = self.nested_in(found, words.pop())
        return found

    def _parts_of(self, declared: DeclaredType) -> Iterator[tuple[str, Declaration]]:
        for file in declared.files:
            for part in self._parts.get((file, declared.name), ()):
                yield file, part

    def _own_members(self, declared: DeclaredType) -> dict[str, str]:
        """The members that a type declares, each with its widest mark. A method is `Name/`."""
        if declared not in self._own:
            marks: dict[str, str] = {}
            for _, part in self._parts_of(declared):
                for member in part.members.split():
                    name = _unmarked(member)
                    mark = member[: member.index(name)]
                    if not mark or marks.get(name, PRIVATE) == PRIVATE:
                        marks[name] = mark
            self._own[declared] = marks
        return self._own[declared]

    def _bases_of(self, heir: DeclaredType) -> list[DeclaredType]:
        if heir in self._bases:
            return self._bases[heir]
        if self._pending == _MOST_PENDING:
            cause = f"more than {_MOST_PENDING} base types are each named through the next one"
            self._report_unreadable(heir.files[0], 1, cause)
            return []
        self._bases[heir] = []  # for a look-up that comes round to it again
        self._pending += 1
        bases = []
        for file, part in self._parts_of(heir):
            for name in part.extends.split():
                base = self.existing(self._base_named(name, file, heir))
                if base and self.passes_on(base, heir):
                    bases.append(base)
        self._pending -= 1
        self._bases[heir] = bases
        return bases

    def _base_named(self, name: str, file: str, heir: DeclaredType) -> DeclaredType | None:
        """A member of a type around `heir`, or else what the name means in its namespace."""
        head, dot, rest = name.partition(".")
        around = heir.name.rpartition(".")[0]
        while self.declares(file, around):
            found = self.nested_in(heir._replace(name=around), head)
            if found:
                return found._replace(name=found.name + dot + rest)
            around = around.rpartition(".")[0]
        return self.look_up(file, around, name)


def _unmarked(member: str) -> str:
    """A member without its mark, and without the number of its parameters."""
    name, slash, _ = member.lstrip(PRIVATE + INTERNAL).partition("/")
    return name + slash
