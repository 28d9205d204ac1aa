"""The Java classes of a repository: what a type's name means, and who inherits from whom."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.support.names.dotted_names import prefixes, qualified
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of
from archline.checker.refactor.moving.java_classes import (
    Class,
    Kind,
    Member,
    classes_in,
)
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan

if TYPE_CHECKING:
    from tree_sitter import Node

_LONGEST_CHAIN = 50  # as in `A extends B.X` and `B extends C.X`. It keeps the recursion short


class JavaFile(NamedTuple):
    tree: SyntaxTree
    classes: dict[Node, Class]
    type_parameters: set[str]


class Found(NamedTuple):
    member: Member
    heirs: tuple[Class, ...]  # through which it is inherited


class Hierarchy:
    """A file is parsed when it is first needed."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.file = cache(self._read_file)
        self.named = cache(self._find_named)
        self.bases = cache(self._find_bases)
        self.ancestors = cache(self._find_ancestors)
        self._unfinished: set[Class] = set()  # whose bases are being looked up

    def members(self, start: Class, kind: Kind, name: str, count: int) -> Iterator[Found]:
        """Those that fit a use, less any that another of them overrides."""
        signatures = []
        for ancestor, heirs in self.ancestors(start).items():
            for member in ancestor.members:
                fits = member.kind == kind and member.name == name and member.takes(count)
                if fits and member.signature not in signatures:
                    signatures.append(member.signature)
                    yield Found(member, heirs)
            if kind == "constructor":
                return

    def _find_named(self, name: str, path: str, inside: Class | None) -> list[Class]:
        """What a type's name means in a class. The list is empty for one from outside."""
        head, *rest = name.split(".")
        classes = self._by_simple_name(head, path, inside)
        if not classes:
            return self.by_full_name(name, path)
        for word in rest:
            classes = [nested for each in classes for nested in self.nested(each, word)]
        return classes

    def nested(self, outer: Class, word: str) -> list[Class]:
        for ancestor in self.ancestors(outer):
            classes = self.file(ancestor.path).classes.values()
            found = [each for each in classes if each.outer is ancestor and each.word == word]
            if found:
                return found
        return []

    def by_full_name(self, name: str, user: str) -> list[Class]:
        for prefix in prefixes(name):
            for owner in self._plan.meant(user, prefix):
                if owner.path.endswith(".java"):
                    classes = self.file(owner.path).classes.values()
                    return [each for each in classes if each.word and each.name == name]
        return []

    def _by_simple_name(self, word: str, path: str, inside: Class | None) -> list[Class]:
        while inside is not None:
            found = self.nested(inside, word)
            if found:
                return found
            inside = inside.outer
        imports = self._plan.source(path).imports
        for each in imports:
            if each.word == word and not each.is_wildcard:
                return self.by_full_name(each.full_name, path)
        wildcards = [each.full_name for each in imports if each.is_wildcard]
        for package in [self._plan.packages.get(path, ""), *wildcards]:
            found = self.by_full_name(qualified(package, word), path)
            if found:
                return found
        return []

    def _find_bases(self, heir: Class) -> list[Class]:
        if heir in self._unfinished:
            return []  # it inherits from itself, which no compiler accepts
        if len(self._unfinished) >= _LONGEST_CHAIN:
            cause = f"the name of a base rests on more than the limit of {_LONGEST_CHAIN} others"
            raise CannotMove.at(heir.path, line_of(heir.node), cause)
        self._unfinished.add(heir)
        bases = []
        for name in heir.base_names:
            bases += self.named(name, heir.path, heir.outer)
        self._unfinished.remove(heir)
        return bases

    def _find_ancestors(self, start: Class) -> dict[Class, tuple[Class, ...]]:
        """A class and all that it inherits from, each with the classes on the way there."""
        ancestors: dict[Class, tuple[Class, ...]] = {start: ()}
        queue = [start]
        for heir in queue:  # which grows on the way
            for base in self.bases(heir):
                if base not in ancestors:
                    ancestors[base] = (*ancestors[heir], heir)
                    queue.append(base)
        return ancestors

    def _read_file(self, path: str) -> JavaFile:
        try:
            tree = SyntaxTree(self._plan.source(path).text, "tree_sitter_java")
        except LimitExceeded as error:
            raise CannotMove.at(path, 1, f"it cannot be read in full: {error.cause}") from None
        classes = classes_in(tree, path, self._plan.packages.get(path, ""))
        found = tree.matches("(type_parameter (type_identifier) @name)")
        return JavaFile(tree, classes, {text_of(match["name"]) for match in found})
