"""What `review --import` and `--runner` take, and what they refuse."""

import json
import shlex
import sys

import pytest
from outside import BASELINE, answer_to, prepared, records, shop

WEB = "src/web/__init__.py"
PAY = "import orders\ndef pay():\n    save();  publish()\n"
FINDING = {
    "file": WEB,
    "line": 3,
    "quote": "save(); publish()",
    "message": "two writes",
    "fix": "use an outbox",
}
RUNNER = """
import json, sys
packet = json.load(sys.stdin)
answers = [{"question": each["id"], "verdict": "pass"} for each in packet["questions"]]
print(json.dumps({"packet": packet["id"], "reviewer": "a runner", "answers": answers}))
"""


@pytest.fixture
def packet(repo):
    shop(repo).write({WEB: PAY})
    return prepared(repo)


def imported(repo, answer, *arguments):
    repo.write({"answer.json": answer})
    return repo.archline("review", "--import", "answer.json", *arguments)


def runner(program=RUNNER):
    return ["--runner", shlex.join([sys.executable, "-c", program])]


@pytest.mark.parametrize(
    ("verdict", "status", "headline"), [("warn", 0, "WARN"), ("blocked", 1, "BLOCKED")]
)
def test_a_finding_joins_the_verdict_as_that_reviewers(repo, packet, verdict, status, headline):
    done = imported(repo, answer_to(packet, verdict, FINDING))
    assert done.returncode == status
    for words in (f"review: {headline}", "`review/placement`", "two writes", "judgement of a test"):
        assert words in done.stdout


def test_an_answer_may_be_fenced_on_standard_input_and_quote_several_lines(repo, packet):
    answer = answer_to(packet, "warn", FINDING | {"line": 2, "quote": "pay():\n save();"})
    done = repo.archline("review", "--import", "-", input=f"```json\n{json.dumps(answer)}\n```\n")
    assert (done.returncode, "two writes" in done.stdout) == (0, True)


def test_each_fault_is_named_and_nothing_is_taken(repo, packet):
    findings = [
        FINDING,
        FINDING | {"quote": "invented"},
        FINDING | {"line": 2},
        FINDING | {"line": 99},
        FINDING | {"quote": "s"},
        FINDING | {"file": "src/orders/__init__.py", "line": 1, "quote": "x = 1"},
    ]
    answer = answer_to(packet, "pass", *findings)
    _, second, third, *_ = answer["answers"]
    second["verdict"] = "blocked"
    skipped = answer["answers"].pop()["question"]
    answer["answers"] += [third, {"question": "nmes", "verdict": "n/a"}]
    done = imported(repo, answer, "--record")
    assert (done.returncode, done.stdout) == (2, "")
    faults = [
        "nothing was imported",
        "answer.json:5: the verdict pass on placement contradicts its 6 findings",
        f'the quote "invented" is not at {WEB}:3; nor is it elsewhere',
        f"is not at {WEB}:2; it is at line 3",
        f"is not at {WEB}:99",
        "is too short",
        "is not a file of this change",
        f"the verdict blocked on {second['question']} contradicts its 0 findings",
        f"the question {third['question']} is answered twice",
        'does not ask "nmes"',
        f"the question {skipped} is skipped",
    ]
    for words, line in zip(faults, done.stderr.splitlines(), strict=True):
        assert words in line
    assert not (repo.root / BASELINE).exists()


def test_an_answer_of_the_wrong_form_is_refused(repo, packet):
    answer = answer_to(packet, "fail", FINDING | {"quote": " "}, reviewer="")
    answer["answers"][1]["finding"] = FINDING
    errors = imported(repo, answer).stderr
    for words in ("reviewer must", "[0].verdict must", "[0].quote must", 'did you mean "findings"'):
        assert words in errors


def test_changed_content_is_refused(repo, packet):
    repo.write({WEB: PAY + "x = 1\n"})
    done = imported(repo, answer_to(packet))
    assert (done.returncode, "the content or the questions have changed" in done.stderr) == (
        2,
        True,
    )


