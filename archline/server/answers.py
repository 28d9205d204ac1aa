"""An answer of the HTTP store, and the status that each failure gets."""

import errno
import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.format.serialize import json_with_graph
from archline.canonical.graph.document import Document

_STATUS_OF_ERRNO: dict[int | None, HTTPStatus] = {
    errno.EACCES: HTTPStatus.FORBIDDEN,
    errno.EPERM: HTTPStatus.FORBIDDEN,
    errno.EROFS: HTTPStatus.FORBIDDEN,
    errno.ENOENT: HTTPStatus.NOT_FOUND,
    errno.ENOTDIR: HTTPStatus.NOT_FOUND,
    errno.ENAMETOOLONG: HTTPStatus.NOT_FOUND,
    errno.ELOOP: HTTPStatus.NOT_FOUND,
    errno.ENOSPC: HTTPStatus.INSUFFICIENT_STORAGE,
    errno.EDQUOT: HTTPStatus.INSUFFICIENT_STORAGE,
    errno.EFBIG: HTTPStatus.INSUFFICIENT_STORAGE,
}


class Answer(NamedTuple):
    status: int
    body: bytes = b""
    etag: str | None = None


class Refused(ArchlineError):
    """A request that is answered with `status`, and the message as its error."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def answer(
    status: int,
    fields: Mapping[str, object],
    graph: Document | None = None,
    *,
    etag: str | None = None,
) -> Answer:
    """A JSON object of `fields`, and of `graph` with its numbers spelt as in the file."""
    if graph is None:
        body = json.dumps(fields, separators=(",", ":")).encode() + b"\n"
    else:
        body = json_with_graph(fields, graph)
    return Answer(status, body, etag)


def failure(error: Exception) -> Answer:
    return answer(_status_of(error), {"error": cause_of(error)})


def cause_of(error: Exception) -> str:
    """The error in words. That of an `OSError` leaves out the file's place on the server."""
    if isinstance(error, OSError):
        return error.strerror or str(error)
    if isinstance(error, ArchlineError):
        return str(error)
    return f"internal error: {error!r}"


def _status_of(error: Exception) -> HTTPStatus:
    if isinstance(error, Refused):
        return error.status
    if isinstance(error, InvalidInput):
        return HTTPStatus.UNPROCESSABLE_ENTITY
    if isinstance(error, OSError) and error.errno in _STATUS_OF_ERRNO:
        return _STATUS_OF_ERRNO[error.errno]
    return HTTPStatus.INTERNAL_SERVER_ERROR
