"""The line on a terminal that shows slow work going on."""

import os
import sys
import threading
import time
from typing import Self

from archline.canonical.base.escaping import printable
from archline.canonical.base.forks import harmless_threads
from archline.cli.console import show

_FIRST_DRAWN_AFTER_SECONDS = 1.0
_REDRAWN_EVERY_SECONDS = 0.2
_LONGEST_PATH = 60
_USUAL_WIDTH = 80
_ERASE_LINE = "\r\x1b[K"


class ProgressLine:
    """Within a `with` block, shows the time and the current file once the work proves slow."""

    def __init__(self) -> None:
        self._path = ""
        self._started = time.monotonic()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._draw_until_done, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        harmless_threads.add(self._thread.native_id)
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self._thread.join()
        harmless_threads.discard(self._thread.native_id)

    def begin(self, path: str) -> None:
        self._path = path

    def _draw_until_done(self) -> None:
        if self._done.wait(_FIRST_DRAWN_AFTER_SECONDS):
            return
        self._draw()
        while not self._done.wait(_REDRAWN_EVERY_SECONDS):
            self._draw()
        show(_ERASE_LINE, err=True)

    def _draw(self) -> None:
        seconds = time.monotonic() - self._started
        line = f"archline: {seconds:.0f} s {printable(self._path)[-_LONGEST_PATH:]}"
        # A line that wraps could not be drawn over.
        width = os.get_terminal_size(sys.stderr.fileno()).columns or _USUAL_WIDTH
        show(f"{_ERASE_LINE}{line[: width - 1]}\r", err=True)
