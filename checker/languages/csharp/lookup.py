"""What the names in the code of one C# file mean."""

from collections.abc import Iterator

from archline.checker.languages.api import Target, WrittenImport
from archline.checker.languages.csharp.bases import Bases
from archline.checker.languages.csharp.catalogue import Catalogue
from archline.checker.languages.csharp.extensions import Fit
from archline.checker.languages.csharp.names import USING_FORMS, Usage
from archline.checker.languages.csharp.symbols import (
    NAMESAKE,
    ROOTED,
    STATIC,
    with_attribute_suffix,
    without_arity,
)
from archline.checker.languages.csharp.usings import Level, key_of
from archline.checker.languages.support.names.declared_names import Binding, ImportKey
from archline.checker.languages.support.names.dotted_names import first_word, last_word, qualified
from archline.checker.languages.support.names.members import NESTED

_Import = WrittenImport[Usage]

# Types of the platform that start names as long as qualified ones, as `DateTime.Now.Year` is.
_PLATFORM_TYPES = frozenset(
    """Activity AppDomain Array CancellationToken Console CultureInfo DateOnly DateTime
    DateTimeOffset Encoding Environment Guid HttpMethod IPAddress IntPtr RuntimeInformation Random
    String StringComparer SynchronizationContext Task TaskScheduler Thread TimeOnly TimeProvider
    TimeSpan TimeZoneInfo Timeout Trace Type Uri ValueTask""".split()
)


