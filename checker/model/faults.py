"""What a reader finds wrong with a diagram's text. The rules in `rules/form` make findings of it.

Each fault's `diagram` is the name of the diagram that it lies in, or else of the file.
"""

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.model.place import Place


class Fault:
    def __init__(self, diagram: str, place: Place) -> None:
        self.diagram = diagram
        self.place = place


class NotCanonical(Fault):
    """A graph file that `archline fmt` would change. `cause` is the first difference."""

    def __init__(self, diagram: str, place: Place, cause: str) -> None:
        super().__init__(diagram, place)
        self.cause = cause


class Unreadable(Fault):
    """Text that cannot be read as a diagram. The place is the error's own, unless one is given."""

    def __init__(
        self, diagram: str, error: InvalidInput | OSError, place: Place | None = None
    ) -> None:
        if isinstance(error, OSError):
            error = InvalidInput(f"the file cannot be read: {error.strerror}")
        super().__init__(diagram, place or Place(diagram, error.line or 1, error.column))
        self.cause = error.cause
        self.is_past_limit = isinstance(error, LimitExceeded)


class IgnoredLine(Fault):
    """A statement that might hold a node or an edge, and was not understood."""

    def __init__(self, diagram: str, place: Place, text: str) -> None:
        super().__init__(diagram, place)
        self.text = text


class IgnoredLinks(Fault):
    """A graph document has edges under "links", which is not read beside "edges"."""


class NoStructure(Fault):
    """A diagram that was put up for checking, and is of a `family` such as "a sequence diagram"."""

    def __init__(self, diagram: str, place: Place, notation: str, family: str) -> None:
        super().__init__(diagram, place)
        self.notation = notation
        self.family = family
