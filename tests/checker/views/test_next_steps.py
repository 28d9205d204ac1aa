"""`archline next`."""

import random

import pytest

from archline.checker.views import next_steps
from support import graph, judged


def test_next_moves_a_file_that_is_in_the_wrong_node(shop):
    shop.write(
        {"web/errors.py": ""}
        | dict.fromkeys(["db/c.py", "db/d.py", "core/e.py"], "import web.errors")
    )
    assert shop.report("next")["next"][0]["title"] == "Move web/errors.py from web to db"
    shop.write({"web/errors.py": "import core"})
    assert "Move" not in shop.report("next")["next"][0]["title"]


def test_the_command_that_next_gives_pays_the_debt(shop):
    shop.write(
        {"web/errors.py": ""}
        | dict.fromkeys(["db/c.py", "db/d.py", "core/e.py"], "import web.errors")
    )
    command = "archline move web/errors.py db/errors.py"
    assert shop.report("next")["next"][0]["command"] == command
    assert f"\n   {command}\n" in shop.archline("next").stdout
    assert "The move pays:" in shop.archline(*command.split()[1:]).stderr
    assert "web/errors.py" not in shop.archline("next").stdout


def test_next_gives_no_command_that_would_overwrite_a_file(shop):
    shop.write(
        {"web/errors.py": ""}
        | dict.fromkeys(["db/errors.py", "db/d.py", "core/e.py"], "import web.errors")
    )
    [step] = shop.report("next")["next"]
    assert (step["title"], "command" in step) == ("Move web/errors.py from web to db", False)


def test_next_picks_the_edge_that_undoes_a_tangle(repo):
    repo.write({"a.graph.json": graph("a>b", "b>c", "a>c", "b>d", "d>c", "c>a", "lone")})
    first, *_, last = repo.report("next", "--count", "9")["next"]
    assert (first["title"], first["removes"]) == ("Remove the dependency of c on a", 1)
    assert last["severity"] == "warning"


def step(title, lines, reasons, *, severity="error", removes=1, untangles=0):
    """A step as the JSON has it. Each of `lines` is "file:line"."""
    places = []
    for place in lines:
        file, line = place.split(":")
        places.append({"file": file, "line": int(line)})
    return {
        "title": title,
        "severity": severity,
        "removes": removes,
        "untangles": untangles,
        "reasons": reasons,
        "lines": places,
        "records": [],
    }


def with_code(sources, *edges, **fields_of_b):
    """The packages a and b, and a diagram that has their nodes on lines 6 and 7."""
    a = {"id": "a", "refs": ["a"]}
    b = {"id": "b", "refs": ["b"], **fields_of_b}
    diagram = graph(a, b, *edges, archline={"reconcile": True})
    return {"a.graph.json": diagram, "a/__init__.py": "", "b/__init__.py": ""} | sources


def denying(target, **fields):
    return {"a.matrix.json": {"rules": [{"id": "R", "source": "a", "deny": [target], **fields}]}}


