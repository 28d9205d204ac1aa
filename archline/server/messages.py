"""Reading a request's body, within the limit, and making a response of an answer."""

from http import HTTPStatus

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from archline.canonical.base.errors import MAX_FILE_BYTES
from archline.server.answers import Answer, Refused

MAX_BODY_BYTES = MAX_FILE_BYTES + 1024  # a graph at the limit, and the fields around it
_MEBIBYTE = 1024 * 1024


async def body_of(request: Request) -> list[bytes]:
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


def response_of(reply: Answer) -> Response:
    headers = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
    if reply.etag:
        headers["ETag"] = f'"{reply.etag}"'
    media_type = "application/json" if reply.body else None
    return Response(reply.body, int(reply.status), headers, media_type)
