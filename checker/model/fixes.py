"""What to do about a finding."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.base.wording import shell_word
from archline.checker.model.place import Ends

if TYPE_CHECKING:
    from archline.checker.model.diagram import Diagram


class Edit:
    """A fix that archline can make by itself."""


class Reformat(Edit):
    """Rewrite a graph file in canonical form, as `--fix` does."""

    def __init__(self, path: str) -> None:
        self.path = path


class DrawEdge(Edit):
    """Add an edge to the finding's diagram, as `sync` does."""

    def __init__(self, ends: Ends) -> None:
        self.ends = ends


class Redraw(Edit):
    """Write the diagram's committed picture at `path`, as `--fix` does."""

    def __init__(self, diagram: "Diagram", path: str) -> None:
        self.diagram = diagram
        self.path = path


class Command(NamedTuple):
    """A command to paste, and the path from the repository root that it ends in, if any."""

    words: str
    path: str | None = None

    def __str__(self) -> str:
        if self.path is None:
            return self.words
        return f"{self.words} {shell_word(self.path)}"


class Fix:
    """Advice for the user, with the commands to run and the edit that would follow it.

    If there are `commands`, `advice` has a `{}` for each, and no text of the user's.
    """

    def __init__(self, advice: str, *commands: Command, edit: Edit | None = None) -> None:
        self.advice = advice
        self.commands = commands
        self.edit = edit

    def __str__(self) -> str:
        if not self.commands:
            return self.advice
        return self.advice.format(*[f"`{command}`" for command in self.commands])

    def with_names(self, name_of: Callable[[str], str]) -> "Fix":
        """The same fix for a user in another folder. `name_of` gives what they type for a path."""
        commands = []
        for words, path in self.commands:
            if path is not None:
                path = name_of(path)
            commands.append(Command(words, path))
        return Fix(self.advice, *commands, edit=self.edit)
