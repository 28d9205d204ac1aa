"""Projects with debt. The first has two forbidden imports and a tangle."""

import json

from support import CASES, graph

BASELINE = ".archline/baseline.json"
NO_RECORDS = {"format": 1, "findings": []}
GRAPH, MATRIX = "docs/a.graph.json", "architecture.matrix.json"
NODES = [{"id": name, "refs": [f"src/{name}"]} for name in ("web", "core", "db")]
TANGLE = ["x>y", "y>z", "z>x", "y>x"]
LAYERS = [{"name": name, "members": [name]} for name in ("web", "core", "db")]
RULES = {"layers": LAYERS, "rules": [{"id": "R1", "source": "web", "deny": ["db"]}]}
CODE = {
    "src/web/__init__.py": "import core\n",
    "src/web/cart.py": "import db.rows\n\nCART = []\n",  # debt
    "src/web/page.py": "import db.rows\n\nPAGE = 1\n",  # debt
    "src/core/__init__.py": "import db\n",
    "src/core/tax.py": "import db\n\nRATE = 20\n",
    "src/db/__init__.py": "",
    "src/db/rows.py": "ROWS = []\n",
    "src/db/keys.py": "KEYS = {}\n",
}


def diagram(*edges, nodes=NODES):
    return graph(*nodes, "web>core", "core>db", *edges, archline={"reconcile": True})


SHOP_GRAPH = "architecture.graph.json"
GATE = ("check", "--since", "HEAD", "--policy", "strict")
STOCK_IMPORT = "import stock\n"


def shop_graph(*parts, web="src/web", stock="src/stock"):
    nodes = [{"id": "web", "refs": [web]}, {"id": "orders", "refs": ["src/orders"]}]
    nodes.append({"id": "stock", "refs": [stock]})
    return graph(*nodes, "web>orders", "orders>stock", *parts, archline={"reconcile": True})


def shop_rules(**more):
    return {"rules": [{"id": "R1", "source": "web", "deny": ["stock"], **more}]}


# web -> orders -> stock, held to the code. web may not use stock. It has no finding.
SHOP = {
    "src/web/__init__.py": "import orders\n",
    "src/orders/__init__.py": STOCK_IMPORT,
    "src/stock/__init__.py": "x = 1\n",
    SHOP_GRAPH: shop_graph(),
    MATRIX: shop_rules(),
}


def commit_all(repo):
    repo.git("add", "--all")
    repo.commit(None, "Change", "--allow-empty")


def put_on_record(repo, files):
    """Commit the files with a baseline of their findings."""
    repo.write(files)
    assert repo.archline("baseline").returncode == 0
    commit_all(repo)


def records(repo):
    return json.loads(repo.read(BASELINE))["findings"]


def new_codes(repo, *command):
    """The codes that count against the tree, sorted. The command is `check` unless one is given."""
    report = repo.report(*(command or ["check"]))
    added = report["findings"]
    if "gate" in report:
        added = report["gate"]["added"]
    return sorted({finding["code"] for finding in added} - {"BASELINE_STALE"})


def new_codes_everywhere(repo):
    """Stage everything. Gives the new codes, on which a check, the hook and the gate must agree."""
    repo.git("add", "--all")
    found = new_codes(repo)
    assert new_codes(repo, "check", "--staged") == found
    assert new_codes(repo, *GATE) == found
    return found


def mill_files():
    """The files of a project that raises every code that a baseline can hold, less its baseline."""
    root = CASES / "released" / "project"
    files = {}
    for path in root.rglob("*"):
        if path.is_file():
            files[path.relative_to(root).as_posix()] = path.read_text(encoding="utf-8")
    del files[BASELINE]
    return files
