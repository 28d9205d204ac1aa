"""The store and the editor over HTTP. This module can be imported without the `serve` extra."""

import errno
import gc
import os
import socket
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from archline.canonical.base.errors import ArchlineError, MissingExtra
from archline.hooks.surroundings import Surroundings
from archline.hooks.workspace import Workspace

if TYPE_CHECKING:
    from starlette.applications import Starlette

_LOOPBACK = "127.0.0.1"
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_PURPOSE = "serving over HTTP"


def create_app(root: str | os.PathLike[str] = ".", *, hosts: Iterable[str] = ()) -> "Starlette":
    """An ASGI app that serves the editor and the graphs of the repository that holds `root`.

    It answers only under a loopback name, or one of the names in `hosts`. It has no login of its
    own. Raises `ArchlineError` if the `serve` extra is not installed.
    """
    try:
        import starlette  # noqa: F401
    except ImportError:
        raise MissingExtra.needed_by(_PURPOSE, "serve") from None
    from archline.server.editor import EditorAnswers
    from archline.server.graphs import Graphs
    from archline.server.routes import application

    folder = os.fspath(root)
    surroundings = Surroundings(os.getcwd(), os.environ)
    if not surroundings.is_folder(folder):
        raise ArchlineError(f"{folder}: no such folder")
    workspace = Workspace.around(surroundings.moved_to(folder))
    if isinstance(hosts, str):
        hosts = [hosts]
    return application(Graphs(workspace), EditorAnswers(workspace), hosts)


def serve(root: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` is given the address once it accepts connections."""
    try:
        import uvicorn
    except ImportError:
        raise MissingExtra.needed_by(_PURPOSE, "serve") from None
    config = uvicorn.Config(create_app(root), log_level="warning", proxy_headers=False, ws="none")
    # A picture makes a great many objects and few cycles. Looking for those as often as Python does
    # would slow the row "an edit on disk shows".
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with _listen(port) as listener:
        host, bound_port = listener.getsockname()
        announce(f"http://{host}:{bound_port}")
        uvicorn.Server(config).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = error.strerror
        if error.errno == errno.EADDRINUSE:
            cause = "it is in use"
        advice = "choose another with --port, or any free one with --port 0"
        raise ArchlineError(f"cannot listen on port {port}: {cause}; {advice}") from None
    # asyncio leaves this off on a socket that it did not make, which delays each reused connection.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