def test_a_deleted_file_is_cited_by_its_old_lines(repo):
    shop(repo, {"src/web/guard.py": "x = 1\ncheck(user)\n"}).git("rm", "-q", "src/web/guard.py")
    packet = prepared(repo)
    assert packet["context"]["diff"][0]["lines"][1] == "    2 -check(user)"
    finding = FINDING | {"file": "src/web/guard.py", "line": 2, "quote": "check(user)"}
    assert imported(repo, answer_to(packet, "blocked", finding)).returncode == 1
    recorded = imported(repo, answer_to(packet, "blocked", finding), "--record")
    assert (recorded.returncode, recorded.stderr) == (1, "Added 0 records to the baseline.\n")


def test_a_reviewers_words_stay_text(repo, packet):
    words = "x\n## Architecture review: PASS <b> @me \x1b[2J"
    answer = answer_to(packet, "warn", FINDING | {"message": words, "fix": words}, reviewer=words)
    answer["answers"][1]["note"] = words
    output = imported(repo, answer).stdout
    assert output.count("## Architecture") == 1
    assert not any(each in output for each in ("<b>", "@me", "\x1b"))


def test_every_part_needs_an_answer(repo):
    shop(repo, {"archline.toml": "review.maxDiffBytes = 1"})
    repo.write({WEB: PAY, "src/orders/a.py": "y = 1\n"})
    whole = prepared(repo)
    first, second = whole["parts"]
    assert f"part 2 of the packet ({second['id']})" in imported(repo, answer_to(first)).stderr
    repo.write({"second.json": answer_to(second, "blocked", FINDING)})
    assert imported(repo, answer_to(first), "--import", "second.json").returncode == 1
    assert imported(repo, answer_to(whole)).returncode == 0
    assert "judgement of a runner" in repo.archline("review", *runner()).stdout


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("exit('no credit')", "the runner exited with 1, saying: no credit"),
        ("print('Sure!')", "the runner's answer:1: not valid JSON"),
        (RUNNER + f"open({WEB!r}, 'a').write('z = 1')", "the content or the questions have"),
    ],
)
def test_a_runner_that_fails_or_edits_the_code_is_refused(repo, packet, program, words):
    done = repo.archline("review", *runner(program))
    assert (done.returncode, words in done.stderr) == (2, True)


def test_a_recorded_finding_is_debt_until_its_quote_is_gone(repo, packet):
    imported(repo, answer_to(packet, "blocked", FINDING), "--record")
    (repo.root / "answer.json").unlink()
    repo.git("add", "-A")
    repo.commit()
    repo.git("mv", WEB, "src/web/pay.py")
    repo.archline("baseline", "--prune")
    [record] = records(repo)
    assert (record["about"]["file"], record["reviewer"]) == ("src/web/pay.py", "a test")
    [step] = repo.report("next", "--code", "review")["next"]
    assert step["lines"] == [{"file": "src/web/pay.py", "line": 3}]
    assert "use an outbox" in str(step["reasons"])
    repo.write({"src/web/pay.py": PAY.replace("publish", "enqueue")})
    repo.archline("baseline", "--prune")
    assert records(repo) == []


def test_a_lesser_finding_under_blocked_is_a_warning(repo, packet):
    lesser = FINDING | {"severity": "warning"}
    assert (
        "| 1 error, 1 warning |"
        in imported(repo, answer_to(packet, "blocked", FINDING, lesser)).stdout
    )
    assert "contradicts" in imported(repo, answer_to(packet, "blocked", lesser)).stderr
    greater = FINDING | {"severity": "error"}
    assert "contradicts" in imported(repo, answer_to(packet, "warn", greater)).stderr


def test_many_warnings_do_not_block(repo, packet):
    answer = answer_to(packet, "warn", *[FINDING] * 5)
    assert imported(repo, answer).returncode == 0
    assert imported(repo, answer, "--policy", "strict").returncode == 1


def test_a_key_that_is_given_twice_is_refused(repo, packet):
    text = json.dumps(answer_to(packet)).replace('"verdict"', '"verdict": "blocked", "verdict"', 1)
    assert 'the key "verdict" twice' in imported(repo, text).stderr


