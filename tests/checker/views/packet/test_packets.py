"""What `review --prepare` prints."""

import re

import pytest
from outside import given, prepared, result, shop

from archline.checker.config.reader import read_config
from archline.checker.rules.catalog import CODES
from archline.checker.views.packet.architecture import touched_nodes
from archline.checker.views.packet.questions import own_questions
from support import PROJECT, graph, judged

WEB = "src/web/__init__.py"
PAY = "import orders\ndef pay(): save(); publish()\n"


def asked(repo):
    return [question["id"] for question in prepared(repo)["questions"]]


def test_the_packet_has_the_change_and_its_context(repo):
    adr = "# Ports\n\nStatus: %s\n"
    shop(
        repo,
        {
            "archline.toml": 'review.references = ["STYLE.md"]',
            "STYLE.md": "Be plain.",
            "docs/adr/1.md": adr % "accepted",
            "docs/adr/2.md": adr % "superseded by 1",
            "docs/adr/3.md": adr % "proposed",
            "docs/adr/README.md": "An index.",
        },
    )
    for number in range(3):
        repo.commit({"src/orders/__init__.py": f"x = {number}\nimport os\n", "x.md": str(number)})
    repo.git("checkout", "-qb", "topic")
    repo.commit({"src/orders/__init__.py": "x = 9\nimport os\n"}, "Raise x")
    context = prepared(repo, *given(repo, result(2, "src/orders/__init__.py")))["context"]
    [file] = context["diff"]
    assert file["lines"] == ["      -x = 2", "    1 +x = 9", "    2  import os"]
    assert (file["node"], file["importedAt"]) == ("orders", [f"{WEB}:1"])
    assert [each["file"] for each in file["usuallyChangesWith"]] == ["x.md"]
    assert context["commits"] == ["Raise x"]
    assert [(node["id"], node["dependents"]) for node in context["nodes"]] == [
        ("orders", ["web -> orders"])
    ]
    assert context["rules"][0]["rules"][0]["reason"] == "Orders outlive the shop."
    assert context["decisions"] == [{"file": "docs/adr/1.md", "text": adr % "accepted"}]
    assert context["references"] == [{"file": "STYLE.md", "text": "Be plain."}]
    assert [(each["code"], each["status"]) for each in context["findings"]] == [
        ("ruff/F401", "older than this change")
    ]


def test_only_rules_by_path_that_name_a_changed_file_are_given(repo):
    rules = [
        {"id": name, "source": {"path": name}, "deny": [{"package": "os"}]} for name in ("a", "b")
    ]
    repo.commit({"architecture.matrix.json": {"rules": rules}, "a/m.py": "", "b/m.py": ""})
    repo.write({"a/m.py": "x = 1\n"})
    [matrix] = prepared(repo)["context"]["rules"]
    assert matrix["rules"] == rules[:1]


def test_the_id_is_that_of_the_content_and_the_questions(repo):
    shop(repo).git("checkout", "-qb", "topic")
    repo.write({WEB: PAY, "src/web/new.py": "y = 1\n"})
    (repo.root / "src/orders/__init__.py").rename(repo.root / "src/orders/main.py")
    first = prepared(repo)["id"]
    repo.git("add", "-A")
    assert prepared(repo)["id"] == first
    repo.commit()
    packet = repo.archline("review", "--prepare").stdout
    repo.write({"packet.json": packet, "out.md": "", "a.sarif": "{}"})
    assert prepared(repo)["id"] == first
    repo.write({WEB: PAY + " "})
    assert prepared(repo)["id"] != first


@pytest.mark.parametrize(
    ("files", "raised", "not_raised"),
    [
        ({WEB: PAY}, {"placement", "messaging", "transactions", "names"}, {"front-end", "tenancy"}),
        ({WEB: "import orders\nremit = tenantId\n"}, {"tenancy"}, {"messaging"}),
        ({"src/web/Cart.tsx": "let a"}, {"front-end", "clarity"}, {"migrations"}),
        ({"db/1.sql": "ALTER  TABLE a DROP b;"}, {"migrations"}, {"front-end"}),
        ({"README.md": "We publish a migration."}, set(), {"messaging", "migrations", "names"}),
    ],
)
def test_only_the_questions_that_apply_are_asked(repo, files, raised, not_raised):
    shop(repo).write(files)
    questions = set(asked(repo))
    assert (raised - questions, not_raised & questions) == (set(), set())


