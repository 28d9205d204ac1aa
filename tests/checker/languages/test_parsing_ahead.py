"""Other cores only save time. Each run is a process of its own, since pytest's has threads."""

import json
import os
import sys

import pytest

from support import codes, graph

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2,
    reason="it takes Linux, and two cores",
)

FILES = 1000
# Runs archline on two cores, after a line of set-up, and counts the files that it parses itself.
_PROGRAM = """\
import atexit, os, signal, sys, threading
from archline.checker.languages import parsed_files
from archline.cli import main

os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
parsed = []
read = parsed_files._read
parsed_files._read = lambda *file: parsed.append(file) or read(*file)
atexit.register(lambda: print(len(parsed), file=sys.stderr))
exec(sys.argv.pop(1))
main()
"""
ONE_CORE = "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"


@pytest.fixture
def large(repo):
    """Both cores' shares have forbidden imports, an excused one, and a file that is broken."""
    files = {
        f"web/m{number:04}.py": f"from . import m{number // 2:04}\n" for number in range(FILES)
    }
    for number in (0, 1):
        files[f"web/m010{number}.py"] = "\nimport db\n"
        files[f"web/m020{number}.py"] = "import db  # archline: ignore R1 it is on its way out\n"
        files[f"web/m030{number}.py"] = "import os\n(\n"
    parts = [{"id": part, "refs": [part]} for part in ("web", "db")]
    files["a.graph.json"] = graph(*parts, archline={"reconcile": True})
    files["a.matrix.json"] = {"rules": [{"id": "R1", "source": "web", "deny": ["db"]}]}
    repo.stage(files | {"db/__init__.py": ""})
    return repo


def check(repo, *options, after=""):
    """The report, and how many files the first process has parsed."""
    arguments = ("check", "--format", "json", *options)
    done = repo.run(sys.executable, "-P", "-c", _PROGRAM, after, *arguments)
    return json.loads(done.stdout), int(done.stderr)


@pytest.mark.parametrize("options", [("--no-cache",), (), ("--staged",)], ids=str)
def test_a_second_core_parses_half_and_changes_no_finding(large, options):
    wanted, parsed_alone = check(large, "--no-cache", *options, after=ONE_CORE)
    assert codes(wanted).count("SRC_DISALLOWED_IMPORT") == 2
    assert parsed_alone == FILES + 1
    report, parsed = check(large, *options)
    assert report == wanted
    assert FILES // 4 <= parsed <= FILES // 2 + 1  # with a cache, files that are alike count once


def test_the_line_of_progress_on_a_terminal_keeps_no_core_idle(large):
    terminal = """\
from archline.cli import progress, sessions
sessions.is_terminal = lambda stream: True
progress._FIRST_DRAWN_AFTER_SECONDS = 600
"""
    _, parsed = check(large, "--no-cache", after=terminal)
    assert parsed == FILES // 2 + 1


def test_what_another_core_parsed_is_cached(large):
    wanted, _ = check(large)
    large.write({"notes.txt": "A new file has every import resolved again.\n"})
    assert check(large) == (wanted, 0)


@pytest.mark.parametrize(
    "trouble",
    [
        "os.register_at_fork(after_in_child=lambda: os.kill(os.getpid(), signal.SIGKILL))",
        "os.register_at_fork(after_in_child=lambda: setattr(parsed_files, '_read', None))",
        "os.fork = lambda: os.stat('')",
        "threading.Thread(target=threading.Event().wait, daemon=True).start()",
    ],
    ids=["it is killed", "it raises", "it cannot start", "there is a thread"],
)
def test_without_the_other_core_this_one_parses_all(large, trouble):
    wanted = check(large, "--no-cache", after=ONE_CORE)
    assert check(large, "--no-cache", after=trouble) == wanted


def test_a_fork_is_given_only_so_many_bytes(large):
    limit = """\
from archline.checker.languages import parsing_ahead
parsing_ahead._MOST_BYTES = 300 * len("from . import m0000\\n")
"""
    wanted, _ = check(large, "--no-cache", after=ONE_CORE)
    report, parsed = check(large, "--no-cache", after=limit)
    assert report == wanted
    assert parsed == pytest.approx(FILES - 300, abs=5)


def test_a_file_over_a_limit_is_reported_from_either_share(large):
    limit = """\
require_size = parsed_files.require_size
forbidden_size = len("\\nimport db\\n")
parsed_files.require_size = lambda size: require_size(2**60 if size == forbidden_size else size)
"""
    wanted, _ = check(large, "--no-cache", after=f"{ONE_CORE}\n{limit}")
    assert "SRC_DISALLOWED_IMPORT" not in codes(wanted)
    report, parsed = check(large, "--no-cache", after=limit)
    assert report == wanted
    assert parsed < FILES


def test_an_interrupted_run_leaves_no_process_behind(large):
    interrupt = """\
os.register_at_fork(after_in_child=signal.pause)
def interrupted(*file):
    raise KeyboardInterrupt
parsed_files._read = interrupted
atexit.register(lambda: print(open(f"/proc/self/task/{os.getpid()}/children").read().split()))
"""
    done = large.run(sys.executable, "-P", "-c", _PROGRAM, interrupt, "check", "--no-cache")
    assert (done.returncode, done.stdout) == (130, "[]\n")
