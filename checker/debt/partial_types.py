"""The files of one C# partial type count as one part, so a record of any covers them all.

The part is spelled as files, not as the type's name, so that it follows a move to a new namespace.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.checker.debt.identity import Identity, Key
from archline.checker.languages.parsed_files import support_for
from archline.checker.languages.support.names.declared_names import TYPE
from archline.checker.project.past import Past

_SUFFIX = ".cs"


class _Types(NamedTuple):
    """The full names of a file's types."""

    partial: set[str]
    outermost: set[str]  # partial or not


_NO_TYPES = _Types(set(), set())


def with_other_files_of_types(
    known: list[Identity], new: Sequence[Identity], past: Past
) -> list[Identity]:
    """`known`, each with those parts of `new` that continue a partial type which it imports."""
    imported: dict[Key, set[str]] = {}
    for identity in new:
        if _sources_in(identity):
            imported.setdefault(identity.key, set()).update(_sources_in(identity))
    if not imported:
        return known

    @cache
    def types_in(path: str) -> _Types:
        return _types_in(path, past)

    widened = []
    for identity in known:
        parts = set(identity.parts)
        for path in imported.get(identity.key, set()) - identity.parts:
            recorded = set[str]().union(*(types_in(each).partial for each in _sources_in(identity)))
            if _continues(types_in(path), recorded, _words_in(identity, past)):
                parts.add(path)
        widened.append(identity.with_parts(parts))
    return widened


def _continues(types: _Types, recorded: set[str], words: set[str]) -> bool:
    """Whether a file that declares `types` is imported for one of the `recorded` ones.

    `words` are those of the names that the importer uses.
    Many files hold a piece of some helper beside their own type, so sharing one shows nothing.
    """
    shared = types.partial & recorded
    others = types.outermost - shared
    if not shared or not others:
        return bool(shared)
    return _names_any(words, shared) and not _names_any(words, others)


def _names_any(words: set[str], types: set[str]) -> bool:
    for full_name in types:
        _, _, last_name = full_name.rpartition(".")
        name, _, _ = last_name.partition("`")  # a generic type is spelled "List`1"
        if name in words or name.removesuffix("Attribute") in words:
            return True
    return False


def _words_in(identity: Identity, past: Past) -> set[str]:
    """Each word of the names that its file uses."""
    assert identity.file is not None
    words = set()
    for written in past.project.scanner.parsed(identity.file).imports:
        words.update(written.name.split("."))
    return words


def _sources_in(identity: Identity) -> list[str]:
    """The C# files that its file imports."""
    if identity.file is None:
        return []
    return [path for path in identity.parts & identity.paths() if path.endswith(_SUFFIX)]


def _types_in(path: str, past: Past) -> _Types:
    """A file that is gone has those that it last had."""
    try:
        from archline.checker.languages.csharp.declarations import PARTIAL_TYPE
    except ImportError:  # without the grammar, no C# is read
        return _NO_TYPES

    declarations = past.project.scanner.parsed(path).declarations
    if not past.project.tree.has(path):
        step = next(past.removals_of(path), None)
        if step is None:
            return _NO_TYPES
        try:
            declarations = support_for("csharp").read(step.went.read(path), _SUFFIX).declarations
        except (OSError, InvalidInput):
            return _NO_TYPES
    return _Types(
        partial={each.name for each in declarations if each.kind == PARTIAL_TYPE},
        outermost={each.name for each in declarations if each.kind == TYPE},
    )
