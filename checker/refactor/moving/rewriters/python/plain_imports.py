"""Rewriting `import a.b`, and the dotted names in the code that depend on it."""

import ast
import builtins
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.refactor.moving.move import Edit, Vouched
from archline.checker.refactor.moving.rewriters.python.bindings import Binding, Use
from archline.checker.refactor.moving.rewriters.python.modules import Modules, full_name
from archline.checker.refactor.moving.rewriters.python.offers import Offers
from archline.checker.refactor.moving.rewriters.python.source import Source


class PlainImports:
    def __init__(self, source: Source, modules: Modules, offers: Offers) -> None:
        self._offers = offers
        self._source = source
        self._modules = modules
        self._bindings = source.bindings
        # For each import that changes and has no `as`: its new name, and what the code calls it.
        self._new_names: dict[ast.alias, str] = {}
        self._called: dict[ast.alias, str] = {}
        self._added: dict[ast.stmt, list[str]] = {}  # what to import after each statement
        self._is_free = cache(self._find_if_free)
        self._imports_source = False  # whether one of those is the module that moves

    def edits(self) -> Iterator[Edit | Vouched]:
        for scope in self._bindings.scopes:
            for name, bindings in scope.names.items():
                must_stay = scope.is_class or not all(map(_is_plain, bindings))
                if scope is self._bindings.top and any(map(self._changes, bindings)):
                    must_stay = must_stay or self._is_passed_on(name, bindings)
                for binding in filter(self._changes, bindings):
                    yield self._import_edit(binding, must_stay=must_stay)
        for use in self._bindings.uses:
            yield from self._use_edits(use)
        for statement, names in self._added.items():
            yield self._source.add_after(statement, [f"import {name}" for name in names])
        if self._imports_source:
            moving = self._modules.move.source
            yield Vouched(self._source.path, moving)
            yield Vouched(self._source.path, joined(moving, "__init__.py"))

    def _changes(self, binding: Binding) -> bool:
        statement, alias = binding
        if not isinstance(statement, ast.Import) or alias is None:
            return False
        return self._modules.respelled(self._source.path, alias.name) != alias.name

    def _is_passed_on(self, name: str, bindings: list[Binding]) -> bool:
        """Only a module that is imported by one word can keep its name, with `as`."""
        is_one_word = all(alias and alias.name == name for _, alias in bindings)
        return is_one_word and self._offers.may_pass_on(self._source, name)

    def _import_edit(self, binding: Binding, *, must_stay: bool) -> Edit:
        source = self._source
        alias = binding.alias
        assert alias
        new_name = self._modules.respelled(source.path, alias.name)
        if alias.asname:
            return source.replace(alias, f"{new_name} as {alias.asname}")
        old_head, _, rest = alias.name.partition(".")
        new_head, _, _ = new_name.partition(".")
        is_free = new_head == old_head or self._is_free_at(new_head, binding.statement)
        self._new_names[alias] = new_name
        if is_free and (not must_stay or new_head == old_head):
            self._called[alias] = new_name
            return source.replace(alias, new_name)
        if rest and must_stay:
            raise source.refusal(alias, f"{old_head} also gets another value; import it with `as`")
        self._called[alias] = self._free_name(new_name) if rest else old_head
        return source.replace(alias, f"{new_name} as {self._called[alias]}")

    def _is_free_at(self, name: str, statement: ast.stmt | None) -> bool:
        """Whether an import can bind the name without changing what it means anywhere else."""
        return self._is_free(name, is_at_the_top=statement in self._at_the_top)

    def _find_if_free(self, name: str, *, is_at_the_top: bool) -> bool:
        if not all(map(_is_plain, self._bindings.everywhere(name))):
            return False
        uses = [use for use in self._bindings.uses if use.words[0] == name]
        if not is_at_the_top:
            return not uses  # a function's import would hide the name from all of that function
        return all(map(self._bindings.of, uses))  # or else it is a built-in, or from `import *`

    @cached_property
    def _at_the_top(self) -> set[ast.stmt | None]:
        bindings = chain.from_iterable(self._bindings.top.names.values())
        return {each.statement for each in bindings}

    def _free_name(self, dotted: str) -> str:
        name = dotted.replace(".", "_")
        while self._bindings.everywhere(name) or hasattr(builtins, name):
            name += "_"
        return name

    def _use_edits(self, use: Use) -> Iterator[Edit]:
        bindings = self._bindings.of(use)
        changed = [each for each in bindings if each.alias in self._new_names]
        if not changed:
            yield from self._through_package(use, bindings)
            return
        # The import that the use has the most words in common with is the one that it relies on.
        statement, alias = max(changed, key=partial(_shared, use))
        assert isinstance(statement, ast.Import) and alias
        count = _shared(use, Binding(statement, alias))
        if count == alias.name.count(".") + 1:
            yield from self._replaced(use, count, self._called[alias])
            return
        package = ".".join(use.words[:count])
        new_package = self._modules.respelled(self._source.path, package)
        if new_package != package:
            if self._called[alias] != self._new_names[alias]:
                raise self._source.refusal(use.nodes[0], f"import {package} with `as` first")
            yield from self._replaced(use, count, new_package)
            return
        edits = self._through_package(use, bindings)
        yield from edits
        providers = [self._called.get(alias, alias.name) for _, alias in bindings if alias]
        if not edits and not any(f"{name}.".startswith(f"{package}.") for name in providers):
            self._add(statement, package)

    def _replaced(self, use: Use, count: int, new_words: str) -> Iterator[Edit]:
        old_words = ".".join(use.words[:count])
        if new_words == old_words:
            return
        edit = self._source.replace(use.nodes[count - 1], new_words)
        written = self._source.text[edit.span.start : edit.span.end]
        if "".join(written.replace("\\", " ").split()) != old_words:
            raise self._source.refusal(use.nodes[0], f"this use of {old_words} cannot be rewritten")
        yield edit

    def _through_package(self, use: Use, bindings: list[Binding]) -> list[Edit]:
        """After `import shop`, `shop.cart` works because some other file has imported it.

        The module now leaves that package, so this file needs an import of its own.
        """
        modules = self._modules
        path = self._source.path
        folder, name = dirname(modules.source), basename(modules.source)
        if name not in use.words[1:] or modules.source == modules.destination:
            return []
        count = use.words.index(name, 1) + 1
        for statement, alias in bindings:
            if statement is None or alias is None:
                continue
            start = full_name(statement, alias)
            if _is_plain(Binding(statement, alias)):
                start = use.words[0]
            place = modules.place_of(path, start)
            leads_there = place and joined(place, "/".join(use.words[1:count])) == modules.source
            if leads_there and not self._offers.values_of(folder, name):
                new_name = modules.name_for(path, modules.destination, like=use.words[0])
                return list(self._replaced(use, count, self._import_source(statement, new_name)))
        return []

    def _import_source(self, after: ast.stmt, new_name: str) -> str:
        """Add an import of the module that moves. Returns what the code can call it."""
        self._imports_source = True
        if self._is_free_at(new_name.partition(".")[0], after):
            self._add(after, new_name)
            return new_name
        called = self._free_name(new_name)
        self._add(after, f"{new_name} as {called}")
        return called

    def _add(self, after: ast.stmt, imported: str) -> None:
        added = self._added.setdefault(after, [])
        if imported not in added:
            added.append(imported)


def _is_plain(binding: Binding) -> bool:
    """Whether it is `import a.b`, with no `as`."""
    statement, alias = binding
    return isinstance(statement, ast.Import) and alias is not None and alias.asname is None


def _shared(use: Use, binding: Binding) -> int:
    """How many words both the use and an import's name start with."""
    assert binding.alias
    count = 0
    for word, other in zip(use.words, binding.alias.name.split("."), strict=False):
        if word != other:
            break
        count += 1
    return count
