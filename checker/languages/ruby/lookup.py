"""Ruby's rules for the constant that a name means: by the nesting, by ancestors, at top level."""

from typing import NamedTuple

from archline.checker.languages.ruby.definitions import Definition, Definitions
from archline.checker.languages.ruby.forms import TOP_LEVEL
from archline.checker.languages.ruby.layout import Layout, Viewpoint

_MOST_ANCESTORS = 100  # each constant in a class is sought in all of them
_UNKNOWN = ""  # stands for an ancestor that is not in the repository


class Meaning(NamedTuple):
    """As much of a written name as the repository defines."""

    constant: str  # the full name of that much, or "" if not even its first part is known
    rest: list[str]
    heirs: list[str]  # the constants on the way that only inherit the next part


class Ancestry:
    """The superclass and mixins of each constant, worked out once for all who see the same."""

    def __init__(self, layout: Layout, definitions: Definitions) -> None:
        self._layout = layout
        self._definitions = definitions
        self._shared: dict[tuple[Viewpoint, str], list[str]] = {}

    def shared_parents(self, viewpoint: Viewpoint, constant: str) -> list[str]:
        if (viewpoint, constant) not in self._shared:
            definitions = self._definitions.seen_from(viewpoint, constant)
            self._shared[viewpoint, constant] = self.parents(constant, definitions)
        return self._shared[viewpoint, constant]

    def parents(self, constant: str, definitions: list[Definition]) -> list[str]:
        """In the order in which Ruby asks them."""
        mixins = []
        superclasses = []
        for each in definitions:
            if each.mixins or each.superclass:
                nesting = self._definitions.nesting(each.file, each.position)
                for name in reversed(each.mixins):
                    mixins.append(self.full_name(each.file, name, nesting, constant))
                if each.superclass:
                    superclasses.append(
                        self.full_name(each.file, each.superclass, nesting[1:], constant)
                    )
        return list(dict.fromkeys(mixins + superclasses))

    def full_name(self, path: str, written: str, nesting: list[str], child: str) -> str:
        """By the nesting alone, since asking ancestors for an ancestor could go on for ever."""
        viewpoint = self._layout.viewpoint_of(path)
        names = [f"{scope}::{written}" for scope in nesting] + [written.lstrip(":")]
        for name in names:
            is_known = name in self._definitions.in_file[path]
            if name != child and (is_known or self._definitions.seen_from(viewpoint, name)):
                return name
        return _UNKNOWN


class Lookup:
    """The constants as one file sees them. `required` are the files that it loads itself."""

    def __init__(
        self,
        layout: Layout,
        definitions: Definitions,
        ancestry: Ancestry,
        path: str,
        required: list[str],
    ) -> None:
        self.path = path
        self.required = set(required)
        self.viewpoint = layout.viewpoint_of(path)
        self.fault = ""  # why a constant may not have been found
        self._definitions = definitions
        self._ancestry = ancestry
        self._ancestors: dict[str, list[str]] = {}
        self._own: dict[str, list[Definition]] = {}
        for file in dict.fromkeys([path, *required]):
            for name, found in definitions.in_file.get(file, {}).items():
                self._own.setdefault(name, []).extend(found)
        self._in_tasks: dict[str, list[Definition]] = {}
        if path.endswith(".rake"):
            self._in_tasks = definitions.in_tasks.get(self.viewpoint.project, {})
        self._included_at_top = []
        for declared in layout.codebase.declarations(path):
            if declared.kind == "mixin" and declared.scope == TOP_LEVEL:
                self._included_at_top.append(ancestry.full_name(path, declared.name, [], ""))

    def own(self, constant: str) -> list[Definition]:
        """Its definitions in the file and in those that it requires, or else in other tasks."""
        if constant in self._own or self._definitions.seen_from(self.viewpoint, constant):
            return self._own.get(constant, [])
        return self._in_tasks.get(constant, [])

    def has(self, constant: str) -> bool:
        if constant in self._own or constant in self._in_tasks:
            return True
        return bool(self._definitions.seen_from(self.viewpoint, constant))

    def meaning(self, written: str, nesting: list[str], *, but: str = "") -> Meaning:
        """`but` is a class that does not exist yet, as its superclass is being looked up."""
        first, *rest = written.lstrip(":").split("::")
        scopes = []
        if nesting and not written.startswith("::"):
            scopes = nesting + self.ancestors(nesting[0])
        names = [f"{scope}::{first}" for scope in scopes if scope]
        names += [first, *(f"{module}::{first}" for module in self._included_at_top if module)]
        constant = next((name for name in names if name != but and self.has(name)), "")
        if not constant:
            return Meaning("", [first, *rest], [])
        heirs: list[str] = []
        for count, part in enumerate(rest):
            owner = self._owner_of(part, constant)
            if not owner:
                return Meaning(constant, rest[count:], heirs)
            if owner != constant:
                heirs.append(constant)
            constant = f"{owner}::{part}"
        return Meaning(constant, [], heirs)

    def _owner_of(self, part: str, constant: str) -> str:
        if self.has(f"{constant}::{part}"):
            return constant
        for ancestor in self.ancestors(constant):
            if ancestor and self.has(f"{ancestor}::{part}"):
                return ancestor
        return ""

    def has_unknown_ancestor(self, constant: str) -> bool:
        return _UNKNOWN in self.ancestors(constant)

    def ancestors(self, constant: str) -> list[str]:
        if constant not in self._ancestors:
            found: dict[str, None] = {}
            pending = [constant]
            while pending:
                name = pending.pop()
                if name in found:
                    continue
                if len(found) > _MOST_ANCESTORS:  # the constant itself is among them
                    self.fault = f"{constant} has more than {_MOST_ANCESTORS} ancestors"
                    break
                found[name] = None
                parents = self._ancestry.parents(name, self.own(name))
                parents += self._ancestry.shared_parents(self.viewpoint, name)
                pending += reversed(parents)
            self._ancestors[constant] = list(found)[1:]
        return self._ancestors[constant]
