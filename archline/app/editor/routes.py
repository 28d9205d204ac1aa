"""The arrows of one diagram's pictures. Routing is most of a large picture's time."""

import threading
from collections.abc import Hashable

from archline.app.editor.background import Background
from archline.app.pictures.composing import Picture
from archline.checker.pictures.routing.reuse import Routing

_MOST_VIEWS = 8


class Routes:
    """Each picture keeps the routes of the last where it can. Any thread may call these.

    If very many are new it gets sketches, and a later picture the routes that were found meanwhile.
    Routes are kept for each view, or two pages with different ones would keep undoing that work.
    """

    def __init__(self) -> None:
        self.version = 0  # grows when sketches can be replaced
        self._lock = threading.Lock()
        self._known: dict[Hashable, Routing] = {}  # the latest comes last
        self._sketched: dict[Hashable, Picture] = {}
        self._in_background = Background(self._finish)

    def give_to(self, picture: Picture) -> None:
        routing = picture.route(self._nearest_to(picture), may_sketch=True)
        picture.routes = routing.routes
        if routing.sketches:
            with self._lock:
                self._sketched[_view_of(picture)] = picture
        else:
            self._keep(picture, routing)

    def finish_soon(self) -> None:
        if self._sketched:
            self._in_background.start()

    def _finish(self) -> None:
        with self._lock:
            pictures = list(self._sketched.values())
            self._sketched.clear()
        for picture in pictures:
            self._keep(picture, picture.route(self._nearest_to(picture)))
            self.version += 1

    def _nearest_to(self, picture: Picture) -> Routing | None:
        with self._lock:
            latest = next(reversed(self._known.values()), None)
            return self._known.get(_view_of(picture), latest)

    def _keep(self, picture: Picture, routing: Routing) -> None:
        with self._lock:
            self._known.pop(_view_of(picture), None)
            self._known[_view_of(picture)] = routing
            if len(self._known) > _MOST_VIEWS:
                del self._known[next(iter(self._known))]


def _view_of(picture: Picture) -> Hashable:
    return frozenset(picture.view.closed), picture.view.edges, picture.since
