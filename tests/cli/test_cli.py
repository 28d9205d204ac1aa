"""The small commands, and the boundary that errors stop at."""

import json
import sys

import pytest

import archline
from archline.canonical.base.registry import module_names
from archline.checker.rules.catalog import CODES
from archline.cli import commands
from archline.cli.group import COMMANDS
from support import graph

FAILING = """\
import archline.cli.entry, archline.cli.commands.explain as explain
def fail(*arguments): raise {}
explain.show = fail
archline.cli.entry.main()
"""


def after_main(folder, expression, *arguments):
    """What `expression` prints as, in a process that has just run the command."""
    program = f"""import atexit, gc, sys, archline.cli
atexit.register(lambda: print({expression}))
archline.cli.main()"""
    done = folder.run(sys.executable, "-P", "-c", program, *arguments)
    assert done.returncode == 0, done.output
    return done.stdout.splitlines()[-1]


def test_version(folder):
    done = folder.archline("--version")
    assert (done.returncode, done.stdout) == (0, f"archline {archline.__version__}\n")


def test_help_and_an_unknown_command(folder):
    done = folder.archline("--help")
    assert done.returncode == 0 and "verify" in done.stdout
    assert folder.archline("chek").returncode == 2


def test_every_command_module_is_listed_and_loads():
    assert sorted(COMMANDS) == sorted(module_names(commands.__name__))
    assert [command.name for command in COMMANDS.values()] == list(COMMANDS)


@pytest.mark.parametrize(
    ("arguments", "collects"),
    [("hook", False), ("fmt --check", False), ("check --help", False), ("serve --help", True)],
)
def test_only_a_brief_command_does_without_the_collector(repo, arguments, collects):
    assert after_main(repo, "gc.isenabled()", *arguments.split()) == str(collects)


def test_fmt_check_loads_neither_click_nor_the_rules(folder):
    folder.write({"a.graph.json": graph("a>b")})
    loaded = after_main(folder, "*sys.modules", "fmt", "--check", "a.graph.json").split()
    assert "archline.app.fmt" in loaded
    assert {"click", "archline.checker.rules.groups", "archline.checker.project"}.isdisjoint(loaded)


def test_explain(folder):
    code = CODES["UML022_CYCLE"]
    done = folder.archline("explain", "uml022")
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
