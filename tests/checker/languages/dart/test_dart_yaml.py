import pytest

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.support.plain_yaml import parse_yaml


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", {}),
        ("%YAML 1.2\n---\na: b # c\n'd e': \"f#g\"\n", {"a": "b", "d e": "f#g"}),
        ("a:\nb: http://c#d\r\n", {"a": None, "b": "http://c#d"}),
        ("a:\n- b\n- c: d\n  e: f\ng: h\n", {"a": ["b", {"c": "d", "e": "f"}], "g": "h"}),
        ("a: {b: [c, 'd',],\n  e: {}}\n", {"a": {"b": ["c", "d"], "e": {}}}),
        ("a: |\n  name: b\n  it's\nc: d\n  e\n", {"a": "name: b\nit's", "c": "d e"}),
        ("a: &x\n  b: c\nd:\n  <<: *x\n", {"a": {"b": "c"}, "d": {"b": "c"}}),
        ("name: {{name}}\n", {"name": "{{name}}"}),
    ],
)
def test_what_manifests_use(text, expected):
    assert parse_yaml(text.encode()) == expected


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a: b\n  c: d\n", 2, "indented further"),
        ("a:\n    b: c\n  d: e\n", 3, "fits nothing"),
        ("a: b\nc: 'd\n", 2, "string is never closed"),
        ("a: b\n<<<<<<< ours\n", 2, "merge conflict"),
        ("- a\n", 1, "keys with values"),
        ("a: " + "[" * 5000, 1, "limit of 100 levels"),
    ],
)
def test_a_fault_has_a_line_and_a_cause(text, line, cause):
    with pytest.raises(InvalidInput, match=cause) as raised:
        parse_yaml(text.encode())
    assert raised.value.line == line


@pytest.mark.parametrize(
    "nested",
    [
        lambda levels: "a: " + "[" * (levels - 1) + "b" + "]" * (levels - 1),
        lambda levels: "a:\n" + "- " * (levels - 1) + "b",
        lambda levels: "\n".join(" " * level + "a:" for level in range(levels)) + " b",
    ],
)
def test_nesting_at_the_limit_and_past_it(nested):
    assert "'b'" in str(parse_yaml(nested(100).encode()))
    with pytest.raises(InvalidInput, match="limit of 100 levels"):
        parse_yaml(nested(101).encode())


def test_a_bad_byte_gives_a_value_that_can_be_printed():
    assert parse_yaml(b"name: caf\xe9") == {"name": "caf\ufffd"}


def test_an_alias_is_never_written_out():
    levels = [f"a{number}: &a{number} [*a{number - 1}, *a{number - 1}]" for number in range(1, 60)]
    text = "\n".join(["a0: &a0 x", *levels, "last: [*a59 : 1]", "name: shop"])
    assert parse_yaml(text.encode())["name"] == "shop"
