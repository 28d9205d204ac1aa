"""Other tools' findings under the gate, and at commit."""

import json

import pytest
from outside import given, places, result, shop

from support import codes

A = "src/web/a.py"
TEXT = "import os\na = 1\nb = 2\nc = 3\n"


def gate(repo, *results, since="HEAD", policy="standard"):
    report = repo.report("check", "--since", since, "--policy", policy, *given(repo, *results))
    return report["verdict"], places(report["gate"]["added"])


def test_a_result_is_new_if_its_line_changed(repo):
    shop(repo, {A: TEXT}).write({A: "import re\n" + TEXT, "src/web/b.py": "import os\n"})
    assert gate(repo, result(2)) == ("pass", [])
    assert gate(repo, result(1), result(2), result(1, "src/web/b.py")) == (
        "fail",
        [("ruff/F401", A, 1), ("ruff/F401", "src/web/b.py", 1)],
    )


def test_a_moved_file_has_no_new_lines(repo):
    shop(repo, {A: TEXT})
    (repo.root / A).rename(repo.root / "src/web/b.py")
    assert gate(repo, result(1, "src/web/b.py")) == ("pass", [])


def test_a_result_with_no_line_or_a_parsers_is_new_if_its_file_changed(repo):
    shop(repo, {A: TEXT})
    assert gate(repo, result(None), result(1, rule="invalid-syntax"))[0] == "pass"
    assert gate(repo, result(uri=None))[0] == "fail"
    repo.write({A: TEXT.replace("a = 1\n", "")})
    assert len(gate(repo, result(None), result(1, rule="invalid-syntax"))[1]) == 2


def test_warnings_count_against_the_policy_and_the_config_can_block_a_tool(repo):
    shop(repo).write({A: TEXT})
    warnings = [result(line, level="warning") for line in (1, 2, 3, 4)]
    assert gate(repo, *warnings[:3])[0] == "pass_with_findings"
    assert gate(repo, *warnings)[0] == "fail"
    repo.write({"archline.toml": 'gate.block = ["ruff/*"]'})
    assert gate(repo, warnings[0])[0] == "fail"


def test_a_change_cannot_quietly_record_what_it_adds(repo):
    shop(repo, {A: TEXT}).write({A: TEXT + "import re\n"})
    repo.archline("baseline", *given(repo, result(1), result(5)))
    assert gate(repo, result(1), result(5)) == ("fail", [("ruff/F401", A, 5)])

    repo.git("add", "-A")
    repo.commit()
    repo.write({A: TEXT + "  import re\nimport sys\n"})
    results = [result(1), result(5), result(6)]
    repo.archline("baseline", *given(repo, *results))
    verdict, added = gate(repo, *results, policy="strict")
    assert (verdict, [code for code, _, _ in added]) == ("fail", ["RULES_LOOSENED"])


def test_paid_debt_that_comes_back_is_new(repo):
    shop(repo, {A: TEXT}).archline("baseline", *given(repo, result(1)))
    repo.git("add", "-A")
    repo.commit({A: TEXT.removeprefix("import os\n")})
    repo.write({A: TEXT})
    assert gate(repo, result(1))[0] == "fail"


@pytest.mark.parametrize("command", [["hook"], ["check", "--staged"]])
def test_a_commit_answers_for_its_own_files(repo, command):
    shop(repo, {A: TEXT}).stage({"src/web/b.py": "import os\n"})
    arguments = given(repo, result(1), result(1, "src/web/b.py"))
    assert places(repo.report(*command, *arguments)["findings"]) == [
        ("ruff/F401", "src/web/b.py", 1)
    ]


def test_a_tool_that_saw_other_text_than_is_staged_has_failed(repo):
    shop(repo).stage({A: "import os\n"})
    repo.write({A: "x = 1\n"})
    assert codes(repo.report("check", "--staged", *given(repo))) == ["TOOL_FAILED"]


def test_a_tools_words_stay_text_in_every_report(repo):
    words = "a\x1b[31m\n::error::x ##[cmd] <b>@me</b> [l](http://e.example) | {0}"
    shop(repo).write({A: TEXT})
    arguments = given(
        repo, result(rule=words, text=words, fixes=[{"description": {"text": words}}])
    )
    outputs = {"review": repo.archline("review", *arguments).stdout}
    for format in ("text", "concise", "github", "markdown", "json", "sarif"):
        outputs[format] = repo.archline("check", "--format", format, *arguments).stdout
    for format, output in outputs.items():
        assert "e.example" in output
        assert not any(each in output for each in ("\x1b", "\n::error::x", "##[")), format
    for format in ("markdown", "review"):
        assert not any(each in outputs[format] for each in ("<b>", "[l](", " @me")), format
    [run] = json.loads(outputs["sarif"])["runs"]
    assert "\\[l\\]" in run["results"][0]["message"]["text"]


@pytest.mark.parametrize(("last_line", "verdict"), [(2, "pass"), (3, "fail"), (40, "pass")])
def test_any_line_of_a_statement_makes_its_finding_new(repo, last_line, verdict):
    shop(repo, {A: TEXT}).write({A: TEXT.replace("b = 2", "b = 9")})
    found = result(1)
    found["locations"][0]["physicalLocation"]["region"]["endLine"] = last_line
    assert gate(repo, found)[0] == verdict
