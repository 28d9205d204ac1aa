"""The routes of the editor page: its files, and what its scripts ask."""

import posixpath
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from archline.app.pictures import page_css
from archline.page.files import page_file
from archline.page.joining import joined_script
from archline.server.answers import Answer, Refused
from archline.server.editor import Chunks, EditorAnswers
from archline.server.editor_failures import answered
from archline.server.messages import body_of, response_of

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

    return [
        Route("/page/{name:path}", file),
        Route("/editor/diagrams", diagrams, methods=["GET", "POST"]),
        Route("/editor/stamp", stamp),
        Route("/editor/paths", paths),
        Route("/editor/picture", _with_a_body(editor.picture), methods=["POST"]),
        Route("/editor/arrows", _with_a_body(editor.arrows), methods=["POST"]),
        Route("/editor/verdicts", _with_a_body(editor.verdicts), methods=["POST"]),
        Route("/editor/export", _with_a_body(editor.export), methods=["POST"]),
        Route("/editor/redraw", _with_a_body(editor.redraw), methods=["POST"]),
        Route("/editor/edits", _with_a_body(editor.edits), methods=["POST"]),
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


def _with_a_body(work: Callable[[Chunks], Answer]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        return await _in_a_thread(partial(work, await body_of(request)))

    return endpoint


async def _in_a_thread(work: Callable[[], Answer]) -> Response:
    response = response_of(await run_in_threadpool(answered, work))
    response.headers.update(_HEADERS)
    return response
