import pytest

from archline.checker.files.tree import MemoryTree
from archline.checker.languages import scanner
from archline.checker.languages.zones import Zones
from archline.checker.reporters import render
from support import check_files, codes, findings, graph, judged

ON = {"reconcile": True}
DENY = {"id": "R1", "source": "web", "deny": ["db"], "reason": "Go through core."}
TYPED = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import db\n"


def node(name, **fields):
    return {"id": name, "refs": [name], **fields}


def shop(web="", core="", *parts, matrix=None, **more):
    """web -> core -> db, drawn and imported. `web` and `core` are further lines of code."""
    diagram = graph(
        node("web"), node("core"), node("db"), "web>core", "core>db", *parts, archline=ON
    )
    files = {"web/__init__.py": "import core\n" + web, "core/__init__.py": "import db\n" + core}
    files |= {"db/__init__.py": "", "db/tables.py": "", "a.graph.json": diagram}
    return files | ({"a.matrix.json": matrix} if matrix else {}) | more


def places(report):
    return [(f["code"], f["file"], f["line"]) for f in report["findings"]]


def test_code_that_matches_passes():
    assert codes(check_files(shop("import os, web\n"))) == []


def test_an_undrawn_import_stands_at_its_line():
    assert places(check_files(shop("import db\n"))) == [
        ("SRC_UNDRAWN_IMPORT", "web/__init__.py", 2)
    ]


@pytest.mark.parametrize("drawn", [False, True])
def test_a_forbidden_import_cites_the_rule(drawn):
    report = check_files(shop("import db\n", "", *["web>db"] * drawn, matrix={"rules": [DENY]}))
    (finding,) = findings(report, "SRC_")
    assert (finding["code"], finding["reason"]) == ("SRC_DISALLOWED_IMPORT", "Go through core.")
    assert (finding["evidence"]["rule"], finding["evidence"]["drawn"]) == ("R1", drawn)


def test_layers_and_a_hidden_cycle():
    layers = [{"name": "top", "members": ["web"]}, {"name": "low", "members": ["core"]}]
    report = check_files(shop("", "import web\n", matrix={"layers": layers}))
    assert codes(report) == ["SRC_CYCLE", "SRC_LAYER_VIOLATION"]
    assert report["findings"][0]["evidence"]["cycle"] == ["core", "web", "core"]


def test_a_cycle_that_is_drawn_is_reported_once():
    assert codes(check_files(shop("", "import web\n", "core>web"))) == ["UML022_CYCLE"]


def test_text_groups_the_imports_of_a_pair():
    text = render(judged(shop("import db\nimport db.tables\n")), "text")
    assert (text.count("SRC_UNDRAWN_IMPORT"), "also at web/__init__.py:3" in text) == (1, True)


def test_an_unbacked_edge_and_a_runtime_call():
    files = shop("", "", "web>db")
    assert codes(check_files(files)) == ["SRC_UNBACKED_EDGE"]
    marked = files["a.graph.json"].replace(b'"web","to":"db"', b'"web","to":"db","import":false')
    assert codes(check_files(files | {"a.graph.json": marked})) == []


def test_a_container_covers_its_members():
    parts = (node("web"), node("core", parent="back"), node("db", parent="back"), {"id": "back"})
    files = shop("import db\n") | {
        "a.graph.json": graph(*parts, "web>back", "core>db", archline=ON)
    }
    rules = [
        {"id": "A", "source": "web", "allow": ["back"]},
        {"id": "B", "source": "core", "allow": ["db"]},
    ]
    assert codes(check_files(files | {"a.matrix.json": {"default": "deny", "rules": rules}})) == []


def test_the_longest_prefix_owns_a_file():
    tables = {"id": "tables", "refs": ["db/t*.py"]}
    report = check_files(shop("", "import db.tables\n", tables, "db>tables"))
    assert findings(report, "SRC_UNDRAWN")[0]["evidence"]["edge"]["to"] == "tables"


def test_public():
    report = check_files(shop("", "from db import tables\n", node("db", public=["db/__init__.py"])))
    assert places(report) == [("SRC_PRIVATE_IMPORT", "core/__init__.py", 2)]


