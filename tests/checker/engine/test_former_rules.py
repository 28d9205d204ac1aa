"""Loosening is known by its effect, and ordinary work is quiet."""

import pytest

from support import findings, graph

GRAPH, MATRIX = "architecture.graph.json", "architecture.matrix.json"
GATE = ("check", "--since", "HEAD", "--policy", "strict")
BODY = "".join(f"value_{number} = {number}\n" for number in range(20))  # for git to see a rename
SLY = BODY + "import stock\n"


def shop(*more, root=None, without=(), **changed):
    """web -> orders -> stock. A keyword has further fields of that node."""
    nodes = []
    for name in ("web", "orders", "stock"):
        if name not in without:
            nodes.append({"id": name, "refs": [f"src/{name}"]} | changed.get(name, {}))
    edges = [edge for edge in ("web>orders", "orders>stock") if not {*edge.split(">")} & {*without}]
    settings = {"reconcile": True} | ({"root": root} if root else {})
    return {GRAPH: graph(*nodes, *edges, *more, archline=settings)}


def deny(target="stock", source="web"):
    return {MATRIX: {"rules": [{"id": "R1", "source": source, "deny": [target]}]}}


@pytest.fixture
def change(repo):
    """A function that commits `before`, stages `after` and some moves, and gives what is hidden."""

    def hidden_errors(before, after, moves=None):
        code = {
            "src/web/__init__.py": "import orders\n",
            "src/web/page.py": BODY,
            "src/orders/__init__.py": "import stock\n",
            "src/stock/__init__.py": "LEVEL = 1\n",
            "src/stock/inner.py": "INNER = 1\n",
        }
        repo.commit(code | shop() | deny() | before)
        for old, new in (moves or {}).items():
            (repo.root / new).parent.mkdir(parents=True, exist_ok=True)
            repo.git("mv", old, new)
        repo.write(after)
        repo.git("add", "--all")
        at_gate = findings(repo.report(*GATE), "RULES_LOOSENED")
        at_commit = findings(repo.report("hook"), "RULES_LOOSENED")
        assert [each["evidence"] for each in at_gate] == [each["evidence"] for each in at_commit]
        assert all(each["severity"] == "error" for each in at_gate)
        return [each["evidence"].get("error", {}).get("code", "listed") for each in at_gate]

    return hidden_errors


PUBLIC = {"public": ["src/stock/__init__.py"]}
BACK = {"id": "back", "container": True}
IN_BACK = {"parent": "back"}
DB = {"id": "db", "parent": "back"}
INFRA = {"id": "infra", "packages": ["requests", "redis"]}
ADMIN = {"id": "admin", "refs": ["src/web/admin"]}
REACH_IN = {"src/orders/a.py": "import stock.inner\n"}
WEB_SLY = {"src/web/sly.py": SLY}
DENIED = "SRC_DISALLOWED_IMPORT"


@pytest.mark.parametrize(
    ("before", "after", "code"),
    [
        (shop(stock=PUBLIC), shop() | REACH_IN, "SRC_PRIVATE_IMPORT"),
        (shop(stock=PUBLIC), shop(stock={"public": ["src"]}) | REACH_IN, "SRC_PRIVATE_IMPORT"),
        ({}, shop(orders={"refs": ["src/orders", "src/web/sly.py"]}) | WEB_SLY, DENIED),
        ({}, shop(web={"refs": ["src/web/__init__.py", "src/web/page.py"]}) | WEB_SLY, DENIED),
        ({}, shop(ADMIN, "admin>stock") | {"src/web/admin/a.py": SLY}, DENIED),
        ({}, WEB_SLY | {".gitattributes": "sly.py linguist-generated"}, DENIED),
        (WEB_SLY, {"src/web/.gitattributes": "sly.py linguist-vendored"}, DENIED),
        ({"src/web/vendor/a.py": SLY}, {"src/web/vendor/LICENSE": ""}, DENIED),
        (
            shop(INFRA) | deny("infra"),
            shop(INFRA | {"packages": ["redis"]}) | {"src/web/a.py": "import requests"},
            DENIED,
        ),
        (
            {},
            shop(root="docs")
            | {f"docs/src/{name}/README": "" for name in ("web", "orders", "stock")}
            | WEB_SLY,
            DENIED,
        ),
        (
            {MATRIX: {}},
            shop(web={"refs": ["src/web/__init__.py", "src/web/page.py"]}) | WEB_SLY,
            "SRC_UNDRAWN_IMPORT",
        ),
        (
            {MATRIX: {}},
            shop(without=["stock"], orders={"refs": ["src/orders", "src/stock"]})
            | {"src/stock/a.py": "import orders"},
            "SRC_CYCLE",
        ),
    ],
    ids=[
        "dropping public",
        "widening public",
        "handing the file to another node",
        "narrowing the refs",
        "carving out a node",
        "a new attribute",
        "an attribute alone",
        "a licence alone",
        "dropping a package",
        "moving the root away",
        "an undrawn import out of sight",
        "merging the nodes of a cycle",
    ],
)
def test_an_error_that_only_the_old_rules_give(change, before, after, code):
    assert change(before, after) == [code]


