"""Each node's figures in `archline status`."""

from support import graph


def figures(status):
    nodes = status["diagrams"][0]["nodes"]
    return {node.pop("id"): tuple(node.values()) for node in nodes}


def test_the_figures_of_code(shop):
    shop.write({"db/test_a.py": "import web\n", "db/b.py": "\ufeffimport core\r\n\r\nx = 1"})
    # Files, lines, fan-in, fan-out, instability and debt.
    assert figures(shop.report("status")) == {
        "web": (1, 1, 2, 1, 0.33, 2),
        "core": (1, 2, 2, 2, 0.5, 4),
        "db": (3, 4, 1, 1, 0.5, 3),
        "mail": (1, 1, 0, 1, 1.0, 0),
    }


def test_a_container_has_its_members_files_and_only_their_outside_ties(folder):
    members = [{"id": name, "parent": "box", "refs": [f"{name}.py"]} for name in "ab"]
    diagram = graph("box", *members, "a>b", "a>c", "b>c", "d>a", "lone")
    folder.write({"a.graph.json": diagram, "a.py": "x = 1\n", "b.py": "x = 1\n"})
    found = figures(folder.report("status"))
    assert found["box"] == (2, 2, 1, 1, 0.5, 0)
    assert found["a"] == (1, 1, 1, 2, 0.67, 0)
    assert found["lone"] == (0, 0, 0, 0, None, 1)


def test_the_text_is_short_and_the_json_has_all(folder):
    folder.write({"a.graph.json": graph(*[f"n{at}>n{at + 1}" for at in range(1998)], "lone")})
    lines = folder.archline("status").stdout.splitlines()
    assert len(lines) < 25
    assert lines[4].endswith(" 1  lone")
    assert len(figures(folder.report("status"))) == 2000
