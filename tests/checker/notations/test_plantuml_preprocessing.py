"""Loops, JSON data and built-in functions. PlantUML 1.2026.5 gives the same for each table."""

import pytest
from sketches import ignored_lines, outline, read_plantuml, whole

from archline.canonical.base.errors import LimitExceeded

LOOPS = [
    ('!foreach $n in ["a", "b"] ; [$n] --> [db] ; !endfor', "a db b | a>db b>db"),
    ('!foreach $n in %splitstr("a,,b", ",") ; [$n] ; !endfor', "a b |"),
    ('!foreach $k in {"a": 1, "b": 2} ; [$k] ; !endfor', "a b |"),
    ("[a] ; !foreach $n in [] ; [b] ; !endfor", "a |"),
    (
        '!$d = { ; "parts": [ ; {"id": "a", "uses": ["b", "c"]} ; ] ; } ; '
        "!foreach $p in $d.parts ; !foreach $u in $p.uses ; [$p.id] --> [$u] ; !endfor ; !endfor",
        "a b c | a>b a>c",
    ),
    ('!foreach $n in ["a", "b"] ; !if $n != "a" ; [$n] ; !endif ; !endfor', "b |"),
    ("!$i = 0 ; !while $i < 2 ; [n$i] ; !$i = $i + 1 ; !endwhile", "n0 n1 |"),
    ("[a] ; !while 0 ; [b] ; !endwhile", "a |"),
    ('!if 0 ; !foreach $n in ["b"] ; [$n] ; !endfor ; !endif ; [a]', "a |"),
    (
        "!procedure $row($n) ; !while $n > 0 ; [n$n] ; !$n = $n - 1 ; !endwhile ; !endprocedure ; "
        "$row(2)",
        "n2 n1 |",
    ),
    (
        '!procedure $p($a) ; [$a] ; !endprocedure ; %invoke_procedure("$p", "x")',
        "x |",
    ),
]
VALUES = [
    ("7 / 2", "3"),
    ("2147483647 + 1", "-2147483648"),
    ("%mod(7, 3)", "1"),
    ('%intval("4") + 1', "5"),
    ('"4" + 1', "41"),
    ("%dec2hex(255)", "ff"),
    ('%hex2dec("1f")', "31"),
    ('%upper("ab") + %lower("CD")', "ABcd"),
    ('%substr("abcde", 1, 2) + %substr("abcde", 3)', "bcde"),
    ('%strpos("abc", "c") + %strlen("abc")', "5"),
    ('%chr(65) + %ord("a")', "A97"),
    ("%not(%true()) || %false()", "0"),
    ('%variable_exists("$d") + %variable_exists("$none")', "1"),
    ('%eval("1 + 2")', "3"),
    ("$d.list[1]", "y"),
    ("$d.version", "1.10"),
    ("%size($d.list)", "2"),
    ('%json_key_exists($d, "list")', "1"),
    ("%get_json_type($d.list)", "array"),
    ("%size(%get_json_keys($d))", "2"),
    ('%size(%json_add($d.list, "z"))', "3"),
    ('%size(%json_remove($d, "list"))', "1"),
    ("%size(%json_merge($d.list, $d.list))", "4"),
]
DATA = '!$d = {"list": ["x", "y"], "version": 1.10}'


@pytest.mark.parametrize(("text", "expected"), LOOPS)
def test_a_loop_draws_its_body_in_each_round(text, expected):
    assert outline(whole(read_plantuml(text))) == expected


@pytest.mark.parametrize(("expression", "value"), VALUES)
def test_the_value_of_an_expression(expression, value):
    sketch = whole(read_plantuml(f"{DATA} ; !$v = {expression} ; [is $v]"))
    assert list(sketch.nodes) == [f"is {value}"]


def test_what_a_loop_draws_stands_at_its_own_line():
    sketch = whole(read_plantuml('!foreach $n in ["a", "b"] ; [$n] ; $n --> db ; !endfor'))
    assert [place.line for place in sketch.edge_places] == [3, 3]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("!foreach $n in $unknown ; [$n] ; !endfor", 2),
        ("!foreach $n ; [$n] ; !endfor", 2),
        ("!while %random(3) ; [b] ; !endwhile", 2),
        ('!foreach $n in ["x", "y"] ; a => => b ; !endfor', 3),
        ('!$l = ["x"] ; component $l[4]', 3),
        ("!endfor", 2),
    ],
)
def test_what_cannot_be_worked_out_is_reported_once_and_draws_nothing(text, line):
    sketch = read_plantuml(f"[a] ; {text}")
    assert (outline(sketch), ignored_lines(sketch)) == ("a |", [line])


@pytest.mark.parametrize("opening", ['!foreach $n in ["x"]', "!while 1", '!$d = {"a": ['])
def test_an_unclosed_loop_or_value_is_located(opening):
    (found,) = read_plantuml(f"[a] ; {opening} ; [b]").errors
    assert found.place.line == 2
    assert "never closed" in found.error.cause


def test_data_is_loaded_from_a_file_beside_the_diagram():
    text = '!$d = %load_json("parts.json") ; !foreach $n in $d.ids ; [$n] ; !endfor'
    sketch = whole(read_plantuml(text, {"docs/parts.json": b'\xef\xbb\xbf{"ids":\r\n["a", "b"]}'}))
    assert (outline(sketch), sketch.includes) == ("a b |", ["docs/parts.json"])


@pytest.mark.parametrize(("name", "cause"), [("bad.json", "not JSON"), ("../../x.json", "outside")])
def test_data_that_cannot_be_loaded_is_an_error(name, cause):
    sketch = read_plantuml(f'[a] ; !$d = %load_json("{name}")', {"docs/bad.json": b"{"})
    (found,) = sketch.errors
    assert found.place.line == 2
    assert name in found.error.cause
    assert cause in found.error.cause


@pytest.mark.parametrize(
    "text",
    [
        "!while 1 ; !endwhile",
        "!foreach $n in [1, 2, 3, 4, 5, 6] ; " * 12 + "!endfor ; " * 12,
        "!foreach $n in [1] ; " * 40 + "!endfor ; " * 40,
        "!$l = [1] ; " + "!$l = %json_merge($l, $l) ; " * 60,
        "!include_many 0",
    ],
    ids=["endless", "loops that multiply", "deep loops", "data that doubles", "includes"],
)
def test_runaway_input_meets_a_limit(text):
    files = {f"docs/{n}": f"!include_many {n + 1}\n".encode() * 10 for n in range(12)}
    files["docs/12"] = b"[a]"
    assert [type(found.error) for found in read_plantuml(text, files).errors] == [LimitExceeded]
