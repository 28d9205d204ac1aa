"""What each selector chooses, in the code and in a drawing."""

import pytest
from rules_by_path import MATRIX, found, messages, modules, path, places, rule, under

from support import check_files, codes, findings, graph

REFUSED = "SRC_DISALLOWED_IMPORT"
IMPORTS = "import p.a\nimport p.ab\nimport p.pack\nimport p.pack.deep.leaf\nimport p.pack.one\n"
TREE = {
    "user.py": IMPORTS + "import json.tool\nimport attrs\nimport sqlalchemy.orm\nimport p.gone\n",
    **dict.fromkeys(["p/__init__.py", "p/a.py", "p/ab.py", "p/pack/__init__.py"], ""),
    **dict.fromkeys(["p/pack/deep/leaf.py", "p/pack/one.py"], ""),
}


@pytest.mark.parametrize(
    ("selector", "lines"),
    [
        (path("p/pack"), [3, 4, 5]),
        (path("./p/pack/"), [3, 4, 5]),
        (path("p/pack/**"), [3, 4, 5]),
        (path("p/a*"), [1, 2]),
        (path("p/?.py"), [1]),
        (path("**/leaf.py"), [4]),
        (path("p/*/deep"), [4]),
        (path("p", **{"not": [path("p/pack", **{"not": [path("**/one.py")]})]}), [1, 2, 5, 9]),
        (path("p/pack", regex="one|leaf"), [4, 5]),
        ({"module": "p/a"}, [1]),
        ({"module": "p/pack"}, [3, 4, 5]),
        ({"module": "p/pack", "exact": True}, [3]),
        ({"module": "p/pack/*"}, [4, 5]),
        ({"module": "p/pack/*", "exact": True}, [5]),
        ({"module": "p/pack/**", "exact": True}, [4, 5]),
        ({"regex": r"^p/(?!pack)\w\w\.py"}, [2]),
        ({"package": "sqlalchemy"}, [8]),
        ({"package": "sqlalchemy.orm"}, [8]),
        ({"package": "sql"}, []),
        ({"package": "*"}, [6, 7, 8]),
        ({"package": "*", "not": [{"standard": True}, {"package": "attrs"}]}, [8]),
        ({"package": "*", "regex": "^at"}, [7]),
        ({"standard": True}, [6]),
        ({"unresolved": True}, [9]),
    ],
    ids=str,
)
def test_what_it_chooses(selector, lines):
    refused = [each for each in found(rule("user.py", deny=selector), TREE) if REFUSED in each]
    assert refused == [f"user.py:{line} {REFUSED}" for line in lines]


def test_standard_is_by_the_language_of_the_importer():
    files = {"a.py": "import fs\nimport json\n", "b.ts": 'import "json";\nimport "node:fs";\n'}
    assert found(rule("**", deny={"standard": True}), files) == [
        f"a.py:2 {REFUSED}",
        f"b.ts:2 {REFUSED}",
    ]


FEATURES = modules("f/cart/ui>f/cart/model", "f/pay/ui>f/cart/model", "f/pay/model")


@pytest.mark.parametrize(
    ("source", "own"),
    [
        (path("f/{name}"), path("f/{name}")),
        ({"module": "f/{name}"}, {"module": "f/{name}"}),
        ({"regex": "^f/(?P<name>[^/]+)/"}, path("f/{name}")),
        (path("f/{name}/ui.py"), {"regex": "^f/{name}/"}),
    ],
    ids=str,
)
def test_a_capture_means_the_same_text_in_the_other_selectors(source, own):
    stated = rule(source, deny=path("f", **{"not": [own]}))
    assert found(stated, FEATURES) == [f"f/pay/ui.py:1 {REFUSED}"]