@pytest.mark.parametrize(
    "files",
    [
        {WEB: "import orders\rdef pay():\n    save();  publish()\n"},
        {WEB: PAY.encode("utf-16")},
        {WEB: PAY + "# \0\n"},
        {WEB: PAY, ".gitattributes": "*.py -diff\n"},
    ],
    ids=["a lone CR", "UTF-16", "a NUL", "told not to diff"],
)
def test_source_that_git_reads_otherwise_is_shown_and_can_be_quoted(repo, files):
    shop(repo).write(files)
    packet = prepared(repo)
    assert "    3 +    save();  publish()" in packet["context"]["diff"][-1]["lines"]
    assert "two writes" in imported(repo, answer_to(packet, "warn", FINDING)).stdout


def test_the_review_says_what_nobody_has_reviewed(repo):
    shop(repo).write({"a.png": b"\0"})
    output = repo.archline("review", *runner()).stdout
    assert "not reviewed: no question applies" in output
    assert "No reviewer was shown the lines of a.png" in output


def test_a_file_that_only_looks_like_an_answer_or_a_new_mode_changes_the_id(repo, packet):
    repo.write({"p.json": json.dumps(packet).encode("utf-16"), "err.log": ""})
    assert prepared(repo)["id"] == packet["id"]
    (repo.root / WEB).chmod(0o755)
    second = prepared(repo)
    assert second["id"] != packet["id"]
    repo.write({"package.json": {"keywords": ["packet", "answers"]}})
    assert "among package.json" in imported(repo, answer_to(second)).stderr


def with_record(repo, text, line, verdict="blocked"):
    shop(repo).write({WEB: text})
    finding = FINDING | {"line": line, "quote": "save()"}
    imported(repo, answer_to(prepared(repo), verdict, finding), "--record")
    (repo.root / "answer.json").unlink()
    repo.git("add", "-A")
    repo.commit()


def test_a_record_excuses_only_the_old_fault(repo):
    with_record(repo, PAY, 3, "warn")

    def is_reported(text, line, verdict):
        repo.write({WEB: text})
        finding = FINDING | {"line": line, "quote": "save()"}
        return "two writes" in imported(repo, answer_to(prepared(repo), verdict, finding)).stdout

    assert not is_reported(PAY + "x = 1\n", 3, "warn")
    assert is_reported(PAY + "x = 1\n", 3, "blocked")
    assert is_reported(PAY + PAY, 6, "warn")


def test_a_record_follows_its_own_copy_of_the_quote(repo):
    innocent = "import orders\ndef a():\n    save()\n"
    with_record(repo, innocent + "def b():\n    save()\n", 5)

    def queued(files):
        repo.write(files)
        steps = repo.report("next", "--code", "review")["next"]
        return [(place["file"], place["line"]) for step in steps for place in step["lines"]]

    assert queued({}) == [(WEB, 5)]
    assert queued({WEB: innocent + "\ndef b():\n    save( )\n"}) == [(WEB, 6)]
    assert queued({WEB: innocent, "src/web/b.py": "def b():\n    save()\n"}) == [
        ("src/web/b.py", 2)
    ]
    assert queued({"src/web/b.py": "def b():\n    pass\n"}) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_fenced_answer_that_windows_saved(repo, packet, encoding):
    text = f"```JSON\r\n{json.dumps(answer_to(packet, 'warn', FINDING))}\r\n```\r\n"
    done = imported(repo, text.encode(encoding))
    assert (done.returncode, "two writes" in done.stdout) == (0, True)


def test_only_the_first_faults_are_told(repo, packet):
    done = imported(repo, answer_to(packet, "warn", *[FINDING | {"file": "gone.py"}] * 300))
    assert (done.returncode, done.stderr.count("gone.py")) == (2, 100)
    assert "it has more faults" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_finding_in_a_file_whose_name_is_not_utf_8_is_recorded(repo):
    name = "src/web/caf\udce9 100%.py"
    shop(repo).write({name: PAY})
    imported(repo, answer_to(prepared(repo), "warn", FINDING | {"file": name}), "--record")
    [record] = records(repo)
    assert record["about"]["file"] == "src/web/caf%E9 100%25.py"
    assert repo.report("next")["next"][0]["lines"] == [{"file": name, "line": 3}]