def test_leaving_a_denied_container(change):
    before = shop(BACK, DB, "stock>db", stock=IN_BACK) | deny("back.*")
    after = shop(BACK, DB, "stock>db", "web>stock") | WEB_SLY
    assert change(before, after) == ["UML023_DISALLOWED_EDGE", DENIED]


def test_renaming_a_node_out_of_a_pattern(change):
    renamed = {"id": "depot", "refs": ["src/stock"]}
    before = shop("web>store") | deny("sto?k*") | {"b.graph.json": graph("web>stock2")}
    after = shop(renamed, "web>store", "orders>depot", "web>depot", without=["stock"])
    assert change(before, after) == ["UML023_DISALLOWED_EDGE"]


@pytest.mark.parametrize(
    "path", ["src/web/tests/page.py", "src/web/generated/page.py", "src/web/a_test.py", "misc/a.py"]
)
def test_moving_code_out_of_sight(change, path):
    assert change({}, {path: SLY}, {"src/web/page.py": path}) == [DENIED]


def test_a_weaker_matrix_shows_its_offender_too(change):
    assert change({}, shop("web>stock") | {MATRIX: {}} | WEB_SLY) == [
        "UML023_DISALLOWED_EDGE",
        "listed",
        DENIED,
    ]


LAYERS_FILE = "docs/project-config.json"
OFFENDING = BODY + "import low\n"


def layers(*paths, name="top", **more):
    rules = [
        {"layer": name, "paths": list(paths), "cannotImportFrom": ["low"]},
        {"layer": "low", "paths": ["low"]},
    ]
    return {LAYERS_FILE: {"architectureRules": {"layerBoundaries": rules, **more}}}


@pytest.mark.parametrize(
    ("after", "moves", "hidden"),
    [
        (
            layers("top/a.py", excludePatterns=["top/old"]) | {"top/c.py": OFFENDING},
            {},
            ["SRC_LAYER_VIOLATION"],
        ),
        ({"misc/b.py": OFFENDING}, {"top/b.py": "misc/b.py"}, ["SRC_LAYER_VIOLATION"]),
        ({LAYERS_FILE: {}}, {}, ["listed"]),
        (layers("top", name="upper", excludePatterns=["top/old"]), {}, []),
        (layers("high", excludePatterns=["high/old"]), {"top": "high"}, []),
    ],
    ids=["narrowing", "moving out", "deleting", "renaming", "moving with the globs"],
)
def test_layers_by_path(change, after, moves, hidden):
    code = {"top/a.py": "A = 1", "top/b.py": BODY, "top/old/c.py": "import low"}
    code["low/__init__.py"] = ""
    config = {"archline.toml": 'exclude = ["*.graph.json"]'}
    before = code | config | layers("top", excludePatterns=["top/old"])
    assert change(before, after, moves) == hidden


def test_a_folder_move_does_not_mask_a_handover(change):
    refs = {
        "web": {"refs": ["src/site/__init__.py"]},
        "orders": {"refs": ["src/orders", "src/site"]},
    }
    assert change({}, shop(**refs) | {"src/site/page.py": SLY}, {"src/web": "src/site"}) == [DENIED]


