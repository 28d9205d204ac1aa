import pytest

from support import graph

FILE = "docs/a.graph.json"
OLD = graph("a>b", "b>c", "c>d", "far>away", title="Old")
NEW = graph("a>b", "c>d", "far>away", "new", {"id": "b", "x": 1.5}, title="New")
TEXT = """\
~ title: "Old" -> "New"
~ node b
    x: (none) -> 1.5
+ node new: {"id":"new"}
- edge b -> c: {"from":"b","to":"c"}
"""


@pytest.fixture
def edited(repo):
    repo.commit({FILE: OLD})
    repo.write({FILE: NEW, "docs/old.json": OLD})
    return repo


@pytest.mark.parametrize(
    "arguments",
    [
        ["a.graph.json"],
        ["old.json", "a.graph.json"],
        [f"HEAD:{FILE}", "a.graph.json"],
        [f"main:{FILE}"],
        ["HEAD:./a.graph.json"],
        [f":{FILE}"],
    ],
)
def test_ways_to_name_the_two(edited, arguments):
    done = edited.archline("diff", *arguments, cwd="docs")
    assert (done.returncode, done.output) == (0, TEXT)


def test_json(edited):
    title, node, added, removed = edited.report("diff", FILE)["changes"]
    assert (title["before"], title["after"]) == ("Old", "New")
    assert (node["record"], node["fields"]) == ("node b", [{"name": "x", "after": 1.5}])
    assert added["change"] == "added" and "before" not in added
    assert (removed["change"], removed["section"]) == ("removed", "edges")
    assert edited.report("diff", FILE, FILE) == {"changes": []}


def test_the_picture_has_the_change_and_its_neighbours(edited):
    table, picture = edited.archline("diff", FILE, "--format=markdown").stdout.split("```mermaid")
    assert "| node b | changed | x |  | 1.5 |" in table
    assert all(text in picture for text in ('["a"]', '["d"]', '["#43; new"]', "linkStyle 0"))
    assert "far" not in picture


def test_text_stays_text_and_a_large_picture_is_cut(repo):
    odd = {"id": 'x"|\n```', "label": "<img> @all\x1b"}
    repo.write({FILE: graph(odd, *(f"n{n}" for n in range(59)))})
    shown = repo.archline("diff", FILE, "--format=markdown").stdout
    assert shown.count("```") == 2 and "Not drawn: 10 nodes" in shown
    assert not any(text in shown for text in ("<img>", "@all", "\x1b"))


def test_layout_order_and_spelling_are_not_changes(folder):
    folder.write(
        {"a": graph("b", {"id": "a", "x": 1}), "b": '{"nodes":[{"x":1.0,"id":"a"},{"id":"b"}]}'}
    )
    assert folder.archline("diff", "a", "b").stdout == "No changes.\n"


@pytest.mark.parametrize(
    ("name", "said"),
    [("twice", "twice:2: the id"), ("gone", "gone: No such"), ("nope:a", "neither a file nor")],
)
def test_bad_input(edited, name, said):
    edited.write({"twice": '{"nodes":[{"id":1},\n{"id":1}]}'})
    done = edited.archline("diff", name, FILE)
    assert done.returncode == 2 and said in done.stderr
