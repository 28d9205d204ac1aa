"""One diagram as the page follows it: a picture at once, and its findings when they are ready."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from archline.app.editor.checks import Checks
from archline.app.editor.drawing import Drawer
from archline.app.editor.routes import Routes
from archline.app.editor.sessions import Sessions
from archline.app.editor.source import Opened, Source, Unopened
from archline.app.editor.watching import stamp_of
from archline.app.pictures.composing import Assessment, Earlier, Picture, View, earlier_diagram
from archline.app.session import Session
from archline.app.store import listed_paths
from archline.canonical.base.errors import ArchlineError
from archline.canonical.graph.document import Document
from archline.checker.model.diagram import Diagram, diagram_in_memory
from archline.checker.pictures.layout.layers import layers_of

# Up to these, a check takes less time than a second picture, and findings need never lag behind.
_MOST_RECORDS_CHECKED_IN_LINE = 400
_MOST_FILES_CHECKED_IN_LINE = 400


class PageView(NamedTuple):
    view: View
    since: str | None = None  # the ref to compare with


class LivePicture(NamedTuple):
    picture: Picture
    page_view: PageView
    rev: str | None  # of a graph document
    stamp: str
    is_checked: bool  # false while the findings are those of an earlier version
    check_failure: str | None  # with one, having no findings means nothing
    notices: Sequence[str]


class BadRef(ArchlineError):
    """There is nothing to compare with at the ref that the page has given."""


class LiveDiagram:
    """Any thread may call these."""

    def __init__(self, source: Source, sessions: Sessions) -> None:
        self._source = source
        self._sessions = sessions
        self._checks = Checks(sessions, source)
        self._drawer = Drawer()
        self._routes = Routes()
        self._last: LivePicture | None = None

    def stamp(self) -> str:
        """A value that changes whenever the picture may."""
        return stamp_of(self._source.version(), self._checks.latest.version, self._routes.version)

    def diagram(self) -> Diagram:
        return self._open(self._sessions.plain()).diagram

    def picture(self, page_view: PageView) -> LivePicture:
        """Raises `Unopened` or `BadRef`."""
        live = self._unrouted_picture(page_view)
        self._routes.give_to(live.picture)
        self._last = live
        return live

    def _unrouted_picture(self, page_view: PageView) -> LivePicture:
        routes_version = self._routes.version
        session = self._sessions.plain()
        diagram, rev, version = self._open(session)
        earlier = _earlier(session, diagram, page_view.since)
        check = self._checks.latest
        if check.version != version and _is_small(session, diagram):
            check = self._checks.run()
        assessment = check.assessment
        if not check.version:  # the first layout is the one that stays, so it needs the layers
            assessment = Assessment(layers=self._layers(diagram))
        picture, notices = self._drawer.draw(diagram, assessment, page_view.view, earlier)
        is_checked = check.version == version
        failure = None
        if is_checked and check.failure:
            failure = check.failure
        stamp = stamp_of(version, check.version, routes_version)
        return LivePicture(picture, page_view, rev, stamp, is_checked, failure, notices)

    def check_soon(self) -> None:
        """Call it once a picture is on its way, which a check would hold up."""
        if self._checks.latest.version != self._source.version():
            self._checks.in_background.start()
        self._routes.finish_soon()

    def picture_on_show(self, page_view: PageView) -> LivePicture:
        """The last picture, if nothing has changed since. Otherwise a new one."""
        last = self._last
        if last is not None and last.page_view == page_view and last.stamp == self.stamp():
            return last
        return self.picture(page_view)

    def checked_picture(self, page_view: PageView) -> LivePicture:
        """One to keep, for which it is worth waiting for the findings and for every route."""
        self._checks.run()
        return self._unrouted_picture(page_view)

    def tidy(self, document: Document, *, afresh: bool) -> None:
        """Gives the nodes of some version of this diagram their positions."""
        diagram = diagram_in_memory(self._source.path, document)
        self._drawer.tidy(document, self._layers(diagram), afresh=afresh)

    def _layers(self, diagram: Diagram) -> Sequence[Collection[str]]:
        with self._sessions.for_looking().working_project() as project:
            return layers_of(diagram, project)

    def _open(self, session: Session) -> Opened:
        try:
            return self._source.open(session)
        except Unopened as unopened:
            unopened.stamp = stamp_of(
                unopened.version, self._checks.latest.version, self._routes.version
            )
            raise


def _is_small(session: Session, diagram: Diagram) -> bool:
    if len(diagram.graph.ids) + len(diagram.graph.edges) > _MOST_RECORDS_CHECKED_IN_LINE:
        return False
    return not diagram.reconciles or len(listed_paths(session)) <= _MOST_FILES_CHECKED_IN_LINE


def _earlier(session: Session, diagram: Diagram, ref: str | None) -> Earlier | None:
    if ref is None:
        return None
    if ref.startswith("-") or not ref.isprintable():  # git must never take it for an option
        raise BadRef(f"{ref!r} cannot be the name of a commit")
    try:
        return earlier_diagram(session, diagram, ref)
    except (ArchlineError, OSError) as error:
        raise BadRef(str(error)) from None
