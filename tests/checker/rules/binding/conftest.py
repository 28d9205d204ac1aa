import pytest

from support import check_files, graph

TREE = dict.fromkeys(
    ("src/a.py", "src/C#/b.cs", "svc/pay/main.go", "svc/tax/main.go", "svc/notes/x.md"), ""
)


@pytest.fixture
def check():
    """A function that gives the JSON report on a diagram of those nodes, in `TREE`."""

    def report_on(*nodes, files=None, at="a.graph.json", **header):
        return check_files({**TREE, **(files or {}), at: graph(*nodes, **header)})

    return report_on


@pytest.fixture
def binding():
    """A function that lists a report's findings, less those about the drawing alone."""

    def rows(report):
        found = [each for each in report["findings"] if not each["code"].startswith("UML")]
        return [(each["code"], each["line"], each["evidence"]) for each in found]

    return rows
