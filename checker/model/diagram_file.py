"""What reading one file of diagrams gave, and finding a diagram by its name.

A diagram's name is its file's path, followed by `#2` and the like if the file holds several.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set
from typing import TYPE_CHECKING

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import plural

if TYPE_CHECKING:
    from archline.checker.model.diagram import Diagram
    from archline.checker.model.faults import Fault
    from archline.checker.model.place import Place

_MOST_DIGITS = 9  # of a diagram's number; `int` refuses thousands of them


class NoSuchDiagram(ArchlineError):
    """A name leads to no diagram. The message says why, in words that follow the name."""


class Skipped:
    """A diagram that is not judged, why, and how to have it judged.

    It can still be another diagram's parent.
    """

    def __init__(
        self,
        name: str,
        notation: str,
        place: Place,
        reason: str,
        advice: str,
        diagram: Diagram | None = None,
    ) -> None:
        self.name = name
        self.notation = notation
        self.place = place
        self.reason = reason
        self.advice = advice
        self.diagram = diagram


class DiagramFile:
    """`is_unreadable` says that the file, or one diagram in it, could not be read.

    `bystanders` are the names of its diagrams that take no part in the project: a page's blocks
    with no `archline:` comment, and whatever is in an unread notation. They are no one's parent.
    `shown_files` are the diagram files that a page shows.
    """

    def __init__(
        self,
        path: str,
        notation: str,
        *,
        diagrams: Sequence[Diagram] = (),
        faults: Sequence[Fault] = (),
        is_unreadable: bool = False,
        skipped: Sequence[Skipped] = (),
        includes: Sequence[str] = (),
        bystanders: Set[str] = frozenset(),
    ) -> None:
        self.path = path
        self.notation = notation
        self.diagrams = diagrams
        self.faults = faults
        self.is_unreadable = is_unreadable
        self.skipped = skipped
        self.includes = includes
        self.bystanders = bystanders
        self.shown_files: Sequence[str] = ()

    @property
    def is_empty(self) -> bool:
        """Whether there is no diagram in it at all, as in most pages."""
        return not (self.diagrams or self.skipped or self.is_unreadable)

    @property
    def is_only_listed(self) -> bool:
        """Whether it holds nothing but bystanders that are skipped, if anything at all."""
        if self.diagrams or self.is_unreadable:
            return False
        return all(skipped.name in self.bystanders for skipped in self.skipped)


def split_name(name: str) -> tuple[str, str]:
    """`a.puml#2` as the path and `#2`. A name with no number gives "" for it."""
    path, mark, number = name.rpartition("#")
    if mark and number.isdecimal():
        return path, mark + number
    return name, ""


def path_in_name(name: str) -> str:
    """`a.puml` for `a.puml#2`."""
    path, _ = split_name(name)
    return path


def pick_diagram(name: str, file_at: Callable[[str], DiagramFile | None]) -> Diagram:
    """The diagram of that name. Raises `NoSuchDiagram`."""
    number = ""
    file = file_at(name)  # a file's own name may end in `#2`
    if file is None:
        path, number = split_name(name)
        file = file_at(path)
    if file is None:
        raise NoSuchDiagram("is not there")
    if file.is_empty:
        raise NoSuchDiagram("has no diagram with an `archline:` comment")
    if name in file.bystanders or (not number and f"{name}#1" in file.bystanders):
        raise NoSuchDiagram("is no PlantUML or Mermaid diagram with an `archline:` comment")

    candidates = list(file.diagrams)
    for skipped in file.skipped:
        if skipped.diagram:
            candidates.append(skipped.diagram)
    candidates = [diagram for diagram in candidates if diagram.name not in file.bystanders]
    if not number and any(diagram.name == name for diagram in candidates):
        number = "#1"  # a page's only fence that opts in, whatever other blocks do
    if number:
        _require_number(file, number)
        names = {name}
        if number == "#1":
            names.add(file.path)  # a file's only diagram has no number in its name
        candidates = [diagram for diagram in candidates if diagram.name in names]

    if not candidates:
        raise NoSuchDiagram("holds no structure diagram that can be read")
    if len(candidates) > 1:
        first = candidates[0].name
        raise NoSuchDiagram(f"holds {len(candidates)} diagrams; name one, as in {first}")
    return candidates[0]


def _require_number(file: DiagramFile, number: str) -> None:
    total = len(file.diagrams) + len(file.skipped)
    wanted = int(number.removeprefix("#")[:_MOST_DIGITS])
    if not file.is_unreadable and not 1 <= wanted <= total:
        raise NoSuchDiagram(f"is not there: the file has {plural(total, 'diagram')}")
