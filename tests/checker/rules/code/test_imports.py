"""Imports that the diagram does not show, or that pass by a node's public files."""

import pytest

from archline.checker.reporters import render
from support import check_files, codes, findings, graph, judged

ON = {"reconcile": True}


def node(name, **fields):
    return {"id": name, "refs": [name], **fields}


def test_code_that_matches_passes(shop):
    assert codes(check_files(shop("import os, web\n"))) == []


def test_an_undrawn_import_stands_at_its_line(shop, places):
    assert places(check_files(shop("import db\n"))) == [
        ("SRC_UNDRAWN_IMPORT", "web/__init__.py", 2)
    ]


def test_text_groups_the_imports_of_a_pair(shop):
    text = render(judged(shop("import db\nimport db.tables\n")), "text")
    assert (text.count("SRC_UNDRAWN_IMPORT"), "also at web/__init__.py:3" in text) == (1, True)


def test_a_container_covers_its_members(shop):
    parts = (node("web"), node("core", parent="back"), node("db", parent="back"), {"id": "back"})
    files = shop("import db\n") | {
        "a.graph.json": graph(*parts, "web>back", "core>db", archline=ON)
    }
    rules = [
        {"id": "A", "source": "web", "allow": ["back"]},
        {"id": "B", "source": "core", "allow": ["db"]},
    ]
    assert codes(check_files(files | {"a.matrix.json": {"default": "deny", "rules": rules}})) == []


def test_the_longest_prefix_owns_a_file(shop):
    tables = {"id": "tables", "refs": ["db/t*.py"]}
    report = check_files(shop("", "import db.tables\n", tables, "db>tables"))
    assert findings(report, "SRC_UNDRAWN")[0]["evidence"]["edge"]["to"] == "tables"


def test_public(shop, places):
    report = check_files(shop("", "from db import tables\n", node("db", public=["db/__init__.py"])))
    assert places(report) == [("SRC_PRIVATE_IMPORT", "core/__init__.py", 2)]


def test_packages(shop, places):
    orm = {"id": "orm", "packages": ["sqlalchemy"]}
    files = shop("", "import sqlalchemy.orm\nimport sqlalchemy_utils\n", orm, "db>orm")
    assert places(check_files(files))[1:] == [("SRC_UNDRAWN_IMPORT", "core/__init__.py", 2)]


def test_a_text_diagram_is_reconciled(shop):
    text = (
        "graph LR\n%% archline: reconcile refs web=web refs core=core refs db=db\nweb-->core-->db"
    )
    files = shop("import db\n") | {"a.mmd": text}
    del files["a.graph.json"]
    assert codes(check_files(files)) == ["SRC_UNDRAWN_IMPORT"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.vue",
            '<!-- <script>import "../core/x"</script> -->\n'
            '<script generic="T<U>">\nimport "../db/x"\n</script>',
        ),
        (
            "a.svelte",
            '<script src="y" />\n<p>import "../core/x"</p>'
            '<script lang="ts">\nimport "../db/x"</script>',
        ),
        ("a.astro", '---\n\nimport "../db/x"\n---\n<p>Hello</p>'),
    ],
)
def test_the_scripts_of_a_component_are_read(shop, places, name, text):
    report = check_files(shop() | {f"web/{name}": text, "db/x.ts": ""})
    assert places(report) == [("SRC_UNDRAWN_IMPORT", f"web/{name}", 3)]


def test_an_edge_between_containers_draws_imports_at_any_depth():
    depth = 600
    nodes = []
    files = {}
    for side in "ab":
        nodes.append({"id": f"{side}0"})
        for level in range(1, depth):
            name = f"{side}{level}"
            nodes.append({"id": name, "parent": f"{side}{level - 1}", "refs": [f"{name}.py"]})
            files[f"{name}.py"] = ""
    for level in range(1, depth):
        files[f"a{level}.py"] = f"import b{level}\n"
    files["a.graph.json"] = graph(*nodes, "a2>b0", "b0>a5", archline={"reconcile": True})
    assert [each["message"] for each in findings(check_files(files), "SRC_")] == [
        "nothing in b0 imports a5",
        "a1 imports b1, and the diagram has no such edge",
    ]
