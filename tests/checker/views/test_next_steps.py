"""`archline next`."""

from support import graph


def test_next_moves_a_file_that_is_in_the_wrong_node(shop):
    shop.write(
        {"web/errors.py": ""}
        | dict.fromkeys(["db/c.py", "db/d.py", "core/e.py"], "import web.errors")
    )
    assert shop.report("next")["next"][0]["title"] == "Move web/errors.py from web to db"
    shop.write({"web/errors.py": "import core"})
    assert "Move" not in shop.report("next")["next"][0]["title"]


def test_next_picks_the_edge_that_undoes_a_tangle(repo):
    repo.write({"a.graph.json": graph("a>b", "b>c", "a>c", "b>d", "d>c", "c>a", "lone")})
    first, *_, last = repo.report("next", "--count", "9")["next"]
    assert (first["title"], first["removes"]) == ("Remove the dependency of c on a", 1)
    assert last["severity"] == "warning"
