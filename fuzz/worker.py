"""Fuzz one target with atheris. It goes on past a failure, so that one run finds several.

usage: worker.py TARGET SECONDS FOLDER
"""

import faulthandler
import json
import os
import shutil
import signal
import sys
import time
import traceback
from pathlib import Path

import atheris

LONGEST_INPUT = 4096
SLOWEST_SECONDS = 5  # of CPU time, for one input
HUNG_SECONDS = 40  # likewise. C code heeds no handler, so the process then ends.
LAST_INPUT = "last-input"  # in `finds`. It stays only if the process is ended.


class TooSlow(BaseException):
    """No `except Exception` in archline can swallow this."""


class Worker:
    def __init__(self, check, seconds: float, folder: Path) -> None:
        self._check = check
        self._seconds = seconds
        self._folder = folder
        self._started = time.process_time()
        self._inputs = 0
        self._finds: list[str] = []
        self._last_input = os.open(folder / "finds" / LAST_INPUT, os.O_WRONLY | os.O_CREAT)
        # It logs the traceback, and the signal then does what it does by default.
        faulthandler.register(signal.SIGPROF, chain=True)

    def try_one(self, data: bytes) -> None:
        self._inputs += 1
        modules = len(sys.modules)
        os.pwrite(self._last_input, data, 0)
        os.ftruncate(self._last_input, len(data))
        signal.setitimer(signal.ITIMER_PROF, HUNG_SECONDS)
        signal.setitimer(signal.ITIMER_VIRTUAL, SLOWEST_SECONDS)
        try:
            self._check(data)
        except TooSlow as error:
            if len(sys.modules) == modules:  # instrumenting a module is slow, and no fault
                self._keep(data, error)
        except Exception as error:
            self._keep(data, error)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.setitimer(signal.ITIMER_PROF, 0)
        # libFuzzer's own limit is on the clock, which gives less work on a busy machine.
        spent = time.process_time() - self._started
        if spent >= self._seconds:
            counts = {"seconds": spent, "inputs": self._inputs, "finds": self._finds}
            (self._folder / "counts.json").write_text(json.dumps(counts))
            (self._folder / "finds" / LAST_INPUT).unlink()
            os._exit(0)

    def _keep(self, data: bytes, error: BaseException) -> None:
        """Save the input and its traceback, unless one has failed in the same place."""
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if "/lib/python" not in frame.filename]
        name = type(error).__name__
        if not isinstance(error, TooSlow | RecursionError):  # those end anywhere
            name += f"-{Path(ours[-1].filename).stem}-{ours[-1].lineno}"
        if name in self._finds:
            return
        self._finds.append(name)
        (self._folder / "finds" / name).write_bytes(data)
        report = "".join(traceback.format_exception(error, limit=-30))
        (self._folder / "finds" / f"{name}.txt").write_text(report, errors="backslashreplace")


def _interrupt(*_: object) -> None:
    raise TooSlow


def main(name: str, seconds: str, folder_name: str) -> None:
    folder = Path(folder_name)
    shutil.rmtree(folder / "finds", ignore_errors=True)
    (folder / "finds").mkdir()
    inputs = folder / "inputs"
    inputs.mkdir(exist_ok=True)
    signal.signal(signal.SIGVTALRM, _interrupt)
    # archline imports most of itself on first use, so the whole run is inside this.
    with atheris.instrument_imports(include=["archline"]):
        from targets import all_targets

        target = all_targets()[name]
        for number, seed in enumerate(target.seeds()):
            (inputs / f"seed-{number}").write_bytes(seed)
        options = [f"-max_len={LONGEST_INPUT}", "-timeout=300", f"-artifact_prefix={folder}/finds/"]
        worker = Worker(target.check, float(seconds), folder)
        atheris.Setup([sys.argv[0], *options, str(inputs)], worker.try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
