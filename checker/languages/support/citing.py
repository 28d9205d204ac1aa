"""Resolving a file as a whole, for a language in which many names lead to the same file."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic

from archline.checker.languages.api import Detail, Span, Target, WrittenImport


class WholeFileResolver(ABC, Generic[Detail]):
    """Cites each target once: at the first import that `links` gives for it."""

    # A file's imports are resolved one after another, so one file is enough to remember.
    _path: str | None = None
    _targets: dict[tuple[Span, str], list[Target]]

    @abstractmethod
    def links(self, path: str) -> Iterable[tuple[WrittenImport[Detail], Target]]:
        """What the file's names lead to, each with the import at which it is to be cited."""

    def resolve(self, path: str, written: WrittenImport[Detail]) -> list[Target]:
        if path != self._path:
            self._targets = self._cited_once(path)
            self._path = path
        return self._targets.get((written.span, written.name), [])

    def _cited_once(self, path: str) -> dict[tuple[Span, str], list[Target]]:
        """A type-only link does not stand for a later one that is not, which rules may want."""
        targets: dict[tuple[Span, str], list[Target]] = {}
        itself = Target("file", path)
        seen = {(itself, False)}
        for written, target in self.links(path):
            if (target, False) not in seen and (target, written.type_only) not in seen:
                seen.add((target, written.type_only))
                targets.setdefault((written.span, written.name), []).append(target)
        return targets
