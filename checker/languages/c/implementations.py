"""The files that implement a header or a module, which the linker brings in and no import does."""

import posixpath

from archline.checker.languages.api import Codebase, Resolves, Target
from archline.checker.languages.c.directives import Detail

_COMPILED = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".cu", ".hip", ".mm")


def implementations(
    codebase: Codebase[Detail, str], resolver: Resolves[Detail]
) -> dict[str, list[str]]:
    """By header, the compiled files of its stem that lie beside it or include it.

    By a module's interface, the files that say they implement it.
    """
    headers: dict[str, list[str]] = {}  # by stem
    for path in codebase.paths:
        if not path.endswith(_COMPILED):
            headers.setdefault(_stem_of(path), []).append(path)

    found: dict[str, list[str]] = {}
    for path in codebase.paths:
        if not path.endswith(_COMPILED):
            continue
        included: set[Target] = set()
        for written in codebase.parsed(path).imports:
            targets = resolver.resolve(path, written)
            if written.detail != "own module":
                included.update(targets)
                continue
            for target in targets:
                found.setdefault(target.name, []).append(path)
        for header in headers.get(_stem_of(path), ()):
            is_beside = posixpath.dirname(header) == posixpath.dirname(path)
            if is_beside or Target("file", header) in included:
                found.setdefault(header, []).append(path)
    return found


def _stem_of(path: str) -> str:
    stem, _, _ = posixpath.basename(path).rpartition(".")
    return stem
