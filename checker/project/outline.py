"""A diagram file's outline: what its verdict depends on, besides its own text.

Outlines are cached, so that a commit need not read the diagrams that it leaves alone.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.tree import Tree

if TYPE_CHECKING:
    from archline.checker.model.diagram_file import DiagramFile


class Outline(NamedTuple):
    matrices: Sequence[str | None]  # the `matrix` setting of each diagram that is judged
    parent_files: Sequence[str]
    includes: Sequence[str]
    refs: Sequence[str]  # as patterns from the repository root
    units: Sequence[str]  # patterns of the paths that its kinds' units and its other refs need
    indexes: Sequence[str]  # the files that list units
    reconciled_roots: Sequence[str]  # the root of each diagram that is held to the code
    standalone: bool  # more than a fragment: it has settings of its own, or several diagrams
    is_unreadable: bool = False
    may_hide_rules: bool = False  # it is unreadable, and what is left of it may ask to reconcile
    picture: str | None = None  # the path of its committed picture

    @property
    def is_empty(self) -> bool:
        """Whether the file has no diagram to judge and includes nothing, like most pages."""
        return not self.matrices and not self.includes


EMPTY_OUTLINE = Outline((), (), (), (), (), (), (), standalone=False)


def outline_of(file: "DiagramFile", tree: Tree) -> Outline:
    # A commit that finds every outline in the cache needs none of these.
    from archline.checker.model.diagram_file import path_in_name
    from archline.checker.model.refs import entry_refs_of, refs_of
    from archline.checker.project.units import kinds_with_units

    matrices = [diagram.path_setting("matrix") for diagram in file.diagrams]
    if file.is_unreadable:
        matrices.append(None)
    parents: set[str] = set()
    refs: set[str] = set()
    units: list[str] = []
    indexes: list[str] = []
    picture = None
    for diagram in file.diagrams:
        parent = diagram.path_setting("parent")
        if parent:
            parents.add(path_in_name(parent))
        picture = diagram.path_setting("picture")
        for ref in refs_of(diagram):
            refs.update(reading.pattern for reading in ref.readings)
        for other in entry_refs_of(diagram):  # apart from `refs`, since these own no code
            units += [reading.pattern for reading in other.readings]
        for kind in kinds_with_units(diagram):
            units += kind.watched()
            if not kind.is_by_path:
                indexes += kind.watched()
    has_settings = any(diagram.settings for diagram in file.diagrams)
    return Outline(
        matrices=matrices,
        parent_files=sorted(parents),
        includes=file.includes,
        refs=sorted(refs),
        units=units,
        indexes=indexes,
        reconciled_roots=[diagram.root for diagram in file.diagrams if diagram.reconciles],
        standalone=has_settings or len(file.diagrams) > 1,
        is_unreadable=file.is_unreadable,
        may_hide_rules=file.is_unreadable and _may_reconcile(file, tree),
        picture=picture,
    )


def _may_reconcile(file: "DiagramFile", tree: Tree) -> bool:
    """Whether what is left of the file has the setting's name, or nothing is left to ask."""
    try:
        text = decode(tree.read(file.path), "replace")
    except (OSError, InvalidInput):
        return file.notation == "graph"
    return "reconcile" in text or not text.strip("\0 \t\r\n")
