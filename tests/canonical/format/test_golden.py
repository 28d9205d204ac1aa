"""The bytes of format 1 are frozen. A change that moves a `.out` file breaks every user."""

import json

import pytest

from archline import parse_graph, rev_of, serialize_graph
from archline.canonical.format.reader import GraphFile
from support import CASES, check_files, covers

FOLDER = CASES / "canonical"


def cases(suffix):
    return pytest.mark.parametrize("case", sorted(FOLDER.glob(f"*{suffix}")), ids=lambda p: p.stem)


@cases(".out")
def test_canonical_bytes(case):
    given, wanted = case.with_suffix(".in").read_bytes(), case.read_bytes()
    assert GraphFile(given).formatted() == wanted
    assert GraphFile(given).is_canonical == (given == wanted)
    assert GraphFile(wanted).is_canonical
    assert serialize_graph(parse_graph(given)) == wanted
    assert serialize_graph(parse_graph(wanted)) == wanted


@cases(".error")
def test_refusals(case):
    wanted = json.loads(case.read_bytes())
    word = wanted.pop("mentions", "").lower()
    (finding,) = check_files({"a.graph.json": case.with_suffix(".in").read_bytes()})["findings"]
    assert covers(finding, wanted)
    assert word in finding["message"].lower()


def test_floats_from_a_program_do_not_depend_on_orjson():
    data = serialize_graph({"nodes": [[1e21, 1e-5, 1e16, 0.1, -0.0, 2**64, -(2**63) - 1]]})
    assert b"[1e+21,1e-05,1e+16,0.1,-0.0,18446744073709551616,-9223372036854775809]" in data


def test_rev_is_xxh3_64():
    assert rev_of(b"") == "2d06800538d394c2"  # the algorithm's published value for no input
