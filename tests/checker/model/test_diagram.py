"""Where a diagram's nodes and edges stand."""

import pytest

from support import check_files


@pytest.mark.parametrize(
    ("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\n", "utf-16")]
)
@pytest.mark.parametrize("comma", [",", ""])
def test_lines_are_those_of_the_file_as_it_is(newline, encoding, comma):
    lines = [
        "",
        '{"edges": [',
        '  {"to": "b", "from": "a"}' + comma,
        '  {"from": "b",',
        '   "to": "a"}, {"from": "a", "to": "ghost"}],',
        "",
        '"nodes": [{"id": "a", "label": "é ] \\n {"}, {"id": "b"},',
        '  {"id": "lone", "refs": ["gone"]}]}',
    ]
    matrix = {"rules": [{"id": "R", "source": "b", "deny": ["a"]}]}
    report = check_files(
        {"a.graph.json": newline.join(lines).encode(encoding), "a.matrix.json": matrix}
    )
    assert [(f["code"][:6], f["line"]) for f in report["findings"]] == [
        ("NOT_CA", 1),
        ("UML022", 3),
        ("UML023", 4),
        ("UML021", 5),
        ("REF_UN", 8),
        ("UML020", 8),
    ]
