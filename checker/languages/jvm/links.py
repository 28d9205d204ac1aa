"""Where the links of a Kotlin or Scala file are cited."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import Generic, NamedTuple

from archline.checker.languages.api import Codebase, Detail, Span, Target, WrittenImport
from archline.checker.languages.jvm.catalogue import Catalogue
from archline.checker.languages.jvm.index import Index
from archline.checker.languages.jvm.overloads import Guess, Overloads
from archline.checker.languages.support.names.declared_names import TYPE, Declaration
from archline.checker.languages.support.names.dotted_names import last_word


class Link(NamedTuple, Generic[Detail]):
    written: WrittenImport[Detail]  # where it is cited
    target: Target
    is_import: bool = False  # the import spells out the target's name
    guess: Guess | None = None  # what has to be borne out, or else it is no link


class LinkResolver(ABC, Generic[Detail]):
    """As in Java, each import is cited. Code adds only the targets that no import has."""

    def __init__(self, codebase: Codebase[Detail, Declaration]) -> None:
        self.codebase = codebase
        self.catalogue = Catalogue(Index(codebase))
        self.overloads = Overloads(self.catalogue)
        self._types_named_in = cache(self._find_types_named_in)
        # A file's imports are resolved one after another, so one file is enough to remember.
        self._path: str | None = None
        self._targets: dict[tuple[Span, str], list[Target]] = {}

    @abstractmethod
    def links(self, path: str) -> Iterable[Link[Detail]]:
        """All that a file may lead to, however often."""

    def resolve(self, path: str, written: WrittenImport[Detail]) -> list[Target]:
        if path != self._path:
            self._targets = self._cited(path)
            self._path = path
        return self._targets.get((written.span, written.name), [])

    def _cited(self, path: str) -> dict[tuple[Span, str], list[Target]]:
        targets: dict[tuple[Span, str], list[Target]] = {}
        itself = Target("file", path)
        seen = set()
        links = self._borne_out(path, list(self.links(path)))
        links.sort(key=lambda link: (not link.is_import, link.written.span))
        for written, target, is_import, _ in links:
            if target != itself and (is_import or target not in seen):
                seen.add(target)
                targets.setdefault((written.span, written.name), []).append(target)
        return targets

    def _borne_out(self, path: str, links: list[Link[Detail]]) -> list[Link[Detail]]:
        """A file deals with the types that it names, and with those named by the files it uses."""
        sure = [link for link in links if link.guess is None]
        if len(sure) == len(links):
            return links
        types = set(self._types_named_in(path))
        for target in {link.target for link in sure}:
            if target.kind == "file" and target.name.endswith((".kt", ".scala", ".java")):
                types |= self._types_named_in(target.name)
        holding = {link.guess for link in links}
        holding = {guess for guess in holding if guess and self.overloads.holds(guess, types)}
        return sure + [link for link in links if link.guess in holding]

    def _find_types_named_in(self, path: str) -> set[str]:
        if not self.codebase.tree.has(path):
            return set()
        parsed = self.codebase.parsed(path)
        words = {last_word(each.name) for each in parsed.declarations if each.kind == TYPE}
        for written in parsed.imports:
            words.update(word for word in written.name.split(".") if word[:1].isupper())
        return words