def test_repairing_the_diagram_excuses_no_weaker_matrix(change):
    after = shop("web>stock") | {MATRIX: {}} | WEB_SLY
    assert DENIED in change({GRAPH: "{"}, after)


def test_dropping_the_parent_or_the_units_that_would_object(change):
    kinds = {"job": {"roots": ["jobs/*"]}}
    before = {
        "top.graph.json": graph("a>b", "b>c"),
        "low.graph.json": graph("a>b", "b>c", archline={"parent": "top.graph.json"}, kinds=kinds),
        "jobs/one/README": "",
    }
    node = {"id": "a", "kind": "job"}
    after = {"low.graph.json": graph(node, "a>b", "b>c", "a>c", kinds={"job": {}})}
    assert change(before, after) == ["KIND_MISMATCH", "UML029_REFINEMENT_VIOLATION"]


MAIL = {"id": "mail", "refs": ["src/mail"]}
COMMON = {"id": "common", "refs": ["src/web/common"]}
DEPOT = {"id": "depot", "refs": ["src/stock"]}
OLD = {"src/old/a.py": SLY, "archline.toml": 'exclude = ["src/old"]'}


@pytest.mark.parametrize(
    ("before", "after", "moves"),
    [
        (
            {},
            shop(MAIL, "orders>mail") | {"src/mail/a.py": "", "src/orders/a.py": "import mail.a"},
            {},
        ),
        ({MATRIX: {}}, shop("web>stock") | WEB_SLY, {}),
        ({}, shop(web={"refs": ["src/site"]}), {"src/web": "src/site"}),
        (WEB_SLY, shop(MAIL) | {"src/mail/a.py": ""}, {"src/web/sly.py": "src/orders/sly.py"}),
        ({}, shop(DEPOT, "orders>depot", without=["stock"]) | deny("depot"), {}),
        (
            {},
            shop(COMMON, "stock>common")
            | {"src/web/common/a.py": "", "src/stock/a.py": "import web.common.a"},
            {},
        ),
        (
            shop(stock={"public": ["src/stock/__init__.py", "src/stock/inner.py"]}) | REACH_IN,
            shop(stock={"public": ["src/stock/__init__.py", "src/stock/api.py"]})
            | {"src/orders/a.py": "import stock.api\n"},
            {"src/stock/inner.py": "src/stock/api.py"},
        ),
        (
            deny("web", source="stock"),
            shop(COMMON, "stock>common")
            | {"src/web/common/a.py": "", "src/stock/a.py": "import web.common.a"},
            {},
        ),
        ({}, {"src/web/tests/test_new.py": SLY}, {}),
        ({"src/web/test_a.py": SLY}, {}, {"src/web/test_a.py": "tests/test_a.py"}),
        ({}, {}, {"src/web/page.py": "tests/page.py"}),
        (OLD, {"archline.toml": 'exclude = ["src/web/old"]'}, {"src/old": "src/web/old"}),
        ({}, {"src/web/Gemfile": "", "src/web/vendor/a.py": SLY}, {}),
    ],
    ids=[
        "a new node and its edge",
        "a permitted edge",
        "a folder with its ref",
        "the offender to a node that may",
        "a node with its rule",
        "a shared part as a node of its own",
        "a public file",
        "a new package inside the folder of a denied node",
        "a new test",
        "a test to another folder",
        "a harmless file to the tests",
        "an excluded folder with its glob",
        "a package manager's folder",
    ],
)
def test_ordinary_work_is_quiet(change, before, after, moves):
    assert change(before, after, moves) == []


def test_a_move_that_git_has_not_seen_is_quiet(repo, change):
    change({}, {})
    (repo.root / "src/web").rename(repo.root / "src/site")
    repo.write(shop(web={"refs": ["src/site"]}))
    assert repo.report(*GATE)["findings"] == []


def test_a_first_diagram_and_baseline_loosen_nothing(repo):
    repo.commit({"web/a.py": "import db.b", "db/b.py": "import web.a", "old/c.py": ""})
    repo.write({"archline.toml": 'exclude = ["old"]\nseverity.UML020_ISOLATED_NODE = "off"'})
    repo.archline("init")
    repo.git("add", "--all")
    assert findings(repo.report(*GATE), "RULES_LOOSENED") == []
