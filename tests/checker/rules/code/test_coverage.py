"""Edges that no import backs, and files that no node owns."""

from support import check_files, codes


def test_an_unbacked_edge_and_a_runtime_call(shop):
    files = shop("", "", "web>db")
    assert codes(check_files(files)) == ["SRC_UNBACKED_EDGE"]
    marked = files["a.graph.json"].replace(b'"web","to":"db"', b'"web","to":"db","import":false')
    assert codes(check_files(files | {"a.graph.json": marked})) == []


def test_unowned_files_by_folder_and_only_in_judged_zones(shop):
    extra = dict.fromkeys(["x/a.py", "x/b.py", "tests/c.py", "web/test_d.py"], "import db\n")
    (finding,) = check_files(shop() | extra)["findings"]
    assert finding["evidence"] == {"folder": "x", "files": ["x/a.py", "x/b.py"]}
    assert codes(check_files(shop() | extra | {"archline.toml": 'zones.vendor = ["x"]'})) == []
