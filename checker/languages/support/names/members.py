"""How members are spelled, and those of a type that is known only by its last word.

A member is spelled as its name if it is a field or a property, as `+Name` if it is a nested type,
as `Name/2` if it is a method with two parameters, and as `Name/` if it is a static method. A
private one has `-` in front of that, and one that is kept to its package or project has `~`.
"""

from collections.abc import Collection, Iterable

from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.names.dotted_names import last_word

NESTED = "+"
PRIVATE = "-"
INTERNAL = "~"


class Members:
    """Of several types with one last word, any may be meant. `Inheritance` tells which."""

    def __init__(self, types: Iterable[Declaration], interfaces: Collection[str]) -> None:
        self._interfaces = interfaces  # their full names
        self._parts: dict[str, list[Declaration]] = {}  # by full name
        self._namesakes: dict[str, list[str]] = {}
        for declaration in types:
            if declaration.name not in self._parts:
                self._parts[declaration.name] = []
                self._namesakes.setdefault(last_word(declaration.name), []).append(declaration.name)
            self._parts[declaration.name].append(declaration)
        self.full_names = self._parts.keys()
        self._own: dict[str, set[str]] = {}
        self._inherited: dict[str, set[str]] = {}
        self._ancestors: dict[str, set[str]] = {}

    def named(self, base: str) -> list[str]:
        """The full names of the types that a base may be."""
        return self._namesakes.get(base, [])

    def bases(self, type_name: str) -> list[str]:
        """The last word of each base of a type, from all its parts."""
        bases = []
        for part in self._parts.get(type_name, ()):
            bases += [last_word(base).rpartition(":")[2] for base in part.extends.split()]
        return bases

    def own(self, type_name: str) -> set[str]:
        """The members that a type declares. Each method is also there as `Name/`."""
        if type_name not in self._own:
            members = set()
            for part in self._parts.get(type_name, ()):
                for member in part.members.replace(INTERNAL, "").split():
                    name, slash, _ = member.partition("/")
                    members.update([member, name + slash])
            self._own[type_name] = members
        return self._own[type_name]

    def ancestors(self, base: str) -> set[str]:
        """A base, and each one that it may derive from."""
        if base not in self._ancestors:
            found = {base}
            queue = [base]
            for name in queue:
                for type_name in self.named(name):
                    new = set(self.bases(type_name)) - found
                    found |= new
                    queue += new
            self._ancestors[base] = found
        return self._ancestors[base]

    def inherited_from(self, base: str) -> set[str]:
        """The members that a type has from a base, whichever type of that name is meant."""
        if base not in self._inherited:
            members: set[str] = set()
            seen = {base}
            queue = [base]
            for name in queue:
                types = self.named(name)
                if types:
                    members |= set.intersection(*map(self.own, types))
                    new = set.intersection(*map(self._passing_on_to, types)) - seen
                    seen |= new
                    queue += new
            self._inherited[base] = members
        return self._inherited[base]

    def _passing_on_to(self, type_name: str) -> set[str]:
        """The bases whose members a type has. A class has none from an interface."""
        bases = set(self.bases(type_name))
        if type_name in self._interfaces:
            return bases
        return {base for base in bases if not any(map(self._is_interface, self.named(base)))}

    def _is_interface(self, type_name: str) -> bool:
        return type_name in self._interfaces
