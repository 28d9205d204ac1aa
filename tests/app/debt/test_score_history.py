"""`archline status --history`."""

import json

from support import Repo, graph

RULES = {"rules": [{"id": "R", "source": "a", "deny": ["c"]}]}
BASELINE = ".archline/baseline.json"


def rows(repo, count=20):
    history = repo.report("status", "--history", str(count))["history"]
    return [(row["subject"], row["score"] or row["unscored"]) for row in history]


def both(percent):
    return {"strict": percent, "lenient": percent}


def test_each_commit_that_matters_is_judged_as_it_was(repo):
    repo.commit({"a.py": ""}, "Code")
    repo.commit({"a.graph.json": graph("a>b", "a>c")}, "Draw")
    repo.commit({"a.matrix.json": RULES}, "Forbid")
    repo.commit({"notes.txt": "", "README.md": "Words"}, "Write")
    repo.commit({"archline.toml": "["}, "Break the config")
    repo.commit({"archline.toml": 'severity.UML023_DISALLOWED_EDGE = "off"'}, "Look away")
    repo.commit({BASELINE: "{"}, "Break the baseline")
    repo.git("rm", "-q", BASELINE, "archline.toml")
    repo.commit(None, "Look again")
    repo.git("checkout", "-qb", "topic")
    repo.commit({"a.graph.json": graph("a>b", "b>c")}, "Mend")
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
    repo.write({"a.graph.json": graph("a>c")})

    found = dict(rows(repo))
    assert "archline.toml" in found.pop("Break the config")
    assert BASELINE in found.pop("Break the baseline")
    assert list(found.items()) == [
        ("Merge", both(100)),
        ("Look again", both(50)),
        ("Look away", both(100)),
        ("Forbid", both(50)),
        ("Draw", both(100)),
        ("Code", "there is no diagram or rule"),
    ]
    text = repo.archline("status", "--history", "1").stdout
    assert text.endswith("  100.00%  100.00%  Merge\n")
    assert repo.git("status", "--porcelain") == " M a.graph.json\n"


def test_a_commit_is_judged_on_its_own_day_with_what_it_holds_for_tools(repo, tmp_path_factory):
    repo.write({"a.graph.json": graph("a>b"), "a.py": "x = 1\n"})
    results = [{"ruleId": "R", "level": "warning", "message": {"text": "No"}}]
    run = {"tool": {"driver": {"name": "lint"}}, "results": results}
    sarif = tmp_path_factory.mktemp("lint") / "a.sarif"
    sarif.write_text(json.dumps({"version": "2.1.0", "runs": [run]}))
    repo.archline("baseline", "--with", str(sarif))
    baseline = json.loads(repo.read(BASELINE))
    baseline["findings"][0] |= {"status": "wontfix", "until": "2020-06-01", "reason": "Later"}
    repo.write({BASELINE: baseline})
    repo.git("add", ".")
    repo.git("commit", "-qm", "Excuse", env={"GIT_COMMITTER_DATE": "2020-01-01T12:00:00Z"})

    status = repo.report("status", "--history", "1")
    [row] = status["history"]
    assert (row["date"], row["score"]["lenient"]) == ("2020-01-01", 100)
    assert row["score"]["strict"] == status["score"]["lenient"] < 100


def test_a_short_history_says_why(repo, tmp_path_factory):
    assert "there is no commit yet" in repo.archline("status", "--history", "3").stdout
    repo.commit({"a.graph.json": graph("a>b")}, "Draw")
    repo.commit({"a.graph.json": graph("a>b", "b>a")}, "Tangle")
    target = tmp_path_factory.mktemp("clone")
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(target))
    clone = Repo(target)
    assert rows(clone) == [("Tangle", both(0))]
    assert "the clone is shallow" in clone.archline("status", "--history", "3").stdout


def test_a_plain_folder_has_no_history(folder):
    done = folder.archline("status", "--history", "3")
    assert (done.returncode, "--history" in done.stderr) == (2, True)


def test_a_file_that_goes_and_comes_back_is_seen_as_each_commit_had_it(repo):
    repo.commit({"a.graph.json": graph("a>b", "a>c"), "a.matrix.json": RULES}, "Forbid")
    repo.git("mv", "a.matrix.json", "rules.txt")
    repo.commit(None, "Set aside")
    repo.commit({"a.matrix.json": {"default": "deny", "rules": []}}, "Forbid all")
    assert rows(repo) == [("Forbid all", both(0)), ("Set aside", both(100)), ("Forbid", both(50))]