def test_a_project_has_its_own_questions_and_a_change_cannot_drop_one(repo):
    config = '[review]\noff = ["names"]\n[[review.question]]\nid = "money"\nask = "Cents?"\n'
    shop(repo, {"archline.toml": config + 'paths = ["src/web"]'}).write({WEB: PAY})
    before = asked(repo)
    assert ("money" in before, "names" in before) == (True, False)
    repo.write({"archline.toml": 'review.off = ["names", "placement"]'})
    assert asked(repo) == before
    assert "the review's question money, placement" in repo.archline("review").stdout
    repo.write({"archline.toml": 'review.off = ["nmes"]'})
    assert 'did you mean "names"' in repo.archline("review", "--prepare").stderr


def test_a_change_cannot_take_away_a_reference(repo):
    shop(repo, {"archline.toml": 'review.references = ["a.md"]', "a.md": "Be plain."})
    repo.write({"archline.toml": ""})
    assert [page["file"] for page in prepared(repo)["context"]["references"]] == ["a.md"]
    assert "takes a.md out of the review" in repo.archline("review").stdout


def test_a_large_change_is_split_by_node_and_nothing_is_cut(repo):
    shop(repo, {"archline.toml": "review.maxDiffBytes = 400"})
    sizes = {"src/web/a.py": 5, "src/web/b.py": 5, "src/orders/a.py": 15, "src/orders/b.py": 90}
    repo.write({path: f"x = '{path}'\n" * (size // 2) for path, size in sizes.items()})
    whole = prepared(repo)
    diffs = [part["context"]["diff"] for part in whole["parts"]]
    assert [[file["file"] for file in diff] for diff in diffs] == [
        ["src/orders/a.py"],
        ["src/orders/b.py"],
        ["src/web/a.py", "src/web/b.py"],
    ]
    assert len(diffs[1][0]["lines"]) == 45
    assert prepared(repo, "--part", "3") == whole["parts"][2]
    assert "only 3 parts" in repo.archline("review", "--prepare", "--part", "4").stderr


def test_files_that_nobody_wrote_are_listed_without_their_lines(repo):
    shop(repo, {"src/web/old.py": "x = 1\n"})
    generated = "# Code generated by a tool. DO NOT EDIT.\nx = 2\n"
    repo.write({"uv.lock": "a", "a.png": b"\0\1", "src/web/new_pb2.py": generated})
    repo.write({"src/web/old.py": generated})
    shown = {file["file"]: "lines" in file for file in prepared(repo)["context"]["diff"]}
    assert shown == {
        "a.png": False,
        "src/web/new_pb2.py": False,
        "src/web/old.py": True,
        "uv.lock": False,
    }


def test_archlines_own_questions_have_distinct_ids():
    ids = [question.id for question in own_questions()]
    assert len(set(ids)) == len(ids) > 0


def test_the_manual_lists_every_question_and_shows_valid_settings():
    page = (PROJECT / "docs/judgement.md").read_text()
    assert [each.id for each in own_questions() if f"`{each.id}`" not in page] == []
    [settings] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert read_config("archline.toml", settings.encode(), CODES).review.questions[0].id == "money"


def test_a_node_lists_only_its_nearest_dependents():
    chain = [f"n{i + 1}>n{i}" for i in range(60)]
    report = judged({"a.graph.json": graph({"id": "n0", "refs": ["a.txt"]}, *chain), "a.txt": ""})
    [row] = touched_nodes(report, ["a.txt"])
    assert (len(row["dependents"]), row["hasMoreDependents"]) == (50, True)
    assert row["dependents"][0] == "n1 -> n0"
