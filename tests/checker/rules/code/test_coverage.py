"""Edges that no import backs, and files that no node owns."""

import pytest

from archline.checker.files.tree import MemoryTree
from archline.checker.languages.zones.zoning import Zones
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


@pytest.mark.parametrize(
    ("path", "zone"),
    [
        ("lib/test/client.py", "production"),
        ("src/test/java/A.java", "test"),
        ("src/app.config.ts", "production"),
        ("vite.config.ts", "config"),
        (".eslintrc.js", "config"),
        ("scripts/a.spec.ts", "test"),
        ("scripts/run.py", "script"),
        ("tests/vendor/a.py", "vendor"),
        ("lib/setup.py", "production"),
        ("api/a.pb.go", "generated"),
    ],
)
def test_zones(path, zone):
    assert Zones(MemoryTree({"lib/__init__.py": b""}), {}).of(path) == zone