def test_packages():
    orm = {"id": "orm", "packages": ["sqlalchemy"]}
    files = shop("", "import sqlalchemy.orm\nimport sqlalchemy_utils\n", orm, "db>orm")
    assert places(check_files(files))[1:] == [("SRC_UNDRAWN_IMPORT", "core/__init__.py", 2)]


@pytest.mark.parametrize(
    ("rule", "config", "counts"),
    [
        ({}, "count", True),
        ({}, "ignore", False),
        ({"typeOnly": "ignore"}, "count", False),
        ({"typeOnly": "count"}, "ignore", True),
    ],
)
def test_type_only_imports(rule, config, counts):
    files = shop(TYPED, matrix={"rules": [DENY | rule]}) | {
        "archline.toml": f'typeOnly = "{config}"'
    }
    assert codes(check_files(files)) == ["SRC_DISALLOWED_IMPORT"] * counts


def test_unowned_files_by_folder_and_only_in_judged_zones():
    extra = dict.fromkeys(["x/a.py", "x/b.py", "tests/c.py", "web/test_d.py"], "import db\n")
    (finding,) = check_files(shop() | extra)["findings"]
    assert finding["evidence"] == {"folder": "x", "files": ["x/a.py", "x/b.py"]}
    assert codes(check_files(shop() | extra | {"archline.toml": 'zones.vendor = ["x"]'})) == []


def test_a_text_diagram_is_reconciled():
    text = (
        "graph LR\n%% archline: reconcile refs web=web refs core=core refs db=db\nweb-->core-->db"
    )
    files = shop("import db\n") | {"a.mmd": text}
    del files["a.graph.json"]
    assert codes(check_files(files)) == ["SRC_UNDRAWN_IMPORT"]


@pytest.mark.parametrize("content", ['x = """', b"# coding: nope\n", b"x = '\xe9'\n"])
def test_a_file_that_cannot_be_scanned_is_reported(content):
    assert codes(check_files(shop() | {"web/bad.py": content})) == ["SRC_UNREADABLE"]


def test_a_missing_grammar_is_reported_and_never_passes(monkeypatch):
    monkeypatch.setattr(scanner, "_grammar_version", lambda language: ":" * (language == "python"))
    (finding,) = check_files(shop() | {"web/a.ts": "", "web/b.ts": ""})["findings"]
    assert ("2 files" in finding["message"], ".[scan]" in finding["help"]) == (True, True)
    with pytest.raises(scanner.MissingExtra):
        check_files({"a.graph.json": graph(node("web"), archline=ON), "web/a.go": ""})


def boundaries(**core):
    layers = [
        {"layer": "web", "paths": ["web/**"]},
        {"layer": "core", "paths": ["core/**"], **core},
    ]
    rules = {"layerBoundaries": layers, "excludePatterns": ["**/old.py"]}
    code = dict.fromkeys(["web/__init__.py", "core/a.py", "core/old.py"], "import web\n")
    return check_files(code | {"docs/project-config.json": {"architectureRules": rules}})


def test_layer_boundaries_need_no_diagram():
    assert places(boundaries(cannotImportFrom=["web"])) == [("SRC_LAYER_VIOLATION", "core/a.py", 1)]
    assert codes(boundaries()) == []


@pytest.mark.parametrize("core", [{"cannotImportFrom": ["wbe"]}, {"cannotImport": ["web"]}])
def test_a_slip_in_the_boundaries_is_an_error(core):
    assert codes(boundaries(**core)) == ["MATRIX_INVALID"]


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
            '<SCRIPT lang="ts">\nimport "../db/x"</SCRIPT>',
        ),
        ("a.astro", '---\n\nimport "../db/x"\n---\n<p>Hello</p>'),
    ],
)
def test_the_scripts_of_a_component_are_read(name, text):
    report = check_files(shop() | {f"web/{name}": text, "db/x.ts": ""})
    assert places(report) == [("SRC_UNDRAWN_IMPORT", f"web/{name}", 3)]


def test_a_misspelt_key_does_not_switch_the_boundaries_off():
    rules = {"layerBoundries": [{"layer": "a", "paths": ["a"], "cannotImportFrom": ["a"]}]}
    report = check_files({"docs/project-config.json": {"architectureRules": rules}})
    assert codes(report) == ["MATRIX_INVALID"]
