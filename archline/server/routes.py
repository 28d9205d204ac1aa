"""The ASGI app: who may ask, and how much they may send. The work is done in threads."""

import re
from collections.abc import Iterable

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
from archline.server.graphs import Answer, Graphs, Refused, answer, failure

MAX_BODY_BYTES = MAX_FILE_BYTES + 1024  # a graph at the limit, and the fields around it
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")


def application(graphs: Graphs, hosts: Iterable[str]) -> Starlette:
    async def index(request: Request) -> Response:
        graphs_path = request.scope.get("root_path", "") + "/graphs"
        usage = f"GET {graphs_path} lists the graphs; GET or PUT {graphs_path}/PATH for one"
        return _response(answer(200, {"graphs": graphs_path, "help": usage}))

    async def listing(request: Request) -> Response:
        return _response(await run_in_threadpool(graphs.listing))

    async def graph(request: Request) -> Response:
        path = request.path_params["path"]
        if request.method == "PUT":
            return _response(await run_in_threadpool(graphs.put, path, await _body(request)))
        tags = ",".join(request.headers.getlist("if-none-match")).split(",")
        known = {tag.strip().removeprefix("W/").strip('"') for tag in tags}
        return _response(await run_in_threadpool(graphs.get, path, known))

    return Starlette(
        routes=[
            Route("/", index),
            Route("/graphs", listing),
            Route("/graphs/{path:path}", graph, methods=["GET", "PUT"]),
        ],
        middleware=[Middleware(_OwnPagesOnly, hosts=hosts)],
        # The last one answers, and then leaves the error for the server to log.
        exception_handlers=dict.fromkeys(
            (HTTPException, ArchlineError, OSError, Exception), _error_response
        ),
    )


class _OwnPagesOnly:
    """Any web page can send a request to loopback, or point its own host name there."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._names = {name.lower() for name in (*_LOOPBACK_NAMES, *hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = self._objection(Headers(scope=scope)) if scope["type"] == "http" else None
        app = _response(answer(403, {"error": objection})) if objection else self._app
        await app(scope, receive, send)

    def _objection(self, headers: Headers) -> str | None:
        host = ",".join(headers.getlist("host")).lower()
        if re.sub(r":[0-9]{1,5}\Z", "", host) not in self._names:
            return f"the Host {host!r} is not a name of this server"
        for origin in headers.getlist("origin"):
            if origin.lower() not in (f"http://{host}", f"https://{host}"):
                return f"the Origin {origin!r} is not this server's own"
        return None


async def _body(request: Request) -> list[bytes]:
    too_large = Refused(413, f"the body is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > MAX_BODY_BYTES:
        raise too_large
    chunks, size = list[bytes](), 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            if size > MAX_BODY_BYTES:
                chunks.clear()  # the traceback would keep them until the next collection
                raise too_large
            chunks.append(chunk)
    except ClientDisconnect:
        raise Refused(400, "the body was cut short") from None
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
    return Response(reply.body, reply.status, headers, "application/json" if reply.body else None)
