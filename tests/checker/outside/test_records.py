"""Other tools' findings and the baseline, through the real command."""

import pytest
from outside import BASELINE, given, places, records, result, shop

from archline.app.check import CheckRequest, check_working_tree
from archline.app.outside.joining import with_held_debt
from archline.canonical.base.errors import InvalidInput
from archline.checker.debt import baseline
from archline.checker.debt.merging import merge_baselines
from archline.checker.outside.texts import Texts
from support import codes, memory_tree

A = "src/web/a.py"
FAILED = {"invocations": [{"executionSuccessful": False}]}


def with_debt(repo, text="import os\n", *results):
    shop(repo, {A: text})
    assert repo.archline("baseline", *given(repo, *(results or [result()]))).returncode == 0
    repo.git("add", "-A")
    repo.commit()
    return repo


def test_a_finding_stands_under_the_node_that_owns_its_file(repo):
    shop(repo, {A: "import os\n", "notes.py": "import re\n"})
    report = repo.report("check", *given(repo, result(), result(uri="notes.py")))
    found = [each for each in report["findings"] if each["code"] == "ruff/F401"]
    assert [(each["file"], each.get("node"), each.get("diagram")) for each in found] == [
        ("notes.py", None, None),
        (A, "web", "architecture.graph.json"),
    ]
    assert (report["verdict"], report["tools"][0]["results"]) == ("fail", 2)


def test_a_record_outlasts_edits_above_other_spacing_and_a_move(repo):
    with_debt(repo, "a = 1\nb = 2\nc = 3\nimport os\n", result(4))
    repo.git("mv", A, "src/orders/b.py")
    repo.write({"src/orders/b.py": "a = 1\nb = 2\nc = 3\nif a:\n  import  os\r\n"})
    arguments = given(repo, result(5, "src/orders/b.py", text="other words"))
    report = repo.report("check", *arguments)
    assert (codes(report), report["summary"]["baselined"]) == ([], 1)
    [old] = records(repo)
    repo.archline("baseline", "--prune", *arguments)
    assert [(each["id"], each["about"]["file"]) for each in records(repo)] == [
        (old["id"], "src/orders/b.py")
    ]


def test_the_tools_fingerprint_goes_before_the_lines_text(repo):
    with_debt(repo, "import os\n", result(fingerprints={"h": "1"}))
    repo.write({A: "import os, sys\n"})
    assert codes(repo.report("check", *given(repo, result(fingerprints={"h": "1"})))) == []
    other = repo.report("check", *given(repo, result(fingerprints={"h": "2"})))
    assert codes(other) == ["BASELINE_STALE", "ruff/F401"]


def test_one_more_of_the_same_line_is_new_and_shown_where_it_was_added(repo):
    with_debt(repo, "a = 1\nb = 2\nimport os\n", result(3))
    repo.write({A: "import os\na = 1\nb = 2\nimport os\n"})
    report = repo.report("check", *given(repo, result(1), result(4)))
    assert places(report["findings"]) == [("ruff/F401", A, 1)]


def test_the_same_log_twice_has_not_found_twice_as_much(repo):
    with_debt(repo)
    assert codes(repo.report("check", *given(repo, result()) * 2)) == []


def test_mended_debt_is_paid_and_never_fails(repo):
    with_debt(repo)
    done = repo.archline("check", "--fail-on", "warning", *given(repo))
    assert (done.returncode, "BASELINE_STALE" in done.stdout) == (0, True)
    repo.archline("baseline", "--prune", *given(repo))
    assert records(repo) == []


@pytest.mark.parametrize("command", [["baseline"], ["baseline", "--prune"]])
def test_a_tool_that_did_not_run_pays_no_debt(repo, command):
    before = with_debt(repo).read(BASELINE)
    assert codes(repo.report("check")) == []
    done = repo.archline(*command, *given(repo, tool="bandit"))
    assert "Kept 1 record of ruff, which did not run" in done.stderr
    assert repo.read(BASELINE) == before


def test_a_tool_that_failed_pays_no_debt_until_it_is_named(repo):
    before = with_debt(repo).read(BASELINE)
    arguments = given(repo, **FAILED)
    for gate in ([], ["--since", "HEAD"]):
        report = repo.report("check", *gate, *arguments)
        assert (report["verdict"], codes(report)) == ("fail", ["TOOL_FAILED"])
    assert repo.archline("baseline", *arguments).returncode == 1
    assert "ruff failed" in repo.archline("baseline", "--prune", *arguments).stderr
    assert repo.read(BASELINE) == before
    assert 'did you mean "ruff"' in repo.archline("baseline", "--prune", "ruf").stderr
    repo.archline("baseline", "--prune", "ruff")
    assert records(repo) == []


