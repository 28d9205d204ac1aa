"""Which nodes a pattern matches."""

import pytest

from support import findings


@pytest.mark.parametrize(
    ("pattern", "matched"),
    [
        ("back.*", {"core", "api", "db", "back.old"}),
        ("back.d?", {"db"}),
        ("back.core.*", {"db"}),
        ("core.db", {"db"}),
        ("back", {"back"}),
        ("core.api", set()),
        ("b*k.db", set()),
        ("Back.*", set()),
    ],
)
def test_container_patterns(check_matrix, pattern, matched):
    parents = {"core": "back", "api": "back", "db": "core"}
    nodes = [{"id": name, "parent": parent} for name, parent in parents.items()]
    edges = [f"web>{name}" for name in (*parents, "back", "back.old")]
    matrix = {"rules": [{"id": "R0", "source": "web", "deny": [pattern]}]}
    report = check_matrix(matrix, *nodes, *edges)
    assert {f["evidence"]["edge"]["to"] for f in findings(report, "UML023")} == matched
