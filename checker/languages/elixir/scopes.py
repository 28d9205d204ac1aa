"""What a module's name means at each place of a file, which is read from its start to its end."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from archline.checker.languages.beam.modules import module_of_atom
from archline.checker.languages.elixir.references import NO_USE
from archline.checker.languages.elixir.syntax import atom_in
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

Value = TypeVar("Value")

_LONGEST_NAME = 255  # of an atom. Nesting and aliases could make names grow without end.


class Scoped(Generic[Value]):
    """A value that inner scopes replace for a while. It is asked for at offsets that only grow."""

    def __init__(self, outermost: Value) -> None:
        self._outermost = outermost
        self._inner: list[tuple[int, Value]] = []

    def set(self, value: Value, *, until: int) -> None:
        self._inner.append((until, value))

    def at(self, offset: int) -> Value:
        while self._inner and self._inner[-1][0] <= offset:
            self._inner.pop()
        if self._inner:
            return self._inner[-1][1]
        return self._outermost


@dataclass(eq=False)
class Alias:
    module: str  # "" if it is computed
    last_use: int = NO_USE
    # Whether it starts longer names in the code, or a macro hands it on.
    serves_others: bool = False


class Name(NamedTuple):
    module: str
    last_use: int = NO_USE  # see `Reference`
    alias: Alias | None = None  # if it is nothing but that alias


class Scopes:
    def __init__(self, end_of_file: int) -> None:
        self.end_of_block = Scoped(end_of_file)
        self.module: Scoped[str | None] = Scoped(None)  # it is "" where its name is computed
        self.function = Scoped("")
        self.is_quoted = Scoped(False)
        self.last_use = Scoped(NO_USE)
        self._aliases: dict[str, Scoped[Alias | None]] = {}

    def bind(self, short_name: str, alias: Alias, call: Node) -> None:
        until = self.end_of_block.at(call.start_byte)
        self._aliases.setdefault(short_name, Scoped(None)).set(alias, until=until)

    def name_of(self, node: Node, rest: str = "") -> Name | None:
        """The module that a node stands for, with `rest` after it, unless it is computed."""
        offset = node.start_byte
        if node.type == "alias":
            return self.expand(_joined(words_of(node), rest), offset)
        if node.type == "dot":
            left = node.child_by_field_name("left")
            right = node.child_by_field_name("right")
            if left and right and right.type == "alias" and left.type != "dot":
                return self.name_of(left, _joined(words_of(right), rest))
            return None
        module = module_of_atom(atom_in(node))
        if node.type in ("identifier", "call"):
            # In a quote, `__MODULE__` is the module that the code is later put into.
            itself = "unquote(__MODULE__)" if self.is_quoted.at(offset) else "__MODULE__"
            if node.end_byte - offset == len(itself) and text_of(node) == itself:
                module = self.module.at(offset) or ""
        if not module:
            return None
        return Name(_joined(module, rest))

    def expand(self, written: str, offset: int) -> Name | None:
        first, _, rest = written.partition(".")
        if first == "Elixir":
            return Name(rest) if rest else None
        alias = self._aliases[first].at(offset) if first in self._aliases else None
        if alias is None:
            return Name(written, self.last_use.at(offset))
        if not alias.module or is_too_long(alias.module):
            return None
        if not rest:
            return Name(alias.module, alias.last_use, alias)
        alias.serves_others = True
        return Name(f"{alias.module}.{rest}", alias.last_use)


def is_too_long(name: str) -> bool:
    return len(name) > _LONGEST_NAME


def words_of(alias: Node) -> str:
    """A dotted name, less the spaces that may stand around its dots."""
    return "".join(text_of(alias).split())


def _joined(module: str, rest: str) -> str:
    if rest:
        return f"{module}.{rest}"
    return module
