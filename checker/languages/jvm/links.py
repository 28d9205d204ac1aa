"""Where the links of a Kotlin or Scala file are cited."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, NamedTuple

from archline.checker.languages.api import Detail, Span, Target, WrittenImport


class Link(NamedTuple, Generic[Detail]):
    written: WrittenImport[Detail]  # where it is cited
    target: Target
    is_import: bool = False  # the import spells out the target's name


class LinkResolver(ABC, Generic[Detail]):
    """As in Java, each import is cited. Code adds only the targets that no import has."""

    # A file's imports are resolved one after another, so one file is enough to remember.
    _path: str | None = None
    _targets: dict[tuple[Span, str], list[Target]]

    @abstractmethod
    def links(self, path: str) -> Iterable[Link[Detail]]:
        """All that a file leads to, however often."""

    def resolve(self, path: str, written: WrittenImport[Detail]) -> list[Target]:
        if path != self._path:
            self._targets = self._cited(path)
            self._path = path
        return self._targets.get((written.span, written.name), [])

    def _cited(self, path: str) -> dict[tuple[Span, str], list[Target]]:
        targets: dict[tuple[Span, str], list[Target]] = {}
        itself = Target("file", path)
        seen = set()
        links = sorted(self.links(path), key=lambda link: (not link.is_import, link.written.span))
        for written, target, is_import in links:
            if target != itself and (is_import or target not in seen):
                seen.add(target)
                targets.setdefault((written.span, written.name), []).append(target)
        return targets
