import pytest

from support import graph

NODES = [{"id": name, "refs": [name]} for name in ("web", "core", "db")]


@pytest.fixture
def shop():
    """A function that gives the files of web -> core -> db, drawn and imported.

    `web` and `core` are further lines of code, and `parts` are further parts of the diagram.
    """

    def files_of_shop(web="", core="", *parts, matrix=None):
        diagram = graph(*NODES, "web>core", "core>db", *parts, archline={"reconcile": True})
        files = {
            "web/__init__.py": "import core\n" + web,
            "core/__init__.py": "import db\n" + core,
            "db/__init__.py": "",
            "db/tables.py": "",
            "a.graph.json": diagram,
        }
        if matrix:
            files["a.matrix.json"] = matrix
        return files

    return files_of_shop


@pytest.fixture
def places():
    """A function that lists the code, file and line of each finding of a report."""

    def rows(report):
        return [(each["code"], each["file"], each["line"]) for each in report["findings"]]

    return rows
