"""Locales, terminals, pipes and signals."""

import os
import signal
import subprocess
import sys

import pytest

from support import graph

pytestmark = pytest.mark.skipif(os.name != "posix", reason="POSIX locales and signals")

COMMAND = [sys.executable, "-P", "-m", "archline"]
PLAIN_C = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.parametrize("env", [PLAIN_C, {"PYTHONIOENCODING": "cp1252"}], ids=["C", "cp1252"])
def test_any_script_under_any_locale(repo, env):
    diagram = graph({"id": "注文", "refs": ["源/é.py"]}, "注文>b", "孤")
    repo.stage({"図/a.graph.json": diagram + b"\n", "源/é.py": ""})
    assert repo.archline("hook", "--fix", "図/a.graph.json", env=env).returncode == 1
    assert repo.read("図/a.graph.json") == diagram
    report = repo.report("check", env=env)
    assert [(f["file"], f["message"]) for f in report["findings"]] == [
        ("図/a.graph.json", "孤 has no edge")
    ]
    assert (
        repo.archline("node", "set", "図/a.graph.json", "注文", "label=é", env=env).returncode == 0
    )
    assert (
        '"label":"é"'
        in repo.archline("convert", "図/a.graph.json", "--to", "graph", env=env).stdout
    )


def heed_ctrl_c():
    """A shell starts a background job, such as a CI run, with the signal ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(folder, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [*COMMAND, *arguments], cwd=folder.root, preexec_fn=heed_ctrl_c, **pipes
    )


@pytest.mark.parametrize("arguments", [("check", "--format", "concise"), ("get", "a.graph.json")])
def test_a_closed_pipe_ends_quietly_and_keeps_the_verdict(folder, arguments):
    folder.write({"a.graph.json": graph("a>a", *map(str, range(5000)))})
    with start(folder, *arguments) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", int(arguments[0] == "check"))


def test_ctrl_c_ends_quietly_and_leaves_the_file_whole(folder):
    folder.write({"a.graph.json": graph("a>b")})
    with start(folder, "put", "a.graph.json", "--rev", "new") as process:
        process.stdin.write(b" " * 1_000_000)  # returns once the command is reading
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert (errors.strip(), process.returncode) == (b"", 130)
    assert [(p.name, p.read_bytes()) for p in folder.root.iterdir()] == [
        ("a.graph.json", graph("a>b"))
    ]


@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_a_closed_stream_does_not_fail_a_clean_check(folder, closed):
    folder.write({"a.graph.json": graph("a>b")})
    assert folder.run("sh", "-c", f'"$@" check {closed}', "sh", *COMMAND).returncode == 0


def test_a_caller_that_ignores_its_children_gets_the_verdict(repo):
    repo.stage({"a.graph.json": graph("a>a")})
    done = subprocess.run(
        [*COMMAND, "hook"],
        cwd=repo.root,
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
    )
    assert (done.returncode, done.stderr) == (1, b"")
