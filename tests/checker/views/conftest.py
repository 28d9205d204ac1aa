import pytest

from support import graph

NODES = [{"id": name, "refs": [name]} for name in ("web", "core", "db", "mail")]
MATRIX = {"layers": [{"name": name, "members": [name]} for name in ("web", "core", "db")]}
CODE = {
    "web/__init__.py": "import core\n",
    "core/__init__.py": "import db\nimport web\n",
    "db/__init__.py": "",
    "db/a.py": "import core\n",
    "db/b.py": "import core\n",
    "mail/__init__.py": "import web\n",
}


@pytest.fixture
def shop(repo):
    diagram = graph(*NODES, "web>core", "core>db", "mail>web", archline={"reconcile": True})
    repo.write(CODE | {"a.graph.json": diagram, "a.matrix.json": MATRIX})
    repo.archline("baseline")
    repo.git("add", ".")
    repo.commit()
    return repo
