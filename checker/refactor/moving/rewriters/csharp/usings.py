"""The `using`s of one file: what they import before a move and after it, and their edits."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Span
from archline.checker.languages.inspector import blanked
from archline.checker.languages.support.names.dotted_names import first_word, is_within
from archline.checker.refactor.moving.move import Edit
from archline.checker.refactor.moving.rewriters.csharp.plan import Plan
from archline.checker.refactor.moving.rewriters.csharp.source import Using
from archline.checker.refactor.moving.rewriters.csharp.world import Level, World, bare_levels
from archline.checker.refactor.moving.rewriters.shared.headers import Header, Line

_CONDITION = re.compile(r"(?m)^[ \t]*+#[ \t]*+(if|el|endif)")
_FIRST_CODE = re.compile(r"(?>\s*+extern\s++alias\s++\w++\s*+;)*+\s*+")


class _InForce(NamedTuple):
    level: str  # the namespace that it is written in, before the move
    alias: str
    namespace: str  # in full. It is empty for an alias of anything else


class Usings:
    def __init__(self, plan: Plan, path: str) -> None:
        self._plan = plan
        self._path = path
        self._source = plan.source(path)
        self._header = Header(path, self._source.text)
        self._old = self._of_project(plan.before.project_of(path))
        self._new = self._new_of_project()
        self._new_names: dict[Using, str] = {}  # of those that name a namespace. "" takes one out
        self._added: dict[str, str] = {}  # statements, by their keys for sorting
        for using in self._source.usings:
            self._read(using)
        for using, name in self._new_names.items():
            if name:
                self._new.append(self._in_force(using, name))
        self._take_out_repeats()

    def levels(self, namespace: str) -> list[Level]:
        return _levels(namespace, self._old)

    def new_levels(self, namespace: str) -> list[Level]:
        """`namespace` is as it was before the move."""
        new_namespace = self._plan.new_namespace
        moved = [each._replace(level=new_namespace(self._path, each.level)) for each in self._new]
        return _levels(new_namespace(self._path, namespace), moved)

    def names_a_namespace(self, using: Using) -> bool:
        return using in self._new_names

    def add(self, name: str, alias: str = "") -> None:
        """`name` is that of a namespace, or of a type for an alias."""
        self._new.append(_InForce(self._level_of_new, alias, "" if alias else name))
        name = self.spelled(name, self._level_of_new)
        if alias:
            self._added[f"2{alias}"] = f"using {alias} = {name};"
        else:
            self._added[_key(name)] = f"using {name};"

    def spelled(self, name: str, namespace: str) -> str:
        """A full name, with `global::` if a namespace around it would take its first word."""
        levels = bare_levels(self._plan.new_namespace(self._path, namespace))[:-1]
        meaning = self._plan.after.look_up(self._path, first_word(name), levels)
        if meaning and (meaning.namespace or meaning.types):
            return f"global::{name}"
        return name

    def edits(self) -> Iterator[Edit]:
        for using, name in self._new_names.items():
            if name and self._full_name(using, self._plan.after) != name:
                level = "" if using.is_rooted else self._source.namespace_at(using.span.start)
                yield Edit(self._path, using.span, self.spelled(name, level))
        if self._anchors:
            lines = [Line(_key(self._new_names[each]), each.statement) for each in self._anchors]
            yield from self._header.among(lines, self._added)
        elif self._added:
            statements = [self._added[key] for key in sorted(self._added)]
            yield self._header.above(self._start_of_code, statements)
        gone = [using.statement for using, name in self._new_names.items() if not name]
        yield from self._header.without(gone)

    def _read(self, using: Using) -> None:
        name = self._full_name(using, self._plan.before)
        is_ours = self._plan.before.has_namespace(self._path, name)
        if using.is_static:
            return
        if using.alias and not is_ours:
            self._old.append(self._in_force(using, ""))
            self._new.append(self._in_force(using, ""))
            return
        self._old.append(self._in_force(using, name))
        self._new_names[using] = self._plan.successor(self._path, name)

    def _take_out_repeats(self) -> None:
        """The compiler warns of a `using` that is there twice."""
        own = {self._plan.new_namespace(self._path, each.name) for each in self._source.namespaces}
        followed = []
        for using, name in self._new_names.items():
            if name != self._full_name(using, self._plan.before):
                followed.append(using)
        seen = {self._in_force_of(each) for each in self._new_names if each not in followed}
        for using in followed:
            name = self._new_names[using]
            is_around = bool(own) and all(is_within(namespace, name) for namespace in own)
            is_needless = is_around and not using.alias and not using.is_global
            if is_needless or self._in_force_of(using) in seen:
                self._new_names[using] = ""
            seen.add(self._in_force(using, name))

    def _in_force_of(self, using: Using) -> _InForce:
        return self._in_force(using, self._new_names[using])

    def _in_force(self, using: Using, namespace: str) -> _InForce:
        return _InForce(self._source.namespace_at(using.span.start), using.alias, namespace)

    def _full_name(self, using: Using, world: World) -> str:
        namespace = "" if using.is_rooted else self._source.namespace_at(using.span.start)
        if world is self._plan.after:
            namespace = self._plan.new_namespace(self._path, namespace)
        head = first_word(using.name)
        meaning = world.look_up(self._path, head, bare_levels(namespace))
        if meaning and meaning.namespace:
            return meaning.namespace + using.name.removeprefix(head)
        return using.name

    def _of_project(self, project: str | None) -> list[_InForce]:
        in_force = []
        for name, alias in self._plan.global_usings(project):
            is_namespace = not alias or self._plan.before.has_namespace(self._path, name)
            in_force.append(_InForce("", alias, name if is_namespace else ""))
        return in_force

    def _new_of_project(self) -> list[_InForce]:
        plan = self._plan
        world = plan.after if self._path in plan.leavers else plan.before
        in_force = []
        for using in self._of_project(world.project_of(self._path)):
            in_force.append(using._replace(namespace=plan.successor(self._path, using.namespace)))
        return in_force

    @cached_property
    def _anchors(self) -> list[Using]:
        """The `using`s among which new ones go: plain ones that hold for all the code."""
        source = self._source
        branches = _branches_at(source.text, self._start_of_code)
        plain = []
        for using, name in self._new_names.items():
            is_certain = _branches_at(source.text, using.span.start) <= branches
            if name and is_certain and not using.alias and not using.is_global:
                plain.append(using)
        outer = [each for each in plain if not source.namespace_at(each.span.start)]
        if outer or len(source.namespaces) > 1:
            return outer
        return plain

    @cached_property
    def _level_of_new(self) -> str:
        if not self._anchors:
            return ""
        return self._source.namespace_at(self._anchors[0].span.start)

    @cached_property
    def _start_of_code(self) -> int:
        """The line of the first code after the `using`s, with the documentation above it."""
        source = self._source
        code = blanked(source.masked.text, [each.statement for each in source.usings])
        found = _FIRST_CODE.match(code)
        assert found, "it matches the empty text"
        start = found.end()
        ended = _branches_at(source.text, start) - _branches_at(source.text, len(code.rstrip()))
        if ended:
            return min(ended)  # above an `#if` that holds only a part of the code
        for comment in reversed(source.masked.comments):
            between = Span(comment.end, start)
            is_adjacent = comment.end <= start and source.masked.at(between).strip(" \t") == "\n"
            if is_adjacent and source.text.startswith(("///", "/**"), comment.start):
                start = comment.start
        return start


def _levels(namespace: str, usings: list[_InForce]) -> list[Level]:
    levels = bare_levels(namespace)
    for level in levels:
        for using in usings:
            if using.level == level.namespace and using.alias:
                level.aliases[using.alias] = using.namespace
            elif using.level == level.namespace and using.namespace:
                level.imported.append(using.namespace)
    return levels


def _key(name: str) -> str:
    """By custom, `System` comes first, and aliases last."""
    return f"{0 if is_within(name, 'System') else 1}{name}"


def _branches_at(text: str, offset: int) -> set[int]:
    """The branches of `#if`s around a place, each known by where it starts."""
    branches: list[int] = []
    for directive in _CONDITION.finditer(text, 0, offset):
        if directive[1] != "if":
            del branches[-1:]
        if directive[1] != "endif":
            branches.append(directive.start())
    return set(branches)
