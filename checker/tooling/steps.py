"""What CI, a hook or a task runner leads to. A step that cannot fail is never made."""

from collections.abc import Iterator
from typing import NamedTuple


class Script(NamedTuple):
    """Shell commands that stand in a file."""

    file: str
    text: str
    folder: str = ""  # where they run
    task: str = ""  # the target, script or session that they belong to


class Unseen(NamedTuple):
    """Something that is run, and that archline cannot see into."""

    file: str
    name: str
    text: str = ""  # whatever else there is to read of it
    # Whether it may run anything, as a remote workflow may. Otherwise its words must give a hint.
    may_run_anything: bool = False


Steps = Iterator[Script | Unseen]
