"""What to do about a finding."""

from archline.checker.model.place import Ends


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


class Fix:
    """Advice for the user, with the commands to run and the edit that would follow it.

    If there are `commands`, `advice` has a `{}` for each, and no text of the user's. They are
    written to be run from the repository root.
    """

    def __init__(self, advice: str, *commands: str, edit: Edit | None = None) -> None:
        self.advice = advice
        self.commands = commands
        self.edit = edit

    def __str__(self) -> str:
        if not self.commands:
            return self.advice
        return self.advice.format(*[f"`{command}`" for command in self.commands])

    def after(self, first_command: str) -> "Fix":
        """The same fix, with `first_command` run before each of its own."""
        commands = [f"{first_command} && {command}" for command in self.commands]
        return Fix(self.advice, *commands, edit=self.edit)
