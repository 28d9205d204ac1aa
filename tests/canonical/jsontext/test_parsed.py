import json
import subprocess
import sys

import pytest

from archline import InvalidInput
from archline.canonical.jsontext.parsed import ParsedJson

# Each of these would mislead a proof that did not know where strings start and end.
STRINGS = ['say "1.5e3"', "C:\\", '\\"', "-0", "Größe\n注文", "1" * 30]


@pytest.mark.parametrize("ensure_ascii", [False, True])
def test_plain_json_does_not_import_the_exact_parser(ensure_ascii):
    value = {"reasons": STRINGS, "counts": [0, 120, True, False, None]}
    program = (
        "import json, sys\n"
        "from archline.canonical.jsontext.parsed import ParsedJson\n"
        "value = ParsedJson(sys.stdin.buffer.read(), comments=True).value\n"
        "print(json.dumps([value, 'archline.canonical.jsontext.exact' in sys.modules]))"
    )
    data = json.dumps(value, ensure_ascii=ensure_ascii, indent=1).encode()
    output = subprocess.check_output([sys.executable, "-P", "-c", program], input=data)
    assert json.loads(output) == [value, False]


@pytest.mark.parametrize("before", STRINGS)
@pytest.mark.parametrize("number", ["1.50", "1.5", "1e2", "1E2", "-0", "18446744073709551616"])
def test_a_number_keeps_its_spelling(before, number):
    data = f'[{json.dumps(before)}, {number}, "after"]'.encode()
    assert ParsedJson(data, comments=False).value[1].text == number


@pytest.mark.parametrize("comments", [False, True])
@pytest.mark.parametrize("last", [b"2", b'"\\"\\""', b'"\\u0022\\u0022\\u0022\\u0022"'])
def test_a_repeated_key_is_refused(last, comments):
    with pytest.raises(InvalidInput, match='line 2, column 1: the key "a" is repeated'):
        ParsedJson(b'{"a": "",\n"a": %b}' % last, comments=comments)


def test_comments_only_where_they_are_allowed():
    data = b'{\n// why\n"a": 1}'
    assert ParsedJson(data, comments=True).value == {"a": 1}
    with pytest.raises(InvalidInput, match="line 2, column 1: a comment"):
        ParsedJson(data, comments=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines(encoding):
    parsed = ParsedJson('{\n"a": [\n1,\n{"b": 2}]}'.encode(encoding), comments=False)
    assert parsed.value == {"a": [1, {"b": 2}]}
    paths = [(), ("a",), ("a", 0), ("a", 1, "b"), ("a", 7)]
    assert [parsed.line_of(path) for path in paths] == [1, 2, 3, 4, 2]


@pytest.mark.parametrize("levels", [("[", "[", "]]"), ('{"a":', "[", "]}"), ("[", '{"a":', "}]")])
def test_nesting_is_limited_on_the_quick_way_too(levels):
    outer, inner, closing = levels
    at_the_limit = (outer + inner) * 100 + "0" + closing * 100
    assert ParsedJson(at_the_limit.encode(), comments=True).value
    with pytest.raises(InvalidInput, match="deeper than the limit of 200"):
        ParsedJson(f"[{at_the_limit}]".encode(), comments=True)


@pytest.mark.parametrize("comments", [False, True])
@pytest.mark.parametrize("last", [b"", b"\r", b"\n", b"\r\n"])
def test_lines_may_end_in_cr_alone(comments, last):
    parsed = ParsedJson(b'{\r"a": [\r1,\r\r2]}' + last, comments=comments)
    assert [parsed.line_of(path) for path in [("a",), ("a", 0), ("a", 1)]] == [2, 3, 5]
    with pytest.raises(InvalidInput) as refusal:
        ParsedJson(b'{\r"a": 1,\r "a": 2}' + last, comments=comments)
    assert (refusal.value.line, refusal.value.column) == (3, 2)


def test_a_stray_cr_among_other_line_ends_is_only_a_space():
    assert ParsedJson(b'{\r\r\n"a":\r[\n1]}', comments=True).line_of(("a", 0)) == 3
