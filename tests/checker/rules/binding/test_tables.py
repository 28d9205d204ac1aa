"""A node's fields against the diagram's tables."""

import pytest

from support import findings


@pytest.mark.parametrize("table", [{"app": {}}, [{"id": "app"}], ["app"]])
@pytest.mark.parametrize(
    ("field", "key"),
    [("kind", "kinds"), ("class", "classes"), ("lane", "lanes"), ("region", "regions")],
)
def test_unknown_key(check, binding, field, key, table):
    nodes = ({"id": "a", field: "app"}, {"id": "b", field: "apps"})
    report = check(*nodes, **{key: table})
    assert binding(report) == [("UNKNOWN_KEY", 7, {"node": "b", "field": field, "value": "apps"})]
    assert 'did you mean "app"' in findings(report, "UNKNOWN_KEY")[0]["message"]
    assert binding(check(*nodes)) == []


def test_regions(check, binding):
    nodes = [
        {"id": "named", "region": "eu"},
        {"id": "on the border", "x": 10, "y": 0.0},
        {"id": "out", "x": 10**400, "y": 5},
        {"id": "nowhere"},
    ]
    report = check(*nodes, regions=[{"id": "eu", "x": 0, "y": 0, "w": 10, "h": 10}])
    assert binding(report) == [
        ("REGION_UNCOVERED", 8, {"node": "out"}),
        ("REGION_UNCOVERED", 9, {"node": "nowhere"}),
    ]


def test_a_region_covers_its_members_and_what_is_inside_them(check):
    nodes = ({"id": "a"}, {"id": "b", "parent": "a"}, {"id": "c"})
    report = check(*nodes, regions=[{"id": "eu", "members": ["a"]}])
    assert [each["evidence"]["node"] for each in findings(report, "REGION_UNCOVERED")] == ["c"]