def test_a_tool_that_suddenly_reports_nothing_pays_no_debt(repo):
    with_debt(repo, "import a\nimport b\nimport c\n", result(1), result(2), result(3))
    done = repo.archline("check", *given(repo))
    assert (done.returncode, "STALE" in done.stdout) == (0, False)
    assert "ruff reports nothing where it had 3 findings" in done.stderr
    repo.archline("baseline", "--prune", *given(repo))
    assert len(records(repo)) == 3
    repo.archline("baseline", "--prune", "ruff", *given(repo, result(2)))
    assert len(records(repo)) == 1


def test_a_run_over_one_file_pays_no_debt_in_the_others(repo):
    files = {f"src/web/m{number}.py": "import os\n" for number in range(12)}
    shop(repo, files).archline("baseline", *given(repo, *(result(1, path) for path in files)))
    repo.archline("baseline", *given(repo, result(1, "src/web/m0.py")))
    assert len(records(repo)) == 12
    repo.write(dict.fromkeys(list(files)[1:], "x = 1\n"))
    repo.archline("baseline", *given(repo, result(1, "src/web/m0.py")))
    assert len(records(repo)) == 1


def test_a_file_that_the_tool_cannot_parse_keeps_its_records(repo):
    with_debt(repo)
    report = repo.report("check", *given(repo, result(rule="invalid-syntax")))
    assert codes(report) == ["ruff/invalid-syntax"]


@pytest.mark.parametrize("misfit", [result(99), result(1, "src/web/gone.py"), result(1, "../x.py")])
def test_a_log_of_another_tree_is_reported_and_pays_no_debt(repo, misfit):
    with_debt(repo)
    report = repo.report("check", *given(repo, misfit))
    assert codes(report) == ["ruff/F401"]
    assert "that this tree does not have" in report["tools"][0]["notes"][0]


def test_a_result_with_no_location_can_be_recorded(repo):
    shop(repo)
    arguments = given(repo, result(uri=None), result(None, "src/web/__init__.py"))
    report = repo.report("check", *arguments)
    assert [each["file"] for each in report["findings"]] == [None, "src/web/__init__.py"]
    repo.archline("baseline", *arguments)
    assert codes(repo.report("check", *arguments)) == []


def test_what_git_or_the_config_leaves_out_is_counted(repo):
    files = {".gitignore": "dist\n", "archline.toml": 'exclude = ["old"]', "old/a.py": "import os"}
    shop(repo, files).write({"dist/a.py": "import os\n"})
    report = repo.report("check", *given(repo, result(uri="dist/a.py"), result(uri="old/a.py")))
    assert (codes(report), report["tools"][0]["excluded"]) == ([], 2)


def test_a_named_path_narrows_findings_and_records(repo):
    with_debt(repo)
    arguments = given(repo, result(1, "src/web/__init__.py"))
    assert codes(repo.report("check", "src/orders", *arguments)) == []
    assert codes(repo.report("check", "src/web", *arguments)) == ["BASELINE_STALE", "ruff/F401"]


def test_the_config_sets_severities_by_code_and_by_tool(repo):
    config = '[severity]\n"ruff/*" = "warning"\n"ruff/E501" = "off"\n"ruff/S102" = "error"\n'
    shop(repo, {A: "x\n", "archline.toml": config})
    report = repo.report("check", *given(repo, *(result(rule=r) for r in ("F401", "E501", "S102"))))
    assert [(each["code"], each["severity"]) for each in report["findings"]] == [
        ("ruff/F401", "warning"),
        ("ruff/S102", "error"),
    ]


def test_a_record_can_be_put_off_or_marked_until_a_day(repo):
    [record] = records(with_debt(repo))

    def marked(*arguments):
        done = repo.archline("baseline", "mark", record["id"], *arguments)
        [now] = records(repo)
        return done.returncode, now["status"], now.get("until"), now.get("reason")

    assert marked("open", "--until", "2999-1-2") == (0, "open", "2999-01-02", None)
    assert marked("wontfix", "--until", "2999-03-04")[0] == 2
    assert marked("open", "--until", "soon")[0] == 2
    assert marked("wontfix", "--until", "2999-03-04", "--reason", "old") == (
        (0, "wontfix", "2999-03-04", "old")
    )
    repo.archline("baseline", *given(repo, result()))
    assert repo.report("check", *given(repo, result()))["baseline"][0]["until"] == "2999-03-04"
    assert marked("wontfix", "--reason", "for good") == (0, "wontfix", None, "for good")


def test_a_day_that_is_written_otherwise_is_refused(repo):
    with_debt(repo)
    repo.write({BASELINE: repo.read(BASELINE).replace(b'"since"', b'"until":"1/2/27","since"')})
    done = repo.archline("next")
    assert (done.returncode, f'{BASELINE}:3: "until" must be a day' in done.stderr) == (2, True)


def test_a_record_outlasts_a_new_version_of_the_fingerprint(repo):
    with_debt(repo, "import os\n", result(fingerprints={"h/v1": "1", "h/v2": "2"}))
    upgraded = result(fingerprints={"h/v2": "2", "h/v3": "3"})
    assert codes(repo.report("check", *given(repo, upgraded))) == []


