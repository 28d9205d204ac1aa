"""Cycles of imports."""

from support import check_files, codes


def test_layers_and_a_hidden_cycle(shop):
    layers = [{"name": "top", "members": ["web"]}, {"name": "low", "members": ["core"]}]
    report = check_files(shop("", "import web\n", matrix={"layers": layers}))
    assert codes(report) == ["SRC_CYCLE", "SRC_LAYER_VIOLATION"]
    assert report["findings"][0]["evidence"]["cycle"] == ["core", "web", "core"]


def test_a_cycle_that_is_drawn_is_reported_once(shop):
    assert codes(check_files(shop("", "import web\n", "core>web"))) == ["UML022_CYCLE"]
