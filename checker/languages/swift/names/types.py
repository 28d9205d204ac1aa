"""Finding the types that a Swift file names, and their members."""

from archline.checker.languages.swift import sdk
from archline.checker.languages.swift.facts import Declaration
from archline.checker.languages.swift.names.index import Found
from archline.checker.languages.swift.names.signatures import fits
from archline.checker.languages.swift.names.view import View

TYPE_KINDS = ("type", "alias")
_MOST_ANCESTORS = 500  # a project may have `String` adopt dozens of protocols


def full_name(declaration: Declaration) -> str:
    return f"{declaration.owner}.{declaration.name}".lstrip(".")


def enclosing(within: str) -> list[str]:
    """`A.B` and `A`, for `A.B`."""
    names = []
    while within:
        names.append(within)
        within, _, _ = within.rpartition(".")
    return names


class Types:
    """A type goes by its dotted name, be it the repository's or not."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._lineages: dict[str, list[str]] = {}
        self.fault = ""  # why a member may not have been found

    def declaring(self, type_name: str) -> list[Found]:
        owner, _, name = type_name.rpartition(".")
        declared = self._view.declared(owner, name)
        return [each for each in declared if each.declaration.kind != "value"]

    def is_outside(self, type_name: str) -> bool:
        return not self.declaring(type_name)

    def meant_by(self, written: str, within: str) -> str:
        """The full name of a type as it is written inside another, or "" for a generic one."""
        first, _, _ = written.partition(".")
        for outer in enclosing(within):
            for found in self._view.declared(outer, first):
                if found.declaration.kind == "parameter":
                    return ""
                if found.declaration.kind in TYPE_KINDS:
                    return f"{outer}.{written}"
        return written

    def lineage(self, type_name: str) -> list[str]:
        """The type, and then all that it is known to inherit from or to stand for."""
        if type_name not in self._lineages:
            lineage = [type_name]
            seen = {type_name}
            for each in lineage:  # which grows on the way
                parents = [parent for parent in self._parents(each) if parent not in seen]
                lineage += parents
                seen.update(parents)
                if len(lineage) > 1 + _MOST_ANCESTORS:
                    self.fault = f"{type_name} has more than {_MOST_ANCESTORS} ancestors"
                    break
            self._lineages[type_name] = lineage
        return self._lineages[type_name]

    def member(self, type_name: str, name: str, labels: list[str] | None) -> list[Found]:
        """The declarations that fit, in the nearest type of its lineage that has any."""
        for owner in self.lineage(type_name):
            found = self.declared(owner, name, labels)
            if found:
                return found
        return []

    def declared(self, owner: str, name: str, labels: list[str] | None) -> list[Found]:
        """The declarations that fit in the type itself, or for "" at the top of a module."""
        declared = self._view.declared(owner, name)
        return [each for each in declared if fits(each.declaration, labels)]

    def may_have_more(self, type_name: str) -> bool:
        """Whether it can have members that the repository does not declare."""
        return any(map(self.is_outside, self.lineage(type_name)))

    def _parents(self, type_name: str) -> list[str]:
        declaring = self.declaring(type_name)
        parents = []
        for found in declaring + self._view.conformances(type_name):
            for written in found.declaration.types:
                parents.append(self.meant_by(written, found.declaration.owner))
        # `Models.Status` is `Status`, and either spelling may have been extended.
        for found in declaring:
            if self._view.is_extended(f"{found.module.name}.{type_name}"):
                parents.append(f"{found.module.name}.{type_name}")
        if not declaring:
            first, _, rest = type_name.partition(".")
            if any(module.name == first for module in self._view.openings):
                parents.append(rest)
            parents.append(sdk.parent_of(type_name) or "")
        return list(dict.fromkeys(filter(None, parents)))