@pytest.mark.parametrize("name", ["(group)", "[id]", "a+b", "données"])
def test_a_captured_name_is_only_text(name):
    files = {
        f"f/{name}/a.ts": 'import "./b";\nimport "../x/c";\n',
        f"f/{name}/b.ts": "",
        "f/x/c.ts": "",
    }
    for own in (path("f/{name}"), {"regex": "^f/{name}/"}):
        stated = rule("f/{name}", deny=path("f", **{"not": [own]}))
        assert found(stated, files) == [f"f/{name}/a.ts:2 {REFUSED}"]


def test_a_part_may_import_itself():
    assert messages(rule("f/*", deny="f/*"), FEATURES) == [
        "f/pay may not depend on f/cart (rule R)"
    ]
    assert found(rule("f", deny="f/cart"), FEATURES) == [f"f/pay/ui.py:1 {REFUSED}"]
    assert found(rule("f/pay", deny="f"), FEATURES) == [f"f/pay/ui.py:1 {REFUSED}"]
    assert len(found(rule({"regex": "^f/"}, deny={"regex": "^f/"}), FEATURES)) == 2


NODES = [
    {"id": "cart", "tags": ["shop"]},
    {"id": "cart.app", "parent": "cart", "refs": ["f/cart/ui.py"], "tags": ["ui"]},
    {"id": "cart.db", "parent": "cart", "refs": ["f/cart/model.py"], "tags": "data"},
    {"id": "pay.app", "refs": ["f/pay/ui.py"], "tags": ["ui"]},
    {"id": "pay.db", "refs": ["f/pay/model.py"]},
]
OF_OTHERS = {"id": "*.db", "not": [{"id": "{m}.db"}]}


@pytest.mark.parametrize(
    "stated",
    [
        {"source": {"id": "{m}.app"}, "deny": [OF_OTHERS]},
        {"source": {"id": "{m}.app"}, "only": [{"id": "{m}.*"}]},
        {"source": ["pay.app", "pay.db"], "deny": [{"tag": "shop"}]},
        {"source": {"tag": "ui", "not": [{"tag": "shop"}]}, "deny": [{"tag": "data"}]},
        {"source": {"id": "*", "regex": "^pay"}, "deny": ["cart.db"]},
        {"source": "pay.app", "deny": [path("f/cart")]},
        {"source": path("f/pay"), "deny": ["cart"]},
        {"source": path("f/{m}"), "only": [path("f/{m}")]},
        {"layers": [["cart"], ["pay.*"]]},
        {"layers": [{"independent": [path("f/*")]}]},
    ],
    ids=str,
)
def test_an_edge_is_judged_as_its_import_is(stated):
    edges = ["cart.app>cart.db", "pay.app>cart.db", "pay.app>pay.db"]
    stated = {"id": "R", **stated}
    drawn = check_files(under(stated, FEATURES | {"a.graph.json": graph(*NODES, *edges)}))
    [finding] = findings(drawn, "UML")
    edge = finding["evidence"]["edge"]
    assert (edge["from"], edge["to"]) == ("pay.app", "cart.db")

    held = graph(*NODES, archline={"reconcile": "rules"})
    report = check_files(under(stated, FEATURES | {"a.graph.json": held}))
    assert [each.split()[0] for each in places(report) if "SRC_" in each] == ["f/pay/ui.py:1"]


def test_an_edge_to_a_node_that_a_path_covers_only_in_part_is_not_refused():
    nodes = [{"id": "cart", "refs": ["f/cart"]}, {"id": "pay", "refs": ["f/pay"]}]
    files = modules("f/pay/ui>f/cart/ui", "f/cart/model") | {
        "a.graph.json": graph(*nodes, "pay>cart")
    }
    assert found(rule("f/pay", deny="f/cart/model.py"), files) == []
    assert found(rule("f/pay", only="f/cart/ui.py"), files) == []


def test_a_package_chooses_the_node_that_stands_for_it():
    nodes = [{"id": "core"}, {"id": "orm", "packages": ["sqlalchemy"]}]
    files = {"a.graph.json": graph(*nodes, "core>orm")}
    stated = {"id": "R", "source": "core", "deny": [{"package": "sql*"}]}
    assert codes(check_files(under(stated, files))) == ["UML023_DISALLOWED_EDGE"]


