"""Reading a matrix. One with any fault is refused whole."""

import pytest

from archline.canonical.base.errors import ArchlineError
from support import codes


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ('"rule": []', "rule"),
        ('"$schema": 1', "$schema"),
        ('"default": "Deny"', "default"),
        ('"default": ["deny"]', "default"),
        ('"rules": {}', "rules"),
        ('"rules": [1]', "rules[0]"),
        ('"rules": [{"source": "a"}]', "rules[0].id"),
        ('"rules": [{"id": "R"}, {"id": "R"}]', "rules[1].id"),
        ('"rules": [{"id": "R", "alow": ["a"]}]', "rules[0].alow"),
        ('"rules": [{"id": "R", "allow": []}]', "rules[0].allow"),
        ('"rules": [{"id": "R", "deny": "a"}]', "rules[0].deny"),
        ('"rules": [{"id": "R", "deny": ["a", ""]}]', "rules[0].deny[1]"),
        ('"rules": [{"id": "R", "source": []}]', "rules[0].source"),
        ('"rules": [{"id": "R", "require": true}]', "rules[0].require"),
        ('"rules": [{"id": "R", "require": 1, "allow": ["a"]}]', "rules[0].require"),
        ('"rules": [{"id": "R", "reason": null}]', "rules[0].reason"),
        ('"rules": [{"id": "R", "deny": ["a"], "deny": ["b"]}]', "deny"),
        ('"layers": [{"name": "top"}]', "layers[0].members"),
        ('"layers": [{"members": ["a"]}]', "layers[0].name"),
    ],
)
def test_each_fault_names_its_field_and_line(check_matrix, text, field):
    (finding,) = check_matrix("{\n\n" + text + "\n}", "a>b")["findings"]
    assert (finding["code"], finding["file"]) == ("MATRIX_INVALID", "a.matrix.json")
    assert finding["line"] == 3
    assert field in finding["message"]


@pytest.mark.parametrize("text", ["", "[]", "null", "{", b"\xff{}"])
def test_a_file_that_is_no_matrix(check_matrix, text):
    assert codes(check_matrix(text, "a>b")) == ["MATRIX_INVALID"]


@pytest.mark.parametrize("depth", [201, 5000])
def test_a_matrix_nested_too_deeply(check_matrix, depth):
    text = '{"rules":' + "[" * depth + "]" * depth + "}"
    assert codes(check_matrix(text, "a>b")) == ["LIMIT_EXCEEDED"]


@pytest.mark.parametrize(
    "limit", [{}, {"maxChain": -1}, {"maxChain": True}, {"maxChian": 1, "maxIncoming": 1}]
)
def test_a_bad_limit(calls, limit):
    assert codes(calls("ab", **limit)) == ["MATRIX_INVALID"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"source": {"path": "src/{a²}"}}, "a capture's name is letters and digits"),
        ({"source": {"path": "src/{a}{b}"}}, "two captures with no text between them"),
        ({"source": {"id": "{a}*{b}"}}, "two captures with no text between them"),
        ({"source": {"id": "{m}"}, "named": "(?<=a|{m})b"}, "fixed-width"),
        ({"source": {"regex": "[(?P<m>]"}, "deny": [{"path": "{m}"}]}, "does not capture"),
        ({"interface": {"of": "b", "expose": ["(?#)(?i)a"]}}, "starts with flags"),
    ],
)
def test_captures_and_expressions_that_could_not_be_matched(check_matrix, keys, words):
    rule = {"id": "R", "source": "a", "deny": ["b"]} | keys
    [finding] = check_matrix({"rules": [rule]}, "a>b")["findings"]
    assert finding["code"] == "MATRIX_INVALID"
    assert words in finding["message"]


def test_a_regex_that_is_too_slow_on_an_id_names_its_matrix(check_matrix, monkeypatch):
    monkeypatch.setattr("archline.checker.files.user_patterns.MOST_SECONDS", 0.2)
    rule = {"id": "R", "source": {"id": "*", "regex": "(a+)+$"}, "deny": ["b"]}
    with pytest.raises(ArchlineError, match=r'^a\.matrix\.json: the selector "\(a\+.* the limit'):
        check_matrix({"rules": [rule]}, "a" * 60 + "!>b")
