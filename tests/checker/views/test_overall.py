"""The overall scores, debt that counts by its severity, and the badge."""

import json
from xml.etree import ElementTree

import pytest

from archline.checker.views.badge import badge_svg
from archline.checker.views.debts import debts_of
from archline.checker.views.overall import overall_of
from archline.checker.views.scores import Score
from support import graph, judged

BY_PATH = {
    "a.matrix.json": {"rules": [{"id": "R", "source": {"path": "a"}, "deny": [{"path": "b"}]}]},
    "a/x.py": "import b.x\nimport b.y\nimport b.z\n",
    **dict.fromkeys(["b/x.py", "b/y.py", "b/z.py"], ""),
}


def overall(files):
    report = judged(files)
    return overall_of(report, debts_of(report))


def strict(files):
    return overall(files).scores.strict.percent


def words_of(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_other_tools_cut_the_scores_by_severity(shop, lint):
    assert shop.report("status")["score"] == {"strict": 44.44, "lenient": 44.44}
    options = lint(("E", "db/a.py", 1, "error"), ("W", "a.matrix.json", 1, "warning"))
    status = shop.report("status", *options)
    assert status["diagrams"][0]["score"]["strict"] == pytest.approx(44.44 * 1000 / 1003)
    assert status["score"]["strict"] == pytest.approx(44.44 * 1000 / 1004)

    # Neither a record, nor a mark, nor leaving the tool out raises the strict one.
    shop.archline("baseline", *options)
    for record in shop.report("check", *options)["baseline"]:
        if record["code"] == "ruff/E":
            shop.archline("baseline", "mark", record["id"], "wontfix", "--reason", "No")
    later = shop.report("status")["score"]
    assert later["strict"] == status["score"]["strict"]
    assert later["lenient"] == pytest.approx(44.44 * 1000 / 1001)


@pytest.mark.parametrize("errors", [1, 5000, 1_000_000])
def test_mending_one_of_many_findings_raises_the_score(errors):
    before = Score(9, 5, errors=errors).percent
    assert 0 < before < Score(9, 5, errors=errors - 1, warnings=1).percent <= 44.44
    assert before < Score(8, 4, errors=errors).percent


def test_rules_by_path_have_a_score_that_only_mending_raises():
    assert strict(BY_PATH) == pytest.approx(100 * 1000 / 1009)
    assert strict(BY_PATH | {"a/more.py": "import a.x\n"}) == strict(BY_PATH)
    assert strict(BY_PATH | {"a/x.py": '"""\n' + BY_PATH["a/x.py"]}) <= strict(BY_PATH)
    assert strict(BY_PATH | {"a/x.py": ""}) == 100


@pytest.mark.parametrize(
    ("files", "why_not"),
    [
        ({"a.py": ""}, "there is no diagram or rule"),
        ({"a.graph.json": graph("a")}, "there is no dependency to check"),
        ({"a.graph.json": graph("a>b"), "b.graph.json": "{"}, "b.graph.json cannot be read"),
        ({"a.graph.json": graph("a>b"), "a.matrix.json": "{"}, "a.matrix.json cannot be read"),
    ],
)
def test_what_cannot_be_scored(files, why_not):
    assert overall(files) == (None, why_not)


def test_a_tools_many_codes_in_unowned_files_take_one_line(folder, lint):
    folder.write({f"{number}.py": "x = 1\n" for number in range(200)})
    options = lint(*[(f"R{number}", f"{number}.py", 1, "error") for number in range(200)])
    text = folder.archline("status", *options).stdout
    assert "ruff: 200 new (1 ruff/R0, 1 ruff/R1, 1 ruff/R10 and 197 more)" in text
    assert len(text.splitlines()) < 6
    assert folder.report("status", *lint())["score"] == {"strict": 100, "lenient": 100}


def test_a_failed_linter_is_told_of_and_moves_no_score(shop):
    shop.write({"archline.toml": '[[linter]]\nname = "own"\ncommand = ["false"]\n'})
    done = shop.archline("status", "--linters", "--format", "badge")
    assert "TOOL_FAILED" in done.stderr
    assert words_of(done.stdout) == ["architecture", "44%"]
    assert shop.report("status", "--linters")["score"]["strict"] == 44.44


@pytest.mark.parametrize(
    ("score", "words"),
    [
        (Score(5, 0), "100%"),
        (Score(100_000, 1), "99%"),
        (Score(5, 0, warnings=1), "99%"),
        (Score(3, 1), "66%"),
        (None, "no score"),
    ],
)
def test_the_badge_never_flatters(score, words):
    assert words_of(badge_svg(score)) == ["architecture", words]


@pytest.mark.parametrize("source", ["db", {"path": "db"}])
def test_size_counts_by_severity_and_under_its_node(shop, source):
    matrix = json.loads(shop.read("a.matrix.json"))
    rules = [{"id": "S", "source": source, "maxLines": 2}]
    shop.write({"a.matrix.json": matrix | {"rules": rules}, "db/big.py": "x = 1\n" * 3})
    assert shop.report("status")["score"]["strict"] == pytest.approx(44.44 * 1000 / 1003)
    steps = shop.report("next", "--node", "db", "--count", "2")["next"]
    assert steps[1]["lines"][0]["file"] == "db/big.py"