def test_a_selector_that_matches_no_file_is_reported_unless_it_need_not():
    files = modules("a/x", "b/y")
    denied = [path("c"), path("d", optional=True), {"package": "never"}, path("b/{n}")]
    stated = rule("a/{n}", deny=denied)
    assert messages(stated, files) == ['"c" in deny of rule R matches no file']


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"deny": [{"pth": "b"}]}, 'deny[0].pth is not a known key; did you mean "path"?'),
        ({"deny": [{"path": "b", "tag": "t"}]}, "write one selector for each"),
        ({"deny": [{"not": ["a"]}]}, 'needs one of "id"'),
        ({"deny": [path("/b")]}, "must start at the repository root"),
        ({"deny": [path("b\\c")]}, "write / between folders"),
        ({"deny": [path("b/*.{ts,js}")]}, "has a choice in braces"),
        ({"deny": [{"regex": "(b"}]}, "is not a regular expression: missing )"),
        ({"deny": [path("b/{nmae}")]}, 'which source does not capture; did you mean "name"?'),
        ({"deny": [path("b", exact=True)]}, 'stands only beside "module"'),
        ({"source": [path("a/{name}"), path("b")], "deny": [path("c/{name}")]}, "does not capture"),
        ({"onyl": [path("b")]}, 'did you mean "only"?'),
        ({"zones": ["tests"], "deny": [path("b")]}, 'did you mean "test"?'),
        ({"acyclic": True}, 'must be "files", "siblings" or "through"'),
        ({"acyclic": "files", "depth": 1}, 'stands only beside "acyclic": "siblings"'),
        ({"layers": [[path("b")]]}, 'source cannot stand beside "layers"'),
        ({"exhaustive": [path("b")]}, 'needs "layers"'),
        ({"only": [path("b")], "transitive": True}, 'needs a "deny" list'),
        ({"deny": [path("b")], "except": [{"from": path("a")}]}, "except[0].to is missing"),
        ({"severity": "warning"}, "asks nothing"),
        ({"source": None, "acyclic": "files"}, 'needs a "source"'),
    ],
    ids=str,
)
def test_a_mistake_gets_its_line_and_a_cure_and_no_rule_applies(keys, words):
    faulty = {"id": "F", "source": path("a/{name}")} | keys
    faulty = {key: value for key, value in faulty.items() if value is not None}
    report = check_files(under([rule("a", deny="b"), faulty], modules("a/x>b/y")))
    assert set(codes(report)) == {"MATRIX_INVALID"}
    finding = report["findings"][0]
    assert words in finding["message"]
    assert (finding["file"], finding["line"] > 15) == (MATRIX, True)


def test_a_regex_that_runs_for_ever_is_stopped_and_named(monkeypatch):
    monkeypatch.setattr("archline.checker.files.user_patterns.MOST_SECONDS", 1)
    rules = [rule({"regex": "^a"}, deny="b"), rule({"regex": "^b/(y+)+z"}, name="S", deny="a")]
    report = check_files(under(rules, modules("a/x>b/" + "y" * 60)))
    [finding] = report["findings"]
    assert (finding["code"], finding["line"]) == ("LIMIT_EXCEEDED", 19)
    assert '"^b/(y+)+z" ran past the limit' in finding["message"]


def test_a_glob_that_starts_with_a_wildcard_among_many_files():
    files = modules(*(f"p/m{n}/x>p/m{n}/y" for n in range(80)), "p/m7/y>p/m7/x", "p/m8/y>p/m9/x")
    stated = rule("p/{m}/y.py", deny="**/{m}/x.py")
    assert [each["file"] for each in check_files(under(stated, files))["findings"]] == ["p/m7/y.py"]
