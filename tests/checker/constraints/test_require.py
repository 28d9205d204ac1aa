"""`require`."""

import pytest

from support import findings


@pytest.mark.parametrize(("source", "unmet", "line"), [("s*", ["s2"], 6), ("none", [], 2)])
def test_require(check_matrix, source, unmet, line):
    matrix = {"rules": [{"id": "R0", "source": source, "allow": ["log"], "require": True}]}
    report = check_matrix(matrix, {"id": "s0", "container": True}, "s1>log", "s2>s1")
    (finding,) = findings(report, "UML025")
    missing = {"rule": "R0", "source": source, "expected": ["log"], "unsatisfiedFrom": unmet}
    assert finding["evidence"] == {"missing": [missing | {"noSourceMatch": not unmet}]}
    assert finding["line"] == line


def test_a_plain_link_is_judged_as_written(check_matrix):
    required = {"id": "R0", "source": "a", "allow": ["b"], "require": True}
    matrix = {"rules": [required, {"id": "R1", "source": "b", "deny": ["a", "c"]}]}
    report = check_matrix(matrix, "a>b", "b>c", directed=False)
    assert [f["evidence"]["edge"]["to"] for f in report["findings"]] == ["c"]


RULE = {"id": "R", "source": "web", "allow": ["core"]}
REQUIRED = RULE | {"require": True}


@pytest.mark.parametrize(
    ("old", "new", "messages"),
    [
        ([REQUIRED], [RULE | {"require": False}], ["this change weakens rule R"]),
        ([REQUIRED], [], ["this change weakens rule R"]),
        ([REQUIRED], [REQUIRED | {"reason": "It has no data of its own."}], []),
        ([RULE], [REQUIRED], []),
    ],
)
def test_weaker_than(loosening, old, new, messages):
    assert loosening({"rules": old}, {"rules": new}) == messages
