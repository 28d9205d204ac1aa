"""Which extension methods and properties a member may be."""

from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.csharp.declarations import ANY_NUMBER, EXTENSIONS
from archline.checker.languages.csharp.names import Usage
from archline.checker.languages.csharp.own_types import OwnTypes
from archline.checker.languages.csharp.symbols import ARRAY, KEYWORD_TYPES, NAMESAKE, STATIC
from archline.checker.languages.support.names.declared_names import DeclaredNames
from archline.checker.languages.support.names.members import INTERNAL, PRIVATE, Members

_SEALED = frozenset([*KEYWORD_TYPES.values(), ARRAY])
# Properties that so many of the platform's types have that one is likelier than a method group.
_COMMON_PROPERTIES = ("Count", "Length", "Value", "Values", "Key", "Keys", "Name", "Message")

# The same for methods, against an extension of the same name.
_COMMON_METHODS = frozenset(
    """Add AddRange All Any Append AppendLine Cast Clear Concat Contains ContainsKey CopyTo Count
    Dispose Distinct EndsWith Equals First FirstOrDefault GetAwaiter GetEnumerator GetResult
    GetValue GroupBy IndexOf Insert Invoke Join Last LastOrDefault Max Min OfType OrderBy PadLeft
    PadRight Read Remove Replace Reverse Select SelectMany Single Skip Sort Split StartsWith
    Substring Sum Take ToArray ToDictionary ToList ToString Trim TryGetValue Where Write WriteLine
    Zip""".split()
)


class Fit(NamedTuple):
    """An extension that a member may be."""

    owner: str
    file: str
    is_exact: bool  # the receiver is known to be of the type that is extended
    is_doubtful: bool  # an ordinary method may be meant just as well


class Extension(NamedTuple):
    owner: str  # the full name of its class
    file: str
    receiver: str
    arguments: str | None  # how many it takes, or None for a property
    is_static: bool


class Extensions:
    """No expression's type is worked out, so an extension fits unless the text shows otherwise."""

    def __init__(self, declared: DeclaredNames, members: Members, own_types: OwnTypes) -> None:
        self._own_types = own_types
        self._declared = declared
        self._members = members
        self._fits: dict[tuple[str, str, str, bool], list[Fit]] = {}
        self.by_name: dict[str, list[Extension]] = {}
        self.static_receivers: set[str] = set()  # the types that have static extensions
        for file, declaration in declared.of_kind(EXTENSIONS):
            for member in declaration.members.split():
                name, slash, count = member.removeprefix(STATIC).partition("/")
                arguments = count if slash else None
                is_static = member.startswith(STATIC)
                found = Extension(declaration.name, file, declaration.extends, arguments, is_static)
                self.by_name.setdefault(name, []).append(found)
                if is_static:
                    self.static_receivers.add(declaration.extends)

    def fits(self, path: str, usage: Usage, receiver: str) -> list[Fit]:
        """Those that a member may be, if it is taken from `receiver`: a type, or "" for any."""
        is_own = self._own_types.includes(path, usage.namespace, receiver.removeprefix(STATIC))
        key = (usage.form, usage.symbol, receiver, is_own)
        if key not in self._fits:
            self._fits[key] = list(dict.fromkeys(self._find_fits(usage, receiver, is_own)))
        return self._fits[key]

    def _find_fits(self, usage: Usage, receiver: str, is_own: bool) -> Iterator[Fit]:
        name, _, arguments = usage.symbol.partition("/")
        is_static = receiver.startswith(STATIC)
        receiver = receiver.removeprefix(STATIC)
        own: set[str] = set()
        if is_own:
            own = self._members.inherited_from(receiver)
        if arguments == "0" and usage.symbol in own:
            return
        if not arguments and not own.isdisjoint([name, name + NAMESAKE, usage.symbol]):
            return
        for extension in self.by_name[name]:
            if extension.is_static != is_static or not _takes_arguments(extension, usage.symbol):
                continue
            is_exact = bool(receiver) and extension.receiver in self._members.ancestors(receiver)
            if is_exact:
                is_doubtful = usage.symbol in own
                yield Fit(extension.owner, extension.file, is_exact, is_doubtful)
                continue
            if not self._may_extend(extension, receiver) or usage.form == "implied member":
                continue
            if is_static and extension.receiver:
                continue
            if not arguments and name in self.member_names:
                continue
            is_doubtful = usage.symbol in self.member_names or name in _COMMON_METHODS
            if is_own:
                is_doubtful = usage.symbol in own
            yield Fit(extension.owner, extension.file, is_exact, is_doubtful)

    def _may_extend(self, extension: Extension, receiver: str) -> bool:
        """Whether a type may derive from the extended one, though nothing here says so."""
        if not receiver or not extension.receiver:
            return True
        if extension.receiver in _SEALED:
            return False
        # A library's type derives from none of the repository's.
        namespace = extension.owner.rpartition(".")[0]
        if not self._own_types.includes(extension.file, namespace, extension.receiver):
            return True
        return any(map(self._declared.is_platform, self._members.named(extension.receiver)))

    @cached_property
    def member_names(self) -> set[str]:
        """The members that some type has."""
        names = set(_COMMON_PROPERTIES)
        for declaration in self._declared.type_declarations():
            names.update(declaration.members.replace(INTERNAL, "").split())
        return {name.removesuffix(NAMESAKE) for name in names if not name.startswith(PRIVATE)}


def _takes_arguments(extension: Extension, symbol: str) -> bool:
    _, slash, arguments = symbol.partition("/")
    if extension.arguments is None:
        return True  # a property, whose value may be called
    if not arguments:
        return bool(slash)
    return extension.arguments in (arguments, ANY_NUMBER)
