"""Work that a page need not wait for."""

import threading
from collections.abc import Callable


class Background:
    """Runs `work` in a thread of its own, never twice at once. Any thread may call `start`."""

    def __init__(self, work: Callable[[], object]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._is_running = False
        self._is_wanted = False

    def start(self) -> None:
        """Has the work done once more, after any run that is under way."""
        with self._lock:
            self._is_wanted = True
            if self._is_running:
                return
            self._is_running = True
        # As a daemon it does not hold up Ctrl-C. At most it writes the cache, and that atomically.
        threading.Thread(target=self._catch_up, daemon=True).start()

    def _catch_up(self) -> None:
        while True:
            with self._lock:
                if not self._is_wanted:
                    self._is_running = False
                    return
                self._is_wanted = False
            try:
                self._work()
            except BaseException:  # the thread reports it and ends, so the next `start` needs one
                with self._lock:
                    self._is_running = False
                raise
