"""The variables and types that hide a name in one part of a file."""

from typing import NamedTuple

EVERYWHERE = range(2**62)


class Variable(NamedTuple):
    """Anything that an expression can start with: a local, a parameter, a field or a property."""

    type_name: str = ""  # "" if it is not written
    extent: range = EVERYWHERE  # the bytes of its scope in which it can be named


class Place(NamedTuple):
    """What other files add to the names that can be used somewhere."""

    namespace: str = ""
    owner: str = ""  # the full name of the type around it
    bases: str = ""  # whose members the types around it have, with spaces between


class Scope:
    """A file, a type's body, a method or a block.

    A local name holds from its declaration on, so it is looked up as the text is read. A member
    holds before its declaration too, so what is left is looked up again in `body` at the end.
    """

    __slots__ = ("body", "kind", "outer", "place", "types", "variables")

    def __init__(self, kind: str, outer: "Scope | None" = None, place: Place | None = None) -> None:
        """With a `place`, it is a body: that of a file, a namespace or a type."""
        self.kind = kind
        self.outer = outer
        self.variables: dict[str, Variable] = {}
        self.types: set[str] = set()
        if outer and not place:
            self.place: Place = outer.place
            self.body: Scope = outer.body
        else:
            self.place = place or Place()
            self.body = self

    def variable(self, name: str, byte: int) -> Variable | None:
        """The variable that a name means at an offset in this scope."""
        scope: Scope | None = self
        while scope:
            if name in scope.variables and byte in scope.variables[name].extent:
                return scope.variables[name]
            scope = scope.outer
        return None

    def has_type(self, name: str) -> bool:
        scope: Scope | None = self
        while scope:
            if name in scope.types:
                return True
            scope = scope.outer
        return False

    def member(self, name: str) -> Variable | None:
        """The field or property that a name means in the bodies around this scope."""
        scope: Scope | None = self
        while scope:
            scope = scope.body
            if name in scope.variables and scope.variables[name].extent is EVERYWHERE:
                return scope.variables[name]
            scope = scope.outer
        return None

    def has_member_type(self, name: str) -> bool:
        scope: Scope | None = self
        while scope:
            scope = scope.body
            if name in scope.types:
                return True
            scope = scope.outer
        return False
