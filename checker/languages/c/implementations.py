"""The files that implement a header or a module, which the linker brings in and no import does."""

import posixpath

from archline.checker.languages.api import Codebase, Resolves
from archline.checker.languages.c.directives import Detail

_COMPILED = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".cu", ".hip", ".mm")


def implementations(
    codebase: Codebase[Detail, str], resolver: Resolves[Detail]
) -> dict[str, list[str]]:
    """By header, the compiled files of its stem that lie beside it or include it.

    By a module's interface, the files that say they implement it.
    """
    headers = {path for path in codebase.paths if not path.endswith(_COMPILED)}
    by_place: dict[str, list[str]] = {}  # by the path less its suffix
    for header in headers:
        by_place.setdefault(header.rpartition(".")[0], []).append(header)

    found: dict[str, list[str]] = {}
    for path in codebase.paths:
        if path in headers:
            continue
        implemented = set(by_place.get(path.rpartition(".")[0], ()))
        for written in codebase.parsed(path).imports:
            for target in resolver.resolve(path, written):
                is_a_header = target.kind == "file" and target.name in headers
                is_its_header = is_a_header and _stem_of(target.name) == _stem_of(path)
                if is_its_header or written.detail == "own module":
                    implemented.add(target.name)
        for name in implemented:
            found.setdefault(name, []).append(path)
    return found


def _stem_of(path: str) -> str:
    stem, _, _ = posixpath.basename(path).rpartition(".")
    return stem
