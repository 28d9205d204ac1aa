"""The latest check of one diagram, and running the next."""

from typing import NamedTuple

from archline.app.editor.background import Background
from archline.app.editor.sessions import Sessions
from archline.app.editor.source import Source
from archline.app.pictures.composing import Assessment, assess, open_diagram
from archline.canonical.base.errors import ArchlineError


class Check(NamedTuple):
    version: str  # of the files that it has judged; "" before the first check
    assessment: Assessment
    failure: str = ""  # why it could not run


class Checks:
    """Any thread may call these."""

    def __init__(self, sessions: Sessions, source: Source) -> None:
        self._sessions = sessions
        self._source = source
        self.in_background = Background(self.run)
        self.latest = Check("", Assessment())

    def run(self) -> Check:
        """Checks the files as they are now, unless that is done."""
        version = self._source.version()
        if self.latest.version != version:
            self.latest = self._check(version)
        return self.latest

    def _check(self, version: str) -> Check:
        try:
            session = self._sessions.for_checking()
            own_name = open_diagram(session, self._source.name).name  # `a.puml` for `a.puml#1`
            return Check(version, assess(session, own_name))
        except (ArchlineError, OSError) as error:
            failure = str(error)
        except Exception as error:  # a thread has no one to raise it to
            failure = f"internal error: {error!r}"
        return Check(version, Assessment(), failure)
