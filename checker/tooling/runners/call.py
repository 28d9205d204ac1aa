"""One command that starts a task runner."""

from typing import NamedTuple

from archline.checker.tooling.files import Files
from archline.checker.tooling.shell import Words
from archline.checker.tooling.steps import Script, Unseen


class Call(NamedTuple):
    files: Files
    entry: Script  # the step of CI, or the hook, that leads here
    caller: Script
    folder: str
    program: str
    arguments: Words

    def unseen(self, text: str = "") -> Unseen:
        """The call itself, for when its task cannot be told or found. `text` has the choices."""
        command = " ".join([self.program, *self.arguments])
        is_computed = "$" in command and not text
        return Unseen(self.caller.file, command, text, may_run_anything=is_computed)
