"""A rule's `layers`, `exhaustive`, and the matrix's own layers by path."""

from rules_by_path import MATRIX, found, messages, modules, path, places, stack, under

from support import check_files, codes, graph

UPWARD = "SRC_LAYER_VIOLATION"


def test_only_an_upward_import_is_refused():
    files = modules("p/top/x>p/low/x", "p/low/x>p/low/y", "p/low/y>p/top/y", "p/free>p/top/x")
    assert messages(stack("p/top", "p/low"), files) == [
        "p/low may not depend on the higher layer p/top (rule R)"
    ]


def test_the_parts_of_a_layer_may_import_each_other_unless_they_are_independent():
    files = modules("p/a/x>p/b/x", "p/a/x>p/a/y", "p/top/x")
    assert found(stack("p/top", ["p/a", "p/b"]), files) == []
    assert found(stack("p/top", ("p/a", "p/b")), files) == [f"p/a/x.py:1 {UPWARD}"]
    assert found(stack(("p/*",)), files) == [f"p/a/x.py:1 {UPWARD}"]


def test_a_file_is_in_the_first_layer_that_matches_it():
    files = modules("p/x>p/api/y", "p/api/y>p/z")
    assert found(stack("p/api", "p"), files) == [f"p/x.py:1 {UPWARD}"]


def test_each_value_of_a_capture_has_a_stack_of_its_own():
    files = modules("m/a/db/x>m/b/app/x", "m/b/db/x>m/b/app/x", "lib/x>m/a/app/x", "lib/y>top/x")
    assert found(stack("top", "m/{m}/app", "m/{m}/db", "lib"), files) == [
        f"lib/x.py:1 {UPWARD}",
        f"lib/y.py:1 {UPWARD}",
        f"m/b/db/x.py:1 {UPWARD}",
    ]


def test_a_chain_through_another_layer_is_left_to_that_layer():
    files = modules("p/mid/x>p/low/x", "p/low/x>p/help", "p/help>p/top/x")
    assert messages(stack("p/top", "p/mid", "p/low", transitive=True), files) == [
        "p/low may not depend on the higher layer p/top, as it does through p/help.py (rule R)"
    ]


def test_each_file_that_must_be_in_a_layer_is_reported():
    files = modules("m/a/__init__", "m/a/app/x", "m/a/db", "m/a/misc", "m/b/odd/x", "m/a/test_x")
    layers = [[{"module": "m/{m}/app"}], [{"module": "m/{m}/db"}]]
    stated = {"id": "R", "layers": layers, "exhaustive": [{"module": "m/{m}/*"}]}
    assert found(stated, files) == [
        "m/a/misc.py:1 SRC_UNLAYERED_FILE",
        "m/b/odd/x.py:1 SRC_UNLAYERED_FILE",
    ]


def test_a_container_need_not_be_in_a_layer():
    diagram = graph({"id": "all"}, {"id": "a", "parent": "all"}, "a>b")
    stated = {"id": "R", "layers": ["a", "b"], "exhaustive": ["*"]}
    assert codes(check_files(under(stated, {"a.graph.json": diagram}))) == []


def test_the_layers_of_the_matrix_may_be_paths():
    layers = [{"name": name, "members": [path(name)]} for name in ("top", "low")]
    report = check_files(modules("top/x>low/x", "low/y>top/x") | {MATRIX: {"layers": layers}})
    assert places(report) == [f"low/y.py:1 {UPWARD}"]
    assert report["findings"][0]["evidence"]["fromLayer"] == "low"
