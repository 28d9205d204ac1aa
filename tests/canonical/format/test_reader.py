import copy
import pickle

import pytest

from archline import ArchlineError, InvalidInput, LimitExceeded, parse_graph, serialize_graph
from archline.canonical.base import errors
from archline.canonical.format import reader
from archline.canonical.format.proof import require_same_data
from archline.canonical.format.reader import GraphFile
from support import as_bytes, graph

CLEAN = graph("a>b")
SORTED = '{"archline":{"order":"sorted"},\n'

BAD_INPUT = {
    "syntax": ('{"nodes":[\n{"id" "a"}]}', 2, "expected a colon"),
    "bare-key": ("{\nnodes:[]}", 2, "a key in double quotes"),
    "single-quotes": ("{\n'nodes':[]}", 2, "straight double quotes"),
    "curly-quotes": ('{"nodes":[\n{"id":“a”}]}', 2, "straight double quotes"),
    "open-string": ('{"nodes":[\n{"id":"a}\n]}', 2, "not closed"),
    "raw-tab": ('{"nodes":[\n{"id":"a\tb"}]}', 2, "write it as \\t"),
    "windows-path": ('{"nodes":[\n{"id":"src\\app"}]}', 2, "\\a is not a JSON escape"),
    "leading-zero": ('{"nodes":[\n{"x":01}]}', 2, "01 is not a JSON number"),
    "no-value": ('{"nodes":[\n{"x":}]}', 2, "expected a value"),
    "lone-comma": ('{"nodes":[\n,]}', 2, "expected a value"),
    "comma-within-a-line": ('{"nodes":[\n{"id":"a"} {"id":"b"}]}', 2, "expected a comma"),
    "truncated": ('{"nodes":[\n{"id":"a"},\n', 2, "before the [ of line 1 is closed"),
    "two-documents": ('{"nodes":[]}\n{"nodes":[]}', 2, "follows the end"),
    "repeated-key": ('{\n  "nodes": [\n    {"id":"a","id":"a"}\n  ]\n}\n', 3, '"id" is repeated'),
    "repeated-escaped": ('{"nodes":[],\n"\\u006eodes":[]}', 2, '"nodes" is repeated'),
    "block-comment": ('{"nodes":[\n/* x */]}', 2, "comment"),
    "conflict": ('{"nodes":[\n{"id":"a"}\n=======\n]}', 3, "conflict"),
    "nan": ('{"nodes":[\n{"x":NaN}]}', 2, "NaN"),
    "infinity": ('{"nodes":[\n{"x":-Infinity}]}', 2, "-Infinity"),
    "lone-surrogate": ('{"nodes":[\n{"id":"\\\\ud800 \\udc00"}]}', 2, "\\udc00 is a lone"),
    "latin-1": (b'{"nodes":[\n{"id":"\xe9"}]}', 2, "not valid UTF-8"),
    "binary": (b"\x7fE\0\0" * 4, 1, "binary"),
    "zeros": (bytes(16), 1, "binary"),
    "utf-16-cut-short": ('{"nodes":\n[]}'.encode("utf-16")[:-1], 2, "not valid UTF-16"),
    "empty": (" \n", 1, "empty"),
    "a-list": ("[]", 1, '"nodes" list'),
    "nodes-not-a-list": ('{\n"nodes":{}}', 2, "must be a list"),
    "newer-format": ('{"nodes":[],\n"archline":{"format":2,"new":1}}', 2, "upgrade"),
    "unknown-setting": ('{"nodes":[],"archline":{\n"ordr":1}}', 2, 'did you mean "order"'),
    "unknown-value": ('{"nodes":[],"archline":{\n"order":"kept"}}', 2, 'must be "sorted"'),
    "first-of-two-settings": ('{"nodes":[],"archline":{\n"root":1,\n"x":1}}', 2, "must be a path"),
    "settings-not-an-object": ('{"nodes":[],\n"archline":[]}', 2, "an object of settings"),
    "sorting-no-id": (SORTED + '"nodes":[{"id":1},\n{}]}', 3, 'has no "id"'),
    "sorting-same-id": (SORTED + '"nodes":[{"id":1},\n{"id":"1"}]}', 3, "repeated"),
    "sorting-no-ends": (SORTED + '"nodes":[],"edges":[\n{"a":1}]}', 3, '"source"/"target"'),
}


@pytest.mark.parametrize(("text", "line", "cause"), BAD_INPUT.values(), ids=BAD_INPUT)
def test_bad_input_is_located(text, line, cause):
    with pytest.raises(InvalidInput) as raised:
        GraphFile(as_bytes(text))
    assert raised.value.line == line
    assert cause in raised.value.cause


@pytest.mark.parametrize("command", [("fmt",), ("check", "--fix")])
def test_bad_files_are_named_left_alone_and_stop_nothing(folder, command):
    files = {f"{name}.graph.json": as_bytes(case[0]) for name, case in BAD_INPUT.items()}
    folder.write(files | {"zz.graph.json": CLEAN.replace(b"\n", b"")})
    done = folder.archline(*command)
    assert done.returncode == 1
    for name, (_, line, _) in BAD_INPUT.items():
        assert f"{name}.graph.json:{line}:" in done.stdout
    assert {path: folder.read(path) for path in files} == files
    assert folder.read("zz.graph.json") == CLEAN


