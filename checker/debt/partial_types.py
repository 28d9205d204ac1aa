"""The files of one C# partial type count as one part, so a record of any covers them all.

The part is spelled as files, not as the type's name, so that it follows a move to a new namespace.
"""

from collections.abc import Sequence
from functools import cache

from archline.canonical.base.errors import InvalidInput
from archline.checker.debt.identity import Identity, Key
from archline.checker.languages.scanner import support_for
from archline.checker.project.past import Past

_SUFFIX = ".cs"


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
    def types_in(path: str) -> set[str]:
        return _partial_types_in(path, past)

    widened = []
    for identity in known:
        others = imported.get(identity.key, set()) - identity.parts
        others = set(filter(types_in, others))
        if others:
            types = set[str]().union(*map(types_in, _sources_in(identity)))
            others = {path for path in others if types & types_in(path)}
        widened.append(identity.with_parts(identity.parts | others))
    return widened


def _sources_in(identity: Identity) -> list[str]:
    """The C# files that its file imports."""
    if identity.file is None:
        return []
    return [path for path in identity.parts & identity.paths() if path.endswith(_SUFFIX)]


def _partial_types_in(path: str, past: Past) -> set[str]:
    """Their full names. A file that is gone has those that it last had."""
    try:
        from archline.checker.languages.csharp.declarations import PARTIAL_TYPE
    except ImportError:  # without the grammar, no C# is read
        return set()

    declarations = past.project.scanner.parsed(path).declarations
    if not past.project.tree.has(path):
        step = next(past.removals_of(path), None)
        if step is None:
            return set()
        try:
            declarations = support_for("csharp").read(step.went.read(path), _SUFFIX).declarations
        except (OSError, InvalidInput):
            return set()
    return {each.name for each in declarations if each.kind == PARTIAL_TYPE}