STEPS = {
    "mend one finding": (
        {"a.graph.json": graph("a>b", "lone")},
        step(
            "lone has no edge",
            ["a.graph.json:5"],
            ["draw its edges, or remove it"],
            severity="warning",
        ),
    ),
    "remove a forbidden edge": (
        {"a.graph.json": graph("a>b")} | denying("b", reason="Keep out."),
        step(
            "Remove the dependency of a on b",
            ["a.graph.json:7"],
            ["a may not depend on b (rule R)", "Keep out."],
        ),
    ),
    "remove the first edge of a forbidden chain": (
        {"a.graph.json": graph("a>b", "b>c")} | denying("c", transitive=True),
        step(
            "Remove the dependency of a on b",
            ["a.graph.json:8"],
            ["a may not depend on c, as it does through b (rule R)"],
        ),
    ),
    "remove a forbidden edge and its imports": (
        with_code({"a/__init__.py": "import b\n\nimport b\n"}, "a>b") | denying("b"),
        step(
            "Remove the dependency of a on b",
            ["a/__init__.py:1", "a/__init__.py:3", "a.graph.json:10"],
            ["a may not depend on b (rule R)"],
            removes=3,
        ),
    ),
    "remove an edge that no import backs": (
        with_code({}, "a>b"),
        step(
            "Remove the dependency of a on b",
            ["a.graph.json:10"],
            ["nothing in a imports b"],
            severity="warning",
        ),
    ),
    "undo a tangle": (
        {"a.graph.json": graph("a>b", "b>a")},
        step(
            "Remove the dependency of a on b",
            ["a.graph.json:7"],
            ["It takes 2 edges off every cycle."],
            untangles=2,
        ),
    ),
    "shrink a tangle": (
        {"a.graph.json": graph("a>b", "b>a", "b>c", "c>b")},
        step(
            "Remove the dependency of a on b",
            ["a.graph.json:8"],
            ["It takes 2 edges off every cycle."],
            removes=0,
            untangles=2,
        ),
    ),
    "undo a tangle of imports": (
        with_code({"a/__init__.py": "import b\n", "b/__init__.py": "import a\n"}, "a>b"),
        step(
            "Remove the dependency of b on a",
            ["b/__init__.py:1"],
            ["b imports a, and the diagram has no such edge", "It takes 2 edges off every cycle."],
            removes=2,
            untangles=2,
        ),
    ),
    "draw an import": (
        with_code({"a/__init__.py": "import b\n"}),
        step(
            "a imports b, and the diagram has no such edge",
            ["a/__init__.py:1"],
            [
                "remove the import, or draw the edge from a at a.graph.json:6; "
                "`archline sync` does that"
            ],
        ),
    ),
    "use what is public": (
        with_code({"a/__init__.py": "import b\n"}, "a>b", public=["b/api.py"]),
        step(
            "a imports b/__init__.py, which is private to b",
            ["a/__init__.py:1"],
            ["remove the import, or use what is public at a.graph.json:7: b/api.py"],
        ),
    ),
    "move a file": (
        with_code({"b/x.py": ""} | dict.fromkeys(["a/p.py", "a/q.py", "a/r.py"], "import b.x\n"))
        | denying("b"),
        step(
            "Move b/x.py from b to a",
            ["b/x.py:1", "a.graph.json:6"],
            [
                "3 forbidden imports lead to it; there it breaks no rule.",
                "Move it, or add it to the refs of a.",
            ],
            removes=3,
        )
        | {"command": "archline move b/x.py a/x.py"},
    ),
}


@pytest.mark.parametrize("kind", STEPS)
def test_each_kind_of_step(folder, kind):
    files, expected = STEPS[kind]
    folder.write(files)
    assert folder.report("next")["next"] == [expected]


def test_a_step_names_the_records_that_it_pays(shop):
    records = shop.report("check")["baseline"]
    in_db = [found["id"] for found in records if found["file"] in ("db/a.py", "db/b.py")]
    [best] = shop.report("next")["next"]
    assert len(in_db) == 2
    assert best["records"] == sorted(in_db)


def ring(size):
    return [f"n{number}>n{(number + 1) % size}" for number in range(size)]


def test_any_cut_of_a_long_ring_frees_all_of_it(folder):
    folder.write({"a.graph.json": graph(*ring(1500))})
    steps = folder.report("next", "--count", "1500")["next"]
    assert len(steps) == 1500
    assert {(each["untangles"], each["removes"]) for each in steps} == {(1500, 1)}
    assert steps[0]["reasons"] == ["It takes 1,500 edges off every cycle."]


def test_a_long_ring_with_a_detour_is_best_cut_where_both_ways_pass():
    report = judged({"a.graph.json": graph(*ring(1500), "n0>x", "x>y", "y>n2")})
    steps = next_steps.next_steps(report, report.findings)
    assert [each.untangles for each in steps] == [1503] * 1498 + [2, 2]


def test_a_cut_that_is_not_weighed_says_so(monkeypatch):
    monkeypatch.setattr(next_steps, "_MOST_EDGES_VISITED", 1)
    report = judged({"a.graph.json": graph("a>b", "b>a", "b>c", "c>b", "c>a", "a>c")})
    reasons = [each.reasons[0] for each in next_steps.next_steps(report, report.findings)]
    assert reasons == [
        "It takes 1 edge off every cycle.",
        "It takes at least 1 edge off every cycle; the tangle is too large to weigh each cut.",
    ]


def on_cycles(edges):
    reach = set(edges)
    for middle in {source for source, _ in edges}:
        before = [source for source, target in reach if target == middle]
        after = [target for source, target in reach if source == middle]
        reach.update((source, target) for source in before for target in after)
    return sum((target, source) in reach for source, target in edges)


@pytest.mark.parametrize("seed", range(40))
def test_what_a_cut_frees_agrees_with_brute_force(seed):
    chance = random.Random(seed)
    edges = {tuple(edge.split(">")) for edge in ring(9)}
    edges |= {(f"n{chance.randrange(9)}", f"n{chance.randrange(9)}") for _ in range(seed % 5)}
    report = judged({"a.graph.json": graph(*map(">".join, sorted(edges)))})
    steps = next_steps.next_steps(report, report.findings)
    assert steps
    for each in steps:
        *_, source, _, target = each.title.split()
        assert each.untangles == len(edges) - on_cycles(edges - {(source, target)})
