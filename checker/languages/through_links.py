"""Making any language's imports land on the real file behind a symlink."""

from collections.abc import Iterator
from typing import Any

from archline.checker.files.links import Links
from archline.checker.languages.api import Resolves, Target, WrittenImport, companions_by


class ThroughLinks:
    def __init__(self, resolver: Resolves[Any], links: Links) -> None:
        self._resolver = resolver
        self._links = links

    def resolve(self, path: str, written: WrittenImport[Any]) -> Iterator[Target]:
        for target in self._targets(path, written):
            if target.kind == "file":
                one_of = tuple(self._links.real_files.get(file, file) for file in target.one_of)
                name = self._links.real_files.get(target.name, target.name)
                yield Target("file", name, one_of=one_of)
            elif target.expected_at:
                yield Target(target.kind, target.name, self._links.real_path(target.expected_at))
            else:
                yield target

    def companions(self, path: str) -> Iterator[str]:
        for file in companions_by(self._resolver, path):
            yield self._links.real_files.get(file, file)

    def _targets(self, path: str, written: WrittenImport[Any]) -> list[Target]:
        """Python resolves a linked file's imports from the link, and Node from the real file."""
        targets = list(self._resolver.resolve(path, written))
        real_file = self._links.to_files.get(path)
        if real_file is None or _are_resolved(targets):
            return targets
        from_real_file = list(self._resolver.resolve(real_file, written))
        if from_real_file and _are_resolved(from_real_file):
            return from_real_file
        return targets


def _are_resolved(targets: list[Target]) -> bool:
    return all(target.kind != "unresolved" for target in targets)
