"""An `import` of which no use is found is judged by the most innocent file of its module."""

import pytest

from support import check_files, codes, graph

KIT = "Sources/Kit"
FILES = {
    "Package.swift": 'let p = Package(targets: [.target(name: "App"), .target(name: "Kit")])',
    "Sources/App/A.swift": "import Kit\n",
    f"{KIT}/Inner/A.swift": "public struct A {}\n",
    f"{KIT}/Outer/B.swift": "public struct B {}\n",
}
APP = {"id": "app", "refs": ["Sources/App"]}
HALVES = [{"id": "inner", "refs": [f"{KIT}/Inner"]}, {"id": "outer", "refs": [f"{KIT}/Outer"]}]
REFUSED = ["SRC_DISALLOWED_IMPORT"]


def verdict(parts, rules=(), **settings):
    files = FILES | {
        "a.graph.json": graph(APP, *parts, archline={"reconcile": True}),
        "a.matrix.json": {"rules": [{"id": "R1", **rule} for rule in rules], **settings},
    }
    return [code for code in codes(check_files(files)) if code.startswith("SRC_")]


@pytest.mark.parametrize("half", ["inner", "outer"])
def test_an_edge_to_any_of_its_nodes_draws_it(half):
    assert verdict([*HALVES, f"app>{half}"]) == []


def test_it_must_be_drawn():
    assert verdict(HALVES) == ["SRC_UNDRAWN_IMPORT"]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"deny": ["inner"]}, []),
        ({"deny": ["inner", "outer"]}, REFUSED),
        ({"only": ["outer"]}, []),
        ({"only": []}, REFUSED),
        ({"deny": [{"path": f"{KIT}/Inner"}]}, []),
        ({"deny": [{"path": f"{KIT}/**/*.swift"}]}, REFUSED),
        ({"deny": [{"path": f"{KIT}/Inner"}, {"path": f"{KIT}/Outer"}]}, REFUSED),
        ({"only": [{"path": f"{KIT}/Outer"}]}, []),
        ({"only": [{"path": "Sources/App"}]}, REFUSED),
        ({"deny": [{"package": "*"}]}, []),
    ],
)
@pytest.mark.parametrize("source", ["app", {"path": "Sources/App"}])
def test_it_is_refused_only_if_each_file_would_be(source, rule, expected):
    assert verdict([*HALVES, "app>outer"], [{"source": source, **rule}]) == expected


@pytest.mark.parametrize(("allowed", "expected"), [(f"{KIT}/Outer", []), ("Sources/App", REFUSED)])
def test_a_default_of_deny(allowed, expected):
    rule = {"source": {"path": "Sources/App"}, "allow": [{"path": allowed}]}
    assert verdict([*HALVES, "app>outer"], [rule], default="deny") == expected


@pytest.mark.parametrize(
    ("public", "expected"), [([f"{KIT}/Outer"], []), ([], ["SRC_PRIVATE_IMPORT"])]
)
def test_it_is_private_only_if_each_file_is(public, expected):
    assert verdict([{"id": "kit", "refs": [KIT], "public": public}, "app>kit"]) == expected


@pytest.mark.parametrize(
    ("recorded", "change"),
    [
        ("import Kit\nlet a = A()\n", {"Sources/App/A.swift": "import Kit\n"}),
        ("import Kit\n", {f"{KIT}/C.swift": "public struct C {}\n"}),
    ],
)
def test_its_record_outlasts_a_use_that_goes_and_a_file_that_comes(repo, recorded, change):
    diagram = graph(APP, {"id": "kit", "refs": [KIT]}, archline={"reconcile": True})
    files = FILES | {"a.graph.json": diagram, "Sources/App/A.swift": recorded}
    del files[f"{KIT}/Outer/B.swift"]
    repo.commit(files)
    repo.archline("baseline")
    repo.git("add", ".")
    repo.commit()
    repo.stage(change)
    assert codes(repo.report("check", "--staged")) == []
