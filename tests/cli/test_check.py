import json

import pytest

from archline.checker.reporters import FORMATS
from support import codes, graph


@pytest.mark.parametrize(
    ("parts", "options", "status"),
    [(["a>b"], [], 0), (["n"], [], 0), (["n"], ["--fail-on", "warning"], 1), (["a>a"], [], 1)],
)
def test_exit_codes_outside_a_repository(folder, parts, options, status):
    folder.write({"d/a.graph.json": graph(*parts)})
    assert folder.archline("check", *options).returncode == status


@pytest.mark.parametrize("format", FORMATS)
def test_finding_no_diagram_fails_in_every_format(folder, format):
    done = folder.archline("check", "--format", format)
    assert done.returncode == 1 and "UML031_NO_DIAGRAMS" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["gone"], "no such file"), (["--staged"], "git"), (["--format", "xml"], "xml")],
)
def test_wrong_usage(folder, arguments, cause):
    done = folder.archline("check", *arguments)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_bad_config(folder):
    folder.write({"archline.toml": "exclud = []"})
    done = folder.archline("check")
    assert done.returncode == 2 and done.stderr.startswith("archline: archline.toml:1: exclud")


def test_paths_and_ignored_files(repo):
    repo.write({f"{name}/x.graph.json": graph("n") for name in ("a", "b", "out")})
    repo.write({".gitignore": "out\n"})

    def checked(*paths, **options):
        return [
            diagram["name"][:-13] for diagram in repo.report("check", *paths, **options)["diagrams"]
        ]

    assert checked(cwd="a") == ["a", "b"]
    assert checked(".", cwd="a") == ["a"]
    assert checked("../out/x.graph.json", cwd="a") == ["out"]


def test_the_matrix_option_comes_before_the_diagrams_own(folder):
    diagram = graph("a>b", archline={"matrix": "open.json"})
    folder.write({"a.graph.json": diagram, "open.json": {}, "shut.json": {"default": "deny"}})
    assert codes(folder.report("check", "--matrix", "shut.json")) == ["UML023_DISALLOWED_EDGE"]
    assert codes(folder.report("check", "--matrix", "gone.json")) == ["MATRIX_INVALID"]


def test_fix_rewrites_and_reports_the_new_lines(folder):
    folder.write({"a.graph.json": json.dumps(json.loads(graph("a>a"))), "b.graph.json": "{"})
    report = folder.report("check", "--fix")
    assert codes(report) == ["UML022_CYCLE", "GRAPH_INVALID"]
    assert report["findings"][0]["line"] == 6
    assert (folder.read("a.graph.json"), folder.read("b.graph.json")) == (graph("a>a"), b"{")


@pytest.mark.parametrize(
    ("env", "coloured"),
    [
        ({}, False),
        ({"FORCE_COLOR": "1"}, True),
        ({"FORCE_COLOR": "0"}, False),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
    ],
)
def test_colour(folder, env, coloured):
    assert ("\x1b[" in folder.archline("check", env=env).stdout) is coloured


def test_a_terminal_encoding_that_lacks_a_letter(folder):
    folder.write({"a.graph.json": graph("注文")})
    done = folder.archline("check", env={"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0 and "\\u6ce8\\u6587 has no edge" in done.stdout
