"""Output through a pipe whose encoding lacks the user's characters."""

import json

import pytest

from support import graph

NAME = "é窯"
FILE = "a.graph.json"


@pytest.fixture
def changed(repo):
    repo.commit({FILE: graph("a>b"), f"{NAME}/a.py": "import os\n"})
    repo.stage({FILE: graph("a>b", f"{NAME}>{NAME}", {"id": "a", "refs": [NAME]})})
    return repo


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize(
    "command",
    [
        "check --format github",
        "check --format markdown",
        "hook --format=markdown",
        f"diff {FILE} --format markdown",
        f"convert {FILE} --to dot",
        f"get {FILE}",
        "review",
    ],
)
def test_formats_for_programs_are_utf8(changed, command, encoding):
    done = changed.archline(*command.split(), env={"PYTHONIOENCODING": encoding})
    assert NAME in done.stdout


@pytest.mark.parametrize(
    "command", ["check --format sarif", "check --format json", "next --format json", "verify -"]
)
def test_json_is_utf8_where_the_pipe_is_no_superset_of_ascii(changed, command):
    request = {"diagram": f"component {NAME}"}
    done = changed.archline(*command.split(), env={"PYTHONIOENCODING": "utf-16"}, input=request)
    assert NAME in json.dumps(json.loads(done.stdout), ensure_ascii=False)


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --format concise",
        "hook",
        f"diff {FILE}",
        "next",
        f"impact --node {NAME}",
        "scan",
        f"explain {NAME}",
        f"rev {NAME}",
        f"node add {FILE} {NAME}",
        f"check --{NAME}",
    ],
)
def test_text_is_escaped_where_the_pipe_is_narrow(changed, command):
    narrow = changed.archline(*command.split(), env={"PYTHONIOENCODING": "cp1252"})
    assert "\\u7aaf" in narrow.output and "codec" not in narrow.output


def test_a_finding_in_json_with_cr_line_ends_shows_its_own_line(repo):
    repo.write({"a.graph.json": '{\r"nodes": [\r{"id": "a", "refs": ["gone"]}\r]}\r'})
    output = repo.archline("check").stdout
    assert "a.graph.json:3: " in output
    assert '3 | {"id": "a", "refs": ["gone"]}\n' in output
