"""The changes that make each name in one C# file mean what it meant."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.wording import quote
from archline.checker.languages.csharp.symbols import with_attribute_suffix, without_arity
from archline.checker.languages.support.names.declared_names import NAMESPACE, TYPE
from archline.checker.languages.support.names.dotted_names import first_word, last_word, qualified
from archline.checker.refactor.moving.move import CannotMove, Edit, Vouched
from archline.checker.refactor.moving.rewriters.csharp.plan import Plan
from archline.checker.refactor.moving.rewriters.csharp.qualified import qualified_edits
from archline.checker.refactor.moving.rewriters.csharp.usings import Usings
from archline.checker.refactor.moving.rewriters.csharp.world import Level, Meaning
from archline.checker.refactor.moving.rewriters.shared.dotted import dotted_names_in
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at

# Names that the usual namespaces of .NET have, and that projects like to declare too.
_OF_THE_PLATFORM = frozenset(
    """Action Activity Array Attribute Barrier Buffer Calendar Capture Comparer Console Convert
    Decoder Delegate Directory Encoder Encoding Enumerable Environment File Group Index Lock Match
    Math Monitor Path Process Queue Random Range Stack Stream Switch Task TaskStatus Thread Timeout
    Timer Trace Tuple Type Uri Version Action`1 Comparer`1 Func`1 Lazy`1 List`1 Lookup`2 Memory`1
    Progress`1 Queue`1 Span`1 Stack`1 Task`1""".split()
)
# The extensions that a word of the code may call without naming them.
_IMPLIED_BY = {
    "foreach": "GetEnumerator GetAsyncEnumerator",
    "await": "GetAwaiter",
    "select": "Select SelectMany Where Join GroupJoin OrderBy OrderByDescending GroupBy Cast",
}


class _Use(NamedTuple):
    symbol: str  # the first word of a name
    namespace: str  # that it is written in


def files_to_look_at(plan: Plan) -> list[str]:
    """Any other file has no word whose meaning the move could change."""
    words = set()
    joined = {(plan.after.peer_of(path), namespace) for path, namespace in plan.changed.items()}
    declarers = set(plan.changed)
    for user, namespace in joined:
        declarers.update(plan.after.files_of(user, namespace))
    for path in declarers:
        for declaration in plan.declarations[path]:
            if declaration.kind in (TYPE, NAMESPACE):
                word = without_arity(last_word(declaration.name))
                words.update([word, word.removesuffix("Attribute")])
    for path, new_namespace in plan.changed.items():
        old_words = plan.source(path).namespaces[0].name.split(".")
        words.update(set(old_words).symmetric_difference(new_namespace.split(".")))
    has_extensions = any(each.path in plan.changed for each in chain(*plan.extensions.values()))
    if plan.leavers or has_extensions:  # an extension may be called with no word at all
        return plan.files
    files = []
    for path in plan.files:
        if not words.isdisjoint(re.findall(r"\w+", plan.move.text(path))):
            files.append(path)
    return files


class Names:
    def __init__(self, plan: Plan, path: str) -> None:
        self._plan = plan
        self._path = path
        self._source = plan.source(path)
        self._usings = Usings(plan, path)
        self._vouched: set[str] = set()

    def changes(self) -> Iterator[Edit | Vouched]:
        """All `using`s are added first, as each may make another name ambiguous."""
        for use in self._uses:
            self._import_type(use)
        self._import_extensions()
        for use, offset in self._uses.items():
            self._keep_meaning(use, offset)
        heads = {without_arity(use.symbol) for use in self._uses}
        yield from qualified_edits(self._plan, self._path, self._usings, heads)
        yield from self._usings.edits()
        for path in sorted(self._vouched):
            yield Vouched(self._path, path)

    @cached_property
    def _uses(self) -> dict[_Use, int]:
        """Each with where it first stands. The reader leaves out variables and members."""
        uses: dict[_Use, int] = {}
        for written in self._plan.move.before.parsed(self._path).imports:
            usage = written.detail
            may_be_a_type = usage.form in ("type", "expression", "attribute")
            if not may_be_a_type or self._plan.is_inherited(self._path, usage):
                continue
            symbols = [usage.symbol]
            if usage.form == "attribute":
                symbols.append(with_attribute_suffix(usage.symbol))
            for symbol in symbols:
                uses.setdefault(_Use(first_word(symbol), usage.namespace), written.span.start)
        for cref in self._source.crefs:
            for name in dotted_names_in(self._source.code, *cref):
                use = _Use(self._source.symbols_of(name)[0], self._source.namespace_at(cref.start))
                # One that nothing declares is most likely a member of the type around it.
                if not name.is_member and self._before(use) != Meaning():
                    uses.setdefault(use, cref.start)
        return uses

    def _before(self, use: _Use) -> Meaning | None:
        return self._plan.before.look_up(self._path, use.symbol, self._usings.levels(use.namespace))

    def _after(self, use: _Use) -> Meaning | None:
        levels = self._usings.new_levels(use.namespace)
        return self._plan.after.look_up(self._path, use.symbol, levels)

    def _import_type(self, use: _Use) -> None:
        for meant in (self._before(use) or Meaning()).types:
            self._import(self._plan.new_namespace_of(meant), use.namespace, meant.files[0])

    def _import_extensions(self) -> None:
        """Nothing says what a value's type is, so each extension of a fitting name counts."""
        plan = self._plan
        words = set(self._source.words)
        for word, implied in _IMPLIED_BY.items():
            if word in self._source.words:
                words.update(implied.split())
        for written in plan.move.before.parsed(self._path).imports:
            if written.detail.form == "implied member":
                words.add(written.detail.symbol.partition("/")[0])
        namespaces = {each.name for each in self._source.namespaces} or {""}
        for word in sorted((words | {"Deconstruct"}) & plan.extensions.keys()):
            for path, namespace in plan.extensions[word]:
                for around in sorted(namespaces):
                    is_open = _is_open(namespace, self._usings.levels(around))
                    if is_open and plan.before.sees(self._path, path):
                        self._import(plan.new_namespace(path, namespace), around, path)

    def _import(self, namespace: str, around: str, file: str) -> None:
        if not self._plan.after.sees(self._path, file):
            return  # if it is truly used, the check of projects refuses the move
        if not _is_open(namespace, self._usings.new_levels(around)):
            self._usings.add(namespace)
        if self._plan.move.moves(file) or self._plan.move.moves(self._path):
            self._vouched.add(file)

    def _keep_meaning(self, use: _Use, offset: int) -> None:
        """An alias settles which of the types that several `using`s bring in is meant."""
        before = self._before(use)
        after = self._after(use)
        word = without_arity(use.symbol)
        if before is None and after is None:
            return
        before = before or Meaning()
        if before.namespace:
            return  # it starts a qualified name, which is respelled
        comes_to_be_imported = bool(after and after.is_imported) and not before.is_imported
        may_clash = comes_to_be_imported and use.symbol in _OF_THE_PLATFORM
        if after and after.is_like(before) and not may_clash:
            return
        if len(before.types) == 1 and after and after.is_imported and word == use.symbol:
            name = qualified(self._plan.new_namespace_of(before.types[0]), word)
            self._usings.add(name, alias=word)
            return
        raise self._refusal(word, after or Meaning(), offset)

    def _refusal(self, word: str, after: Meaning, offset: int) -> CannotMove:
        cause = f"{quote(word)} would no longer mean what it does"
        if after.namespace:
            cause = f"{quote(word)} would come to mean the namespace {after.namespace}"
        elif after.types:
            files = " or ".join(each.files[0] for each in after.types)
            cause = f"{quote(word)} could come to mean either a library's type or that in {files}"
        return refusal_at(self._plan.move, self._path, offset, cause)


def _is_open(namespace: str, levels: list[Level]) -> bool:
    return any(namespace == level.namespace or namespace in level.imported for level in levels)