def test_the_record_of_a_warning_does_not_excuse_an_error(repo):
    with_debt(repo, "import os\n", result(level="warning"))
    assert "ruff/F401" in codes(repo.report("check", *given(repo, result())))
    repo.archline("baseline", *given(repo, result()))
    report = repo.report("check", "--since", "HEAD", *given(repo, result()))
    assert codes(report) == ["RULES_LOOSENED"]


def test_a_file_outside_a_sparse_checkout_keeps_its_records(repo):
    with_debt(repo).git("sparse-checkout", "set", "--cone", "src/orders", ".archline")
    repo.archline("baseline", "--prune", *given(repo))
    assert len(records(repo)) == 1


def test_a_file_that_the_tool_seems_to_have_skipped_keeps_its_records(repo):
    other = result(1, "src/web/__init__.py")
    with_debt(repo, "a\nb\nc\n", result(1), result(2), result(3), other)
    assert (
        "where the lines on record still stand"
        in repo.archline("baseline", *given(repo, other)).stderr
    )
    assert len(records(repo)) == 4
    warning = {"toolExecutionNotifications": [other | {"level": "warning"}]}
    repo.archline("baseline", *given(repo, result(1), invocations=[warning]))
    assert [each["about"]["file"] for each in records(repo)] == ["src/web/__init__.py", A]


def test_a_failure_is_only_told_if_it_is_in_code_that_the_run_is_not_about(repo):
    shop(repo, {"lint.cfg": "", A: "x"})

    def found(uri):
        failure = {"toolExecutionNotifications": [result(1, uri)]}
        return codes(repo.report("check", "src/orders", *given(repo, invocations=[failure])))

    assert (found("lint.cfg"), found(A)) == (["TOOL_FAILED"], [])


def test_a_notebooks_findings_go_by_their_messages(repo):
    shop(repo, {"a.ipynb": "{\n}"}).archline("baseline", *given(repo, result(9, "a.ipynb")))
    report = repo.report(
        "check", *given(repo, result(1, "a.ipynb"), result(9, "a.ipynb", text="b"))
    )
    assert [(each["message"], each["line"]) for each in report["findings"]] == [("b", None)]


def test_half_a_surrogate_pair_in_a_name_is_no_crash(repo):
    report = shop(repo).report("check", *given(repo, result(1, "a\ud800.py")))
    assert places(report["findings"]) == [("ruff/F401", "a?.py", 1)]


def test_a_held_record_follows_its_file(repo):
    with_debt(repo).git("mv", A, "src/orders/b.py")
    repo.commit()
    [step] = repo.report("next", "--code", "ruff")["next"]
    assert step["lines"] == [{"file": "src/orders/b.py", "line": 1}]


def test_two_marks_on_one_record_do_not_merge_into_a_third(repo):
    base = with_debt(repo).read(BASELINE)
    deferred = base.replace(b'"open"', b'"open","until":"2999-01-01"')
    with pytest.raises(InvalidInput, match="both sides changed the record"):
        merge_baselines(base, deferred, base.replace(b'"open"', b'"wontfix"'))
    assert b"2999" in merge_baselines(base, deferred, base)


def test_archlines_own_records_keep_their_lines_among_those_of_other_tools(repo):
    lines = with_debt(repo).read(BASELINE).split(b"\n")
    paid = b'{"id":"a","code":"SRC_ORPHAN","status":"open","about":{"diagram":""}}'
    repo.write({BASELINE: b"\n".join([*lines[:2], lines[2] + b",", paid, *lines[3:]])})
    assert places(repo.report("check")["findings"]) == [("BASELINE_STALE", BASELINE, 4)]


def test_a_result_about_a_folder_is_a_finding(repo):
    arguments = given(shop(repo), result(None, "src/web"))
    report = repo.report("check", *arguments)
    assert places(report["findings"]) == [("ruff/F401", "src/web", None)]
    assert (report["tools"][0]["excluded"], report["tools"][0]["notes"]) == (0, [])
    repo.archline("baseline", *arguments)
    assert codes(repo.report("check", *arguments)) == []


def test_a_paid_record_counts_in_the_reviews_row_for_linters(repo):
    with_debt(repo).write({A: "x = 1\n"})
    review = repo.archline("review", *given(repo)).stdout
    assert "| form | pass |" in review
    assert "| linters | 1 warning |" in review


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_offset_finds_its_line_whatever_the_line_ends(line_end):
    text = line_end.join(["a", "b", "c"])
    assert Texts(memory_tree({A: text})).line_at(A, text.index("c")) == 3


def test_a_check_reads_another_tools_record_once(repo, monkeypatch):
    session = with_debt(repo).session()
    read = []
    record_from_row = baseline.record_from_row

    def noting(row):
        read.append(row["code"])
        return record_from_row(row)

    monkeypatch.setattr(baseline, "record_from_row", noting)
    report = with_held_debt(session, check_working_tree(session, CheckRequest()).report)
    assert len(report.held) == 1
    assert read == ["ruff/F401"]
