import json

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


@pytest.fixture
def lint(tmp_path_factory):
    """Gives the options that add a tool's results. Each is (rule, file, line, level)."""
    folder = tmp_path_factory.mktemp("lint")

    def options(*results, tool="ruff"):
        rows = []
        for rule, file, line, level in results:
            row = {"ruleId": rule, "level": level, "message": {"text": f"{rule} is broken"}}
            if file:
                place = {"artifactLocation": {"uri": file}, "region": {"startLine": line}}
                row["locations"] = [{"physicalLocation": place}]
            rows.append(row)
        run = {"tool": {"driver": {"name": tool}}, "results": rows}
        path = folder / f"{tool}.sarif"
        path.write_text(json.dumps({"version": "2.1.0", "runs": [run]}))
        return "--with", str(path)

    return options
