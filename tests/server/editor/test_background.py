import queue
import threading

from archline.app.editor.background import Background


def test_work_that_has_failed_is_done_again_when_asked(monkeypatch):
    failures = queue.Queue()
    monkeypatch.setattr(threading, "excepthook", lambda failure: failures.put(failure.exc_type))
    background = Background(lambda: 1 / 0)
    for _ in range(2):
        background.start()
        assert failures.get(timeout=30) is ZeroDivisionError
