"""Cycles of imports."""

from support import check_files, codes


def test_layers_and_a_hidden_cycle(shop):
    layers = [{"name": "top", "members": ["web"]}, {"name": "low", "members": ["core"]}]
    report = check_files(shop("", "import web\n", matrix={"layers": layers}))
    assert codes(report) == ["SRC_CYCLE", "SRC_LAYER_VIOLATION"]
    assert report["findings"][0]["evidence"]["cycle"] == ["core", "web", "core"]


def test_a_cycle_that_is_drawn_is_reported_once(shop):
    assert codes(check_files(shop("", "import web\n", "core>web"))) == ["UML022_CYCLE"]


def test_a_known_tangle_that_grows_stands_at_the_new_import(shop, judge_change):
    before = shop("", "import web\n") | {"db/tables.py": "import core\n"}
    after = before | {"db/tables.py": "import core\nimport web\n"}
    added = judge_change(before, after, gate_base="base").added
    [cycle] = [finding for finding in added if finding.code.name == "SRC_CYCLE"]
    assert str(cycle.place) == "db/tables.py:2"
