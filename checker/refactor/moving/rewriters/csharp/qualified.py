"""Respelling the names that start with a namespace: `A.B.C`, `B.C` and `global::A.B.C`."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import Span
from archline.checker.languages.csharp.symbols import with_attribute_suffix
from archline.checker.refactor.moving.move import Edit
from archline.checker.refactor.moving.rewriters.csharp.plan import Plan
from archline.checker.refactor.moving.rewriters.csharp.source import Source
from archline.checker.refactor.moving.rewriters.csharp.usings import Usings
from archline.checker.refactor.moving.rewriters.csharp.world import Meaning, bare_levels
from archline.checker.refactor.moving.rewriters.shared.dotted import Dotted, dotted_names_in

_LOADED = re.compile(r'\bType\s*+\.\s*+GetType\s*+\(\s*+(?=")')


def qualified_edits(plan: Plan, path: str, usings: Usings, heads: set[str]) -> Iterator[Edit]:
    """`heads` has the first words that are no variables or members."""
    source = plan.source(path)
    speller = _Speller(plan, path, usings)
    for name in source.names:
        start = name.spans[0].start
        using = next((each for each in source.usings if start in range(*each.statement)), None)
        if name.is_member or (using and usings.names_a_namespace(using)):
            continue
        if using and start >= using.span.start:
            yield from speller.edits(name, is_rooted=source.is_rooted(name), is_in_using=True)
        elif len(name.words) > 1 and (name.words[0] in heads or source.is_rooted(name)):
            yield from speller.edits(name, is_rooted=source.is_rooted(name))
    for name in _loaded_types(source):
        yield from speller.edits(name, is_rooted=True)


def _loaded_types(source: Source) -> Iterator[Dotted]:
    for call in _LOADED.finditer(source.code):
        literal = source.masked.strings.get(call.end())
        if literal:
            yield from dotted_names_in(source.text, *literal.content)[:1]


class _Speller:
    def __init__(self, plan: Plan, path: str, usings: Usings) -> None:
        self._plan = plan
        self._path = path
        self._usings = usings
        self._source = plan.source(path)

    def edits(self, name: Dotted, *, is_rooted: bool, is_in_using: bool = False) -> Iterator[Edit]:
        plan = self._plan
        around = "" if is_rooted else self._source.namespace_at(name.spans[0].start)
        levels = self._usings.levels(around)
        new_levels = self._usings.new_levels(around)
        if is_rooted or is_in_using:  # no `using` of its own level holds for it
            levels[0] = bare_levels(around)[0]
            new_levels[0] = bare_levels(plan.new_namespace(self._path, around))[0]
        symbols = self._source.symbols_of(name)
        count, meaning = plan.before.follow(self._path, symbols, levels)
        if meaning.namespace and count == len(symbols) - 1:  # `[A.Audit]` is `A.AuditAttribute`
            long_form = with_attribute_suffix(symbols[-1])
            if plan.before.member(self._path, meaning.namespace, long_form).types:
                symbols = [*symbols[:-1], long_form]
                count, meaning = plan.before.follow(self._path, symbols, levels)
        if meaning.types and count == 1 and not is_in_using:
            return  # it is a simple name, with its members after it
        new_count, new_meaning = plan.after.follow(self._path, symbols[:count], new_levels)
        if meaning == Meaning() or (new_count == count and new_meaning.is_like(meaning)):
            return

        # A type that no file declares is generated, and stays where it is.
        is_generated = bool(meaning.namespace) and count < len(symbols)
        if is_generated and not plan.after.has_namespace(self._path, meaning.namespace):
            return

        last = name.spans[count - 1]
        if meaning.types:
            full_name = plan.new_namespace_of(meaning.types[0])
            span = Span(name.spans[0].start, last.start)
            ending = "."
        else:
            full_name = meaning.namespace
            if not is_generated:
                full_name = plan.successor(self._path, full_name) or full_name
            span = Span(name.spans[0].start, last.end)
            ending = ""
        yield Edit(self._path, span, self._usings.spelled(full_name, around) + ending)
