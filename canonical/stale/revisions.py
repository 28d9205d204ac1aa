"""The states that a graph file has been in, read no further than a question needs."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput
from archline.canonical.format.reader import parse_graph
from archline.canonical.graph.document import Document, require_graph


class Origin(NamedTuple):
    """How a revision came about. A save went around the store, and is not committed."""

    kind: Literal["commit", "merge", "write", "save"]
    name: str = ""  # a commit's id, or the rev that the store wrote
    author: str = ""  # an email address
    subject: str = ""
    co_authors: tuple[str, ...] = ()  # the addresses in a commit's `Co-authored-by` trailers
    sets_writes_aside: bool = False  # a save lacks writes because they were restored or unstaged
    is_in_doubt: bool = False  # whether it does: an old copy, saved twice, can look the same


SAVE = Origin("save")
SAVE_WITHOUT_WRITES = Origin("save", sets_writes_aside=True)
SAVE_IN_DOUBT = SAVE_WITHOUT_WRITES._replace(is_in_doubt=True)
# By whether git has restored the file since the store's last write.
SAVES_AFTER_WRITES = {"no": SAVE, "perhaps": SAVE_IN_DOUBT, "yes": SAVE_WITHOUT_WRITES}


class Revision:
    """One state of the file. `read` gives its bytes, which may take a call to git.

    A commit's `steps` gives the commit before it, and then the writes and saves that led to it.
    """

    def __init__(
        self,
        origin: Origin,
        read: Callable[[], bytes],
        steps: Callable[[], Sequence["Revision"]] = tuple,
    ) -> None:
        self.origin = origin
        self.read = read
        self.steps = steps

    @cached_property
    def document(self) -> Document | None:
        """The graph, or None if the file was broken then, or git no longer has it."""
        try:
            return require_graph(parse_graph(self.read()))
        except (InvalidInput, OSError):
            return None