class Lookup:
    def __init__(self, catalogue: Catalogue, bases: Bases, path: str) -> None:
        self._bases = bases
        self._catalogue = catalogue
        self._declared = catalogue.declared
        self._path = path
        self._bound_types: set[tuple[str, str]] = set()  # each with the namespace that uses it
        # `_levels_of` fills all three, once for each namespace of the file.
        self._levels: dict[str, list[Level]] = {}
        self._aliases: set[str] = set()
        self._imports_members = False  # whether a `using static` names a type of the repository

    def bindings(self, imports: list[_Import]) -> Iterator[Binding]:
        extension_names = self._catalogue.extensions.by_name
        for use in imports:
            usage = use.detail
            if usage.form in ("member", "implied member"):
                if usage.symbol.partition("/")[0] in extension_names:
                    yield from self._bind_member(use)
            elif usage.form == "lone member":
                yield from self._bind_static_member(use)
            elif usage.form == "attribute":
                yield from self._bind_attribute(use)
            elif usage.form not in USING_FORMS:
                yield from self._bind_name(use)

    def _levels_of(self, usage: Usage) -> list[Level]:
        if usage.namespace not in self._levels:
            levels = self._catalogue.usings.levels(self._path, usage.namespace)
            self._levels[usage.namespace] = levels
            for level in levels:
                self._aliases.update(level.aliases)
                if level.imported.keys() & self._catalogue.members.full_names:
                    self._imports_members = True
        return self._levels[usage.namespace]

    def _bind_name(self, use: _Import) -> list[Binding]:
        usage = use.detail
        head = first_word(usage.symbol)
        if (usage.namespace, head) in self._bound_types:
            return []
        bindings = self._bind_type(use, usage.symbol)
        is_type = bindings and head in self._catalogue.only_types and head not in self._aliases
        if bindings is None:
            bindings = self._bind_static_member(use) or self._bind_missing(use)
        if not bindings or self._is_inherited(usage, head):
            return []
        if is_type:
            self._bound_types.add((usage.namespace, head))
        return bindings

    def _bind_attribute(self, use: _Import) -> list[Binding]:
        """`[Audit]` means `AuditAttribute`, or else an `Audit` that is an attribute."""
        symbol = use.detail.symbol
        long_form = with_attribute_suffix(symbol)
        if self._is_inherited(use.detail, first_word(long_form)):
            return []
        bindings = self._bind_type(use, long_form)
        if bindings is not None:
            return bindings
        members = self._catalogue.members
        word = last_word(symbol.removeprefix(ROOTED))
        ancestors = members.ancestors(word)
        is_attribute = any(without_arity(base).endswith("Attribute") for base in ancestors)
        if is_attribute or "." in symbol or not members.named(word):
            return self._bind_name(use)
        return []

    def _bind_type(self, use: _Import, symbol: str) -> list[Binding] | None:
        """The files of the type that a symbol starts with. None if nothing declares one."""
        key = key_of(use)
        if symbol.startswith(ROOTED):
            return self._bind_full_name(symbol.removeprefix(ROOTED), key, or_stranger=True) or None
        head = first_word(symbol)
        levels = self._levels_of(use.detail)
        if head not in self._catalogue.words and head not in self._aliases:
            return None
        for or_stranger in (False, True):
            for level in levels:
                bindings = self._look_up(symbol, key, level, or_stranger)
                if bindings is not None:
                    return bindings
        return None

    def _look_up(
        self, symbol: str, key: ImportKey, level: Level, or_stranger: bool
    ) -> list[Binding] | None:
        """What a symbol means at one level, or None if the search goes on outwards."""
        head, _, rest = symbol.partition(".")
        name = level.prefix + head
        if name in self._declared.types:
            files = self._catalogue.files_of(name, self._path, or_stranger=False)
            if files:
                return [Binding(Target("file", file), key, is_implicit=True) for file in files]
        elif rest and name in self._declared.namespaces:
            bindings = self._bind_full_name(f"{name}.{rest}", key, or_stranger=or_stranger)
            if bindings:
                return bindings

        alias = level.aliases.get(head)
        if alias:
            name = qualified(alias.name, rest)
            bindings = self._bind_full_name(name, alias.key or key, or_stranger=True)
            if not bindings and not alias.key:
                return [Binding(self._catalogue.missing(self._path, alias.name), key)]
            return bindings

        if not level.imported:
            return None
        bindings = []
        for namespace in self._catalogue.namespaces_with.get(head, ()):
            using = level.imported.get(namespace)
            if using and not (or_stranger and self._declared.sees(self._path, namespace)):
                name = f"{namespace}.{head}"
                bindings += self._bind_full_name(name, using.key or key, or_stranger=or_stranger)
        return bindings or None

    def _bind_full_name(self, name: str, cited: ImportKey, *, or_stranger: bool) -> list[Binding]:
        type_name = self._declared.type_in(name)
        if type_name is None:
            return []
        files = self._catalogue.files_of(type_name, self._path, or_stranger=or_stranger)
        return [Binding(Target("file", file), cited) for file in files]

    def _bind_static_member(self, use: _Import) -> list[Binding]:
        """The type of a `using static` that a name starts with a member of."""
        usage = use.detail
        levels = self._levels_of(usage)
        if not self._imports_members:
            return []
        head = first_word(usage.symbol).partition("/")[0]
        spellings = [NESTED + head]
        if usage.form != "type":
            spellings += [head, f"{head}/"]
        for level in levels:
            for name in sorted(level.imported.keys() & self._catalogue.members.full_names):
                is_member = not self._catalogue.members.own(name).isdisjoint(spellings)
                if is_member and not self._is_inherited(usage, head):
                    cited = level.imported[name].key or key_of(use)
                    return self._bind_full_name(name, cited, or_stranger=True)
        return []

    def _bind_missing(self, use: _Import) -> list[Binding]:
        """A qualified name that is a library's, or that should be the repository's but is not."""
        usage = use.detail
        name = usage.symbol.removeprefix(ROOTED)
        if "." not in name or name in self._declared.namespaces:
            return []
        is_expression = usage.form == "expression"
        if is_expression and "`" not in name:
            name = name.rpartition(".")[0]  # the last word is a member
        if not usage.symbol.startswith(ROOTED):
            if "." not in name or not self._may_be_a_namespace(usage, first_word(name)):
                return []
            if not is_expression:
                name = self._catalogue.usings.full_name(usage)
        return [Binding(self._catalogue.missing(self._path, name), key_of(use))]

    def _may_be_a_namespace(self, usage: Usage, head: str) -> bool:
        """Whether a word that nothing here declares is not a library's type or property."""
        if self._declared.is_platform(head) or head in self._declared.namespaces:
            return True
        if head in _PLATFORM_TYPES or head in self._catalogue.namespaces_with:
            return False
        if usage.form != "expression" or self._catalogue.is_library_root(self._path, head):
            return True
        outside: list[str] = []
        for level in self._levels_of(usage):
            outside += level.imported.keys() - self._declared.namespaces
        if head in map(first_word, outside):
            return True
        if not head[:1].isupper() or self._catalogue.has_unknown_base(usage.heirs):
            return False
        return all(first_word(name) == "System" for name in outside)

    def _is_inherited(self, usage: Usage, word: str) -> bool:
        """Whether a word means a member of a base, or of another part of a partial type."""
        if not usage.heirs:
            return False
        spellings = [NESTED + word]
        if usage.form == "lone member":
            spellings.append(f"{word}/")
        if usage.form not in ("type", "attribute"):
            spellings.append(word)
        for heir in usage.heirs.split():
            for spelling in spellings:
                if self._bases.has_member(self._path, heir, spelling):
                    return True
        return False

    def _bind_member(self, use: _Import) -> list[Binding]:
        """The extensions that a member may be, from the innermost level that has any."""
        fits = self._catalogue.extensions.fits(self._path, use.detail, self._receiver_of(use))
        if not fits:
            return []
        for or_stranger in (False, True):
            for level in self._levels_of(use.detail):
                found = list(self._extensions_at(level, fits, key_of(use), or_stranger))
                exact = [binding for fit, binding in found if fit.is_exact]
                if found:
                    return exact or [binding for _, binding in found]
        return []

    def _extensions_at(
        self, level: Level, fits: list[Fit], key: ImportKey, or_stranger: bool
    ) -> Iterator[tuple[Fit, Binding]]:
        for fit in fits:
            namespace = fit.owner.rpartition(".")[0]
            is_implicit = namespace == level.prefix.removesuffix(".")
            using = level.imported.get(namespace) or level.imported.get(fit.owner)
            if not is_implicit and not using:
                continue
            cited = key
            if using and using.key:
                cited = using.key
            elif fit.is_doubtful:  # it counts only in a file that asks for it with a `using`
                continue
            if or_stranger and (is_implicit or self._declared.sees(self._path, namespace)):
                continue
            twins = list(dict.fromkeys(each.file for each in fits if each.owner == fit.owner))
            if fit.file in self._catalogue.meant(self._path, fit.owner, twins, or_stranger):
                yield fit, Binding(Target("file", fit.file), cited, is_implicit)

    def _receiver_of(self, use: _Import) -> str:
        """The type that a member is taken from, or "" if that is not certain."""
        usage = use.detail
        word = usage.receiver.removeprefix(STATIC)
        if self._levels_of(usage) and word in self._aliases:
            return ""
        if word == usage.receiver:
            return word
        # It is a type, unless it is a property that is declared out of sight.
        if self._is_inherited(usage, word) or not word[:1].isupper():
            return ""
        if self._is_inherited(usage, word + NAMESAKE):
            return word
        extensions = self._catalogue.extensions
        if word in extensions.static_receivers or word in self._catalogue.namespaces_with:
            return usage.receiver
        if word in extensions.member_names or self._catalogue.has_unknown_base(usage.heirs):
            return ""
        return usage.receiver
