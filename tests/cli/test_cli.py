"""The small commands, and the boundary that errors stop at."""

import json
import sys

import pytest

import archline
from archline.checker.rules.catalog import CODES
from support import graph

FAILING = """\
import archline.cli.entry, archline.cli.commands.explain as explain
def fail(*arguments): raise {}
explain.show = fail
archline.cli.entry.main()
"""


def test_version(folder):
    done = folder.archline("--version")
    assert (done.returncode, done.stdout) == (0, f"archline {archline.__version__}\n")


def test_help_and_an_unknown_command(folder):
    done = folder.archline("--help")
    assert done.returncode == 0 and "verify" in done.stdout
    assert folder.archline("chek").returncode == 2


def test_explain(folder):
    code, done = CODES["UML022_CYCLE"], folder.archline("explain", "uml022")
    assert done.returncode == 0
    for part in (code.name, code.meaning, code.why, code.bad, code.good, code.fix):
        assert " ".join(part.split()) in " ".join(done.stdout.split())
    assert folder.archline("explain").stdout.split()[::2] == list(CODES)
    done = folder.archline("explain", "REF_UNRESOLVD")
    assert done.returncode == 2 and 'did you mean "REF_UNRESOLVED"' in done.stderr


@pytest.mark.parametrize(("part", "source", "status"), [("n", "-", 0), ("a>a", "ask.json", 1)])
def test_verify_prints_the_report_and_exits_as_check_does(folder, part, source, status):
    request = {"diagram": graph(part).decode()}
    folder.write({"ask.json": request})
    done = folder.archline("verify", source, input=request if source == "-" else b"")
    assert (done.returncode, json.loads(done.stdout)) == (status, archline.verify(request))


@pytest.mark.parametrize("text", [b"", b"\xff", b"[]", b'{"diagram":"","diagram":""}'])
def test_verify_refuses_a_bad_request(folder, text):
    done = folder.archline("verify", input=text)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("archline: <stdin>: ")


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        ("KeyError('x')", 2, "internal error"),
        ("OSError(28, 'disk full', 'f')", 2, "f: disk full"),
        ("KeyboardInterrupt", 130, ""),
    ],
)
def test_no_traceback_reaches_a_user(folder, error, status, message):
    done = folder.run(sys.executable, "-c", FAILING.format(error), "explain")
    assert done.returncode == status
    assert message in done.stderr and "Traceback" not in done.stderr


def test_unless_they_ask_for_it(folder):
    script = FAILING.format("KeyError('x')")
    done = folder.run(sys.executable, "-c", script, "explain", env={"ARCHLINE_DEBUG": "1"})
    assert "Traceback" in done.stderr
