import pytest

from archline.canonical.graph.equality import fingerprint, identical, same
from archline.canonical.jsontext.exact import parse_graph_json


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("1", "1.0", True),
        ("1E3", "1000", True),
        ("-0", "0.0", True),
        ("1e99999999999999999999", "10e99999999999999999998", True),
        ("0.1", "0.10000000000000000001", False),
        ("12345678901234567890", "12345678901234567891", False),
        ("true", "1", False),
        ('{"a":[0]}', '{"a":[false]}', False),
        ('"1"', "1", False),
    ],
)
def test_same(a, b, expected):
    left = parse_graph_json(a).value
    right = parse_graph_json(b).value
    assert same(left, right) is expected
    assert same(right, left) is expected
    assert (fingerprint(left) == fingerprint(right)) is expected
    assert not identical(left, right)
    assert identical(left, parse_graph_json(a).value)
