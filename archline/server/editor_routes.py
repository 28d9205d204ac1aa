"""The routes of the editor page: its files, and what its scripts ask."""

import posixpath
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from archline.app.pictures.composing import page_css
from archline.page.files import page_file
from archline.page.joining import joined_script
from archline.server.answers import Answer, Refused
from archline.server.editor import Chunks, EditorAnswers
from archline.server.editor_failures import answered
from archline.server.messages import body_of, response_of

_Endpoint = Callable[[Request], Awaitable[Response]]

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Python's own table reads the system's, which on Windows may call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def editor_routes(editor: EditorAnswers) -> list[Route]:
    async def file(request: Request) -> Response:
        return await run_in_threadpool(page_response, request.path_params["name"])

    async def diagrams(request: Request) -> Response:
        if request.method == "POST":
            return await _in_a_thread(partial(editor.start, await body_of(request)))
        return await _in_a_thread(editor.diagrams)

    async def stamp(request: Request) -> Response:
        return await _in_a_thread(partial(editor.stamp, request.query_params.get("name", "")))

    async def paths(request: Request) -> Response:
        name = request.query_params.get("name", "")
        prefix = request.query_params.get("prefix", "")
        return await _in_a_thread(partial(editor.paths, name, prefix))

    def route(name: str, endpoint: _Endpoint, *methods: str) -> Route:
        async def for_this_repository(request: Request) -> Response:
            meant = request.headers.get("archline-repository", editor.repository_id)
            if meant != editor.repository_id:
                raise Refused(HTTPStatus.MISDIRECTED_REQUEST, "this server has another repository")
            return await endpoint(request)

        return Route(f"/editor/{name}", for_this_repository, methods=list(methods))

    return [
        Route("/page/{name:path}", file),
        route("diagrams", diagrams, "GET", "POST"),
        route("stamp", stamp, "GET"),
        route("paths", paths, "GET"),
        route("picture", _with_a_body(editor.picture), "POST"),
        route("arrows", _with_a_body(editor.arrows), "POST"),
        route("verdicts", _with_a_body(editor.verdicts), "POST"),
        route("export", _with_a_body(editor.export), "POST"),
        route("redraw", _with_a_body(editor.redraw), "POST"),
        route("edits", _with_a_body(editor.edits), "POST"),
    ]


def page_response(name: str) -> Response:
    """One of the page's own files."""
    _, suffix = posixpath.splitext(name)
    data = None
    if name == "picture.css":
        data = page_css().encode()
    elif name == "editor.js":
        # Its eighty modules, one request each, would cost the row "open the page" half a second.
        data = joined_script(name).encode()
    elif suffix in _MEDIA_TYPES:
        data = page_file(name)
    if data is None:
        raise Refused(HTTPStatus.NOT_FOUND, "the page has no such file")
    return Response(data, headers=_HEADERS, media_type=_MEDIA_TYPES[suffix])


def _with_a_body(work: Callable[[Chunks], Answer]) -> _Endpoint:
    async def endpoint(request: Request) -> Response:
        return await _in_a_thread(partial(work, await body_of(request)))

    return endpoint


async def _in_a_thread(work: Callable[[], Answer]) -> Response:
    response = response_of(await run_in_threadpool(answered, work))
    response.headers.update(_HEADERS)
    return response
