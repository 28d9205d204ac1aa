"""What a diagram file's verdict depends on, besides its own text."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.model.diagram_file import DiagramFile
from archline.checker.model.refs import refs_of
from archline.checker.project.units import kinds_with_units


class Outline(NamedTuple):
    matrices: Sequence[str | None]  # the `matrix` setting of each diagram that is judged
    parents: Sequence[str]
    includes: Sequence[str]
    refs: Sequence[str]  # as patterns from the repository root
    units: Sequence[str]  # patterns of the paths that decide its kinds' units
    indexes: Sequence[str]
    reconciled_roots: Sequence[str]  # the root of each diagram that is held to the code
    standalone: bool  # more than a fragment: it has settings of its own, or several diagrams


def outline_of(source: DiagramFile) -> Outline:
    diagrams = source.diagrams
    kinds = [kind for diagram in diagrams for kind in kinds_with_units(diagram)]
    refs = {pattern for d in diagrams for ref in refs_of(d) for pattern, _ in ref.readings}
    return Outline(
        [d.path_setting("matrix") for d in diagrams] + [None] * source.is_unreadable,
        sorted({parent for d in diagrams if (parent := d.path_setting("parent"))}),
        source.includes,
        sorted(refs),
        [pattern for kind in kinds for pattern in kind.watched()],
        [index for kind in kinds if not kind.by_path for index in kind.watched()],
        [diagram.path_setting("root") or "" for diagram in diagrams if diagram.reconciles],
        len(diagrams) > 1 or any(diagram.document.get("archline") for diagram in diagrams),
    )
