"""The ASGI app: who may ask, and the routes of the store. The work is done in threads."""

import re
from collections.abc import Iterable
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from archline.canonical.base.errors import ArchlineError
from archline.server.answers import answer, failure
from archline.server.editor import EditorAnswers
from archline.server.editor_routes import editor_routes, page_response
from archline.server.graphs import Graphs
from archline.server.messages import body_of, response_of
from archline.server.preconditions import Preconditions, read_tags

_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
_UNWANTED = re.compile(r"q=0(\.0*)?")
_PORT_AT_END = re.compile(r":[0-9]{1,5}\Z")


def application(graphs: Graphs, editor: EditorAnswers, hosts: Iterable[str]) -> Starlette:
    async def index(request: Request) -> Response:
        if _asks_for_html(request):
            response = await run_in_threadpool(page_response, "index.html")
        else:
            graphs_path = request.scope.get("root_path", "") + "/graphs"
            usage = f"GET {graphs_path} lists the graphs; GET or PUT {graphs_path}/PATH for one"
            response = response_of(answer(HTTPStatus.OK, {"graphs": graphs_path, "help": usage}))
        response.headers["Vary"] = "Accept"
        return response

    async def listing(request: Request) -> Response:
        return response_of(await run_in_threadpool(graphs.listing))

    async def graph(request: Request) -> Response:
        path = request.path_params["path"]
        preconditions = Preconditions(
            if_match=read_tags(request.headers.getlist("if-match")),
            if_none_match=read_tags(request.headers.getlist("if-none-match")),
        )
        if request.method == "PUT":
            body = await body_of(request)
            return response_of(await run_in_threadpool(graphs.put, path, body, preconditions))
        return response_of(await run_in_threadpool(graphs.get, path, preconditions))

    return Starlette(
        routes=[
            Route("/", index),
            Route("/graphs", listing),
            Route("/graphs/{path:path}", graph, methods=["GET", "PUT"]),
            *editor_routes(editor),
        ],
        middleware=[Middleware(_OwnPagesOnly, hosts=hosts)],
        exception_handlers={
            HTTPException: _error_response,
            ArchlineError: _error_response,
            OSError: _error_response,
            Exception: _error_response,  # this one also leaves the error for the server to log
        },
    )


def _asks_for_html(request: Request) -> bool:
    """Whether it names HTML, as a browser does. `*/*` is what a program sends."""
    for wanted in ",".join(request.headers.getlist("accept")).lower().split(","):
        media_type, *parameters = wanted.replace(" ", "").split(";")
        if media_type == "text/html" and not any(map(_UNWANTED.fullmatch, parameters)):
            return True
    return False


class _OwnPagesOnly:
    """Middleware that refuses a foreign Host or Origin.

    Any web page can send a request to loopback, or point its own host name there.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._names = {name.lower() for name in (*_LOOPBACK_NAMES, *hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            objection = self._objection(Headers(scope=scope))
            if objection is not None:
                refusal = response_of(answer(HTTPStatus.FORBIDDEN, {"error": objection}))
                await refusal(scope, receive, send)
                return
        await self._app(scope, receive, send)

    def _objection(self, headers: Headers) -> str | None:
        host = ",".join(headers.getlist("host")).lower()
        if _PORT_AT_END.sub("", host) not in self._names:
            return f"the Host {host!r} is not a name of this server"
        for origin in headers.getlist("origin"):
            if origin.lower() not in (f"http://{host}", f"https://{host}"):
                return f"the Origin {origin!r} is not this server's own"
        return None


async def _error_response(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return response_of(failure(error))
    response = response_of(answer(error.status_code, {"error": error.detail}))
    response.headers.update(error.headers or {})
    return response
