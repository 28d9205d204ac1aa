"""Projects with debt. The first has two forbidden imports and a tangle."""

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


def mill_files():
    """The files of a project that raises every code that a baseline can hold, less its baseline."""
    root = CASES / "released" / "project"
    files = {}
    for path in root.rglob("*"):
        if path.is_file():
            files[path.relative_to(root).as_posix()] = path.read_text(encoding="utf-8")
    del files[BASELINE]
    return files
