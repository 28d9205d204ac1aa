"""A matrix that cannot be used."""

from support import codes


def test_an_invalid_matrix_applies_nothing_and_structure_is_still_judged(check_matrix):
    rules = [{"id": "R0", "source": "a", "deny": ["b"]}, {"id": "R1", "allow": []}]
    report = check_matrix({"rules": rules, "default": 1}, "a>b", "b>a")
    assert codes(report) == ["UML022_CYCLE", "MATRIX_INVALID", "MATRIX_INVALID"]
    assert "edgeVerdicts" not in report
