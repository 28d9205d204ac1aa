"""Headers in git submodules, whose files cannot be seen."""

import posixpath
from collections.abc import Iterable

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import AnyCodebase, Target
from archline.checker.languages.c.directives import Header
from archline.checker.languages.c.system_headers import is_system_header


def in_submodule(
    codebase: AnyCodebase, importer: str, header: Header, searched: list[str]
) -> Target | None:
    """Where a header leads that no file answers to, if a submodule may have it."""
    name = header.path
    if not codebase.tree.submodules() or is_system_header(name):
        return None
    submodule = submodule_below(codebase, [*searched, *folders_above(importer)], name)
    submodule = submodule or submodule_called(codebase, name.partition("/")[0].partition(".")[0])
    if submodule:
        return Target("file", submodule)
    # A searched folder in a submodule may hold any header.
    holders = set(filter(None, map(codebase.submodule_holding, searched)))
    if len(holders) == 1 and header.is_quoted:
        return Target("file", holders.pop())
    if holders:
        return Target("unresolved", header.name)
    return None


def submodule_below(codebase: AnyCodebase, folders: Iterable[str], name: str) -> str | None:
    """The submodule that a name leads into, from one of some folders outside it."""
    for folder in folders:
        place = joined(folder, name)
        submodule = codebase.submodule_holding(place)
        if submodule and submodule != place and not codebase.submodule_holding(folder):
            return submodule
    return None


def submodule_called(codebase: AnyCodebase, library: str) -> str | None:
    """The submodule whose folder is named after a library."""
    names = (library.lower(), f"lib{library.lower()}")
    for submodule in codebase.tree.submodules():
        if posixpath.basename(submodule).lower() in names:
            return submodule
    return None
