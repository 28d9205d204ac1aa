"""The ASGI app: who may ask, and how much they may send. The work is done in threads."""

import re
from collections.abc import Iterable
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from archline.canonical.base.errors import MAX_FILE_BYTES, ArchlineError
from archline.server.answers import Answer, Refused, answer, failure
from archline.server.graphs import Graphs
from archline.server.preconditions import Preconditions, read_tags

MAX_BODY_BYTES = MAX_FILE_BYTES + 1024  # a graph at the limit, and the fields around it
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
_PORT_AT_END = re.compile(r":[0-9]{1,5}\Z")
_MEBIBYTE = 1024 * 1024


def application(graphs: Graphs, hosts: Iterable[str]) -> Starlette:
    async def index(request: Request) -> Response:
        graphs_path = request.scope.get("root_path", "") + "/graphs"
        usage = f"GET {graphs_path} lists the graphs; GET or PUT {graphs_path}/PATH for one"
        return _response(answer(HTTPStatus.OK, {"graphs": graphs_path, "help": usage}))

    async def listing(request: Request) -> Response:
        return _response(await run_in_threadpool(graphs.listing))

    async def graph(request: Request) -> Response:
        path = request.path_params["path"]
        preconditions = Preconditions(
            if_match=read_tags(request.headers.getlist("if-match")),
            if_none_match=read_tags(request.headers.getlist("if-none-match")),
        )
        if request.method == "PUT":
            body = await _body(request)
            return _response(await run_in_threadpool(graphs.put, path, body, preconditions))
        return _response(await run_in_threadpool(graphs.get, path, preconditions))

    return Starlette(
        routes=[
            Route("/", index),
            Route("/graphs", listing),
            Route("/graphs/{path:path}", graph, methods=["GET", "PUT"]),
        ],
        middleware=[Middleware(_OwnPagesOnly, hosts=hosts)],
        exception_handlers={
            HTTPException: _error_response,
            ArchlineError: _error_response,
            OSError: _error_response,
            Exception: _error_response,  # this one also leaves the error for the server to log
        },
    )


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
                refusal = _response(answer(HTTPStatus.FORBIDDEN, {"error": objection}))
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


async def _body(request: Request) -> list[bytes]:
    """The body in chunks. Joining a large one is left to a thread."""
    too_large = Refused(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
        f"the body is larger than the limit of {MAX_FILE_BYTES // _MEBIBYTE} MiB",
    )
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > MAX_BODY_BYTES:
        raise too_large
    chunks: list[bytes] = []
    size = 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            if size > MAX_BODY_BYTES:
                chunks.clear()  # the traceback would keep them until the next collection
                raise too_large
            chunks.append(chunk)
    except ClientDisconnect:
        raise Refused(HTTPStatus.BAD_REQUEST, "the body was cut short") from None
    return chunks


async def _error_response(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return _response(failure(error))
    response = _response(answer(error.status_code, {"error": error.detail}))
    response.headers.update(error.headers or {})
    return response


def _response(reply: Answer) -> Response:
    headers = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
    if reply.etag:
        headers["ETag"] = f'"{reply.etag}"'
    media_type = "application/json" if reply.body else None
    return Response(reply.body, int(reply.status), headers, media_type)
