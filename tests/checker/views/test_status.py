"""`archline status`."""


def score(repo):
    return repo.report("status")["diagrams"][0]["score"]


def test_paying_raises_the_strict_score_and_dismissing_does_not(shop):
    before, (best,) = score(shop), shop.report("next")["next"]
    assert (best["title"], best["removes"]) == ("Remove the dependency of db on core", 2)
    assert [line["file"] for line in best["lines"]] == ["db/a.py", "db/b.py"]
    for record in shop.report("check")["baseline"]:
        shop.archline("baseline", "mark", record["id"], "wontfix", "--reason", "Later")
    assert score(shop) == {"strict": before["strict"], "lenient": 100}
    assert shop.report("next")["next"] == []
    shop.write({"db/a.py": "", "db/b.py": ""})
    assert score(shop)["strict"] > before["strict"]


def test_a_broken_matrix_gives_no_score(shop):
    shop.write({"a.matrix.json": "{"})
    standing = shop.report("status")["diagrams"][0]
    assert (standing["verdict"], "score" in standing) == ("fail", False)
