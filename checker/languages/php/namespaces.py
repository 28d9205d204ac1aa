"""PHP's rules for the full name behind a written one, within one `namespace` of a file."""

from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.php.forms import Kind, Usage, Written, key_of

_NO_CLASSES = frozenset(
    """array bool callable false float int iterable mixed never null object parent self static
    string true void""".split()
)


class Alias(NamedTuple):
    """One entry of a `use` statement."""

    kind: Kind
    full_name: str
    line: int
    name: str  # as it is written, which in a group is only its end
    span: Span
    reached: dict[tuple[Kind, str], None]  # the full names that the code reaches through it

    def imports(self) -> list[Written]:
        """One for each kind of name that it brings in. If it is unused, that is its own name."""
        names: dict[Kind, list[str]] = {}
        for kind, name in self.reached or [(self.kind, self.full_name)]:
            names.setdefault(kind, []).append(name)
        usages = [Usage(kind, each, "import") for kind, each in names.items()]
        return [Written(self.line, self.name, self.span, usage) for usage in usages]


class Namespace:
    def __init__(self, name: str) -> None:
        self._prefix = f"{name}\\" if name else ""
        self._aliases: dict[str, Alias] = {}
        self._seen: set[tuple[Kind, str]] = set()

    def full_name(self, name: str) -> str:
        return self._prefix + name

    def add_alias(self, short_name: str, alias: Alias) -> None:
        self._aliases[key_of(alias.kind, short_name)] = alias
        self._seen.clear()  # an alias holds only from its own line on

    def use(self, kind: Kind, written: str) -> Usage | None:
        """What a name in code means. It is None if an alias, or an earlier use, stands for it."""
        if (kind, written) in self._seen or written.lower() in _NO_CLASSES:
            return None
        self._seen.add((kind, written))
        full_name, alias = self.meaning(kind, written)
        if alias:
            alias.reached[kind, full_name] = None
            return None
        if kind != "class" and "\\" not in written:
            return Usage(kind, [full_name], "bare")
        return Usage(kind, [full_name])

    def meaning(self, kind: Kind, written: str) -> tuple[str, Alias | None]:
        """The full name, and the alias that it goes through."""
        first, separator, rest = written.partition("\\")
        if separator and not first:
            return rest, None
        if separator and first.lower() == "namespace":
            return self.full_name(rest), None
        # The start of a qualified name is looked up as a class is, whatever the whole may be.
        alias = self._aliases.get(key_of("class" if separator else kind, first))
        if alias:
            return alias.full_name + separator + rest, alias
        return self.full_name(written), None
