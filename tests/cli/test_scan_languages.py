"""`scan --languages`, and the extras that it names."""

import sys
import tomllib

import pytest

from archline.checker.languages.registry import LANGUAGES, MOVABLE
from archline.checker.refactor.moving.rewriters import REWRITERS
from support import PROJECT

FILES = {"a.py": "", "bin/run": "#!/usr/bin/env python3\n", "b/C.java": "", "b/d.f90": ""}
_WITHOUT_JAVA = """\
import sys
sys.modules["tree_sitter_java"] = None
from archline.cli import main
main()
"""


def test_it_counts_the_files_of_each_language_read_or_not(repo):
    repo.commit(FILES)
    report = repo.report("scan", "--languages")
    assert {each["id"] for each in report["languages"]} == set(LANGUAGES)
    assert [(each["id"], each["files"]) for each in report["languages"][:3]] == [
        ("python", 2),
        ("java", 1),
        ("bash", 0),
    ]
    assert report["unread"] == [{"title": "Fortran", "files": 1}]
    assert repo.report("scan", "--languages", "b")["languages"][0]["id"] == "java"


def test_it_says_what_to_install(repo):
    repo.commit(FILES)
    done = repo.run(sys.executable, "-P", "-c", _WITHOUT_JAVA, "scan", "--languages")
    rows = [line.split() for line in done.stdout.splitlines()]
    assert rows[1:3] == [
        ["Python", "2", "built", "in", "yes"],
        ["Java", "1", "needs", ".[java]", "yes"],
    ]
    assert "pip install '.[java]'" in done.stdout
    assert "pip install" not in repo.archline("scan", "--languages").stdout


def test_each_language_has_an_extra_with_its_grammars_and_scan_has_all():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    everything = set()
    for key, language in LANGUAGES.items():
        modules = {each.partition(">")[0].replace("-", "_") for each in extras[key]}
        assert modules >= set(language.grammars), key
        assert ("tree_sitter" in modules) == bool(language.grammars), key
        everything.update(extras[key])
    assert {each.partition(";")[0] for each in extras["scan"]} == everything


def test_each_language_that_can_move_has_a_rewriter():
    assert set(MOVABLE) <= set(LANGUAGES)
    assert all(map(callable, REWRITERS.values()))


MIXED = {
    "c/C.java": "package c;\nimport q.Q;\nclass C { Q q; }\n",
    "q/Q.kt": "package q\nclass Q\n",
    "a.matrix.json": {"rules": [{"id": "R", "source": {"path": "c"}, "deny": [{"path": "q"}]}]},
}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check"], "1 file of Kotlin went unread"),
        (["move", "c/C.java", "d/C.java"], "needs the `kotlin` extra"),
    ],
)
def test_a_missing_grammar_of_a_kin_language_is_never_passed_over(repo, arguments, words):
    repo.commit(MIXED)
    program = _WITHOUT_JAVA.replace("java", "kotlin")
    assert words in repo.run(sys.executable, "-P", "-c", program, *arguments).output