def test_a_column_counts_characters():
    with pytest.raises(InvalidInput, match="line 1, column 21"):
        parse_graph('{"nodes":[{"id":"注文"x}]}')


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (b"{\n", b"\xef\xbb\xbf{\n", 1, "BOM"),
        (b"\n", b"\r\n", 1, "CRLF"),
        (b"\n}\n", b"\n}", 9, "final newline"),
        (b"\n}\n", b"\n}\n\n", 10, "spacing"),
        (b'{"id":"b"}', b'{"id": "b"}', 4, "spacing"),
        (b'{"id":"b"}', b'{\n"id":"b"}', 4, "reflowed"),
        (b"\n", b"", 1, "reflowed"),
        (b'"from":"a","to":"b"', b'"to":"b","from":"a"', 7, "key order"),
        (b'{"id":"b"}', b'{"id":"\\u0062"}', 4, "escaped"),
        (b'{"id":"b"}', b'{"id":"b"},', 4, "trailing comma"),
        (b'{"id":"a"},', b'{"id":"a"}', 3, "missing comma"),
    ],
)
def test_a_flaw_has_its_line_and_cause(old, new, line, cause):
    file = GraphFile(CLEAN.replace(old, new))
    assert file.flaw().line == line
    assert cause in file.flaw().cause
    assert file.formatted() == CLEAN


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize("byte_order", ["-le", "-be"])
@pytest.mark.parametrize("encoding", ["UTF-16", "UTF-32"])
def test_a_wide_encoding_is_named_and_repaired(encoding, byte_order, crlf):
    clean = graph("a>b", title="\u0d0a\u0d0a\u0a0d\u0a0d")  # each holds the bytes of CR and LF
    file = GraphFile(f"\ufeff{clean.decode()}".encode(encoding + byte_order), crlf=crlf)
    assert file.flaw() == (1, f"it is {encoding}, not UTF-8")
    assert file.formatted() == (clean.replace(b"\n", b"\r\n") if crlf else clean)


def test_entries_out_of_order_are_named_as_such():
    text = graph("a", "b", archline={"order": "sorted"}).replace(b'"a"', b'"c"')
    assert "sorted" in GraphFile(text).flaw().cause


def test_expected_crlf_is_canonical_and_kept():
    crlf = CLEAN.replace(b"\n", b"\r\n")
    assert GraphFile(crlf, crlf=True).is_canonical
    mixed = GraphFile(crlf.replace(b",\r\n", b",\n", 1), crlf=True)
    assert mixed.flaw() == (3, "its line ends are a mix of CRLF and LF")
    assert mixed.formatted() == crlf


@pytest.mark.parametrize("unit", [("[", "]"), ('["]]",', "]"), ('{"a":', "}")])
@pytest.mark.parametrize("depth", [200, 201, 260, 100_000])
def test_the_nesting_limit(unit, depth):
    nested = unit[0] * (depth - 2) + "0" + unit[1] * (depth - 2)
    data = f'{{\n  "nodes": [\n    {nested}\n  ]\n}}\n'.encode()
    if depth == 200:
        assert GraphFile(data).is_canonical
        return
    with pytest.raises(LimitExceeded, match=r"line 3.*200"):
        GraphFile(data)


def test_the_size_limit(monkeypatch):
    monkeypatch.setattr(errors, "MAX_FILE_BYTES", len(CLEAN))
    assert GraphFile(CLEAN).is_canonical
    with pytest.raises(LimitExceeded):
        GraphFile(CLEAN + b" ")


def test_records_beyond_one_batch():
    nodes = [{"label": "a,{b" if n == 1500 else "", "id": n} for n in range(2500)]
    lines = serialize_graph({"nodes": nodes}).split(b"\n")
    assert len(lines) == 2505
    assert lines[1502] == b'    {"id":1500,"label":"a,{b"},'


def test_parsed_numbers_compute_and_survive_copies():
    data = b'{\n  "nodes": [\n    [1.50,-0,1e21,100000000000000000001,%b]\n  ]\n}\n' % (b"7" * 5000)
    parsed = parse_graph(data)
    assert parsed["nodes"][0][:4] == [1.5, 0, 1e21, 10**20 + 1]
    assert serialize_graph(copy.deepcopy(parsed)) == data
    assert serialize_graph(pickle.loads(pickle.dumps(parsed))) == data


@pytest.mark.parametrize("value", [float("nan"), float("inf"), {1: 2}, {"a"}, b"a", "\ud800"])
def test_what_json_cannot_hold_is_refused(value):
    with pytest.raises(InvalidInput, match=r"nodes\[0\]\.x"):
        serialize_graph({"nodes": [{"x": value}]})


@pytest.mark.parametrize("after", ["1", "1.00", "true", '"1.0"'])
@pytest.mark.parametrize("header", ["", '"archline":{"order":"sorted"},'])
def test_the_proof_sees_what_equality_would_not(header, after):
    text = "{" + header + '"nodes":[{"id":"a","x":%s}]}'
    with pytest.raises(ArchlineError, match="nothing was written"):
        require_same_data(text % "1.0", (text % after).encode())


def test_a_faulty_writer_is_stopped(monkeypatch):
    monkeypatch.setattr(reader, "lay_out", lambda document: [b'{"nodes":[]}'])
    with pytest.raises(ArchlineError, match="would change the data"):
        GraphFile(b'{"nodes":[1]}').formatted()
