"""The JSON Schemas accept what the readers accept."""

import copy
import json
import runpy
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from archline.canonical.schemas import graph as graph_shapes
from support import PROJECT, check_files, codes, graph

VALUES = [None, True, False, -1, 1, 1.5, 2, "", "count", "deny", "sorted", [], [""], ["x"], [1], {}]
MATRIX = {
    "$schema": "s",
    "default": "deny",
    "layers": [{"name": "top", "members": ["a"]}],
    "rules": [
        {"id": "R", "source": "a", "allow": ["b"], "deny": ["c"], "require": True, "reason": "r"}
    ],
}
CHAINS_AND_LIMITS = {
    "rules": [
        {"id": "R", "deny": ["c"], "transitive": True, "adr": "adr/1.md", "typeOnly": "ignore"}
    ],
    "limits": [
        {"id": "L", "edgeKind": "call", "maxChain": 0, "reason": "r"},
        {"id": "M", "edgeKind": "call", "maxIncoming": 1},
    ],
}
SETTINGS = {"format": 1, "order": "sorted", "parent": "p", "matrix": "m", "root": "."}
GRAPH = {
    "archline": SETTINGS | {"reconcile": False},
    "nodes": [{"id": "a", "parent": "b"}],
    "edges": [{"id": "e", "from": "a", "to": "b"}, {"source": "a", "target": "b"}],
}


def validator(name):
    schema = json.loads((files("archline.canonical.schemas") / f"{name}.schema.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def variants(value):
    """`value` with one part replaced, removed or added, in every way."""
    yield from VALUES
    if isinstance(value, dict):
        yield value | {"extra": 1}
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            without = copy.copy(value)
            del without[key]
            yield without
            for variant in variants(value[key]):
                changed = copy.copy(value)
                changed[key] = variant
                yield changed


def test_the_committed_schemas_are_up_to_date():
    script = runpy.run_path(str(PROJECT / "scripts" / "write_schemas.py"))
    wanted = script["schema_files"]()
    assert {"graph.schema.json", "matrix.schema.json"} <= {path.name for path in wanted}
    for path, data in wanted.items():
        assert path.read_bytes() == data, f"{path.name} is out of date; run `make schemas`"


@pytest.mark.parametrize("valid", [MATRIX, CHAINS_AND_LIMITS], ids=["pairs", "chains and limits"])
def test_the_matrix_schema(valid):
    schema = validator("matrix")
    diagram = graph("a>b")
    assert schema.is_valid(valid)
    for matrix in (valid, *variants(valid)):
        report = check_files({"a.graph.json": diagram, "a.matrix.json": json.dumps(matrix)})
        assert schema.is_valid(matrix) == ("MATRIX_INVALID" not in codes(report)), matrix


def test_the_graph_schema():
    schema = validator("graph")
    for document in (GRAPH, *variants(GRAPH)):
        nodes = document.get("nodes") if isinstance(document, dict) else None
        if isinstance(nodes, list) and not all(isinstance(n, dict) and "id" in n for n in nodes):
            continue  # whether ids may be positions depends on the other nodes and on `order`
        report = check_files({"a.graph.json": json.dumps(document)})
        assert schema.is_valid(document) == ("GRAPH_INVALID" not in codes(report)), document


def test_the_graph_schema_says_what_its_shapes_do():
    schema = validator("graph")
    kind = {"roots": ["src/*"], "marker": "m"}
    by_name = {"nodes": [{"refs": ["r"]}], "kinds": {"k": kind}, "links": [{"from": 0, "to": 0}]}
    listed = GRAPH | {"kinds": [kind], "lanes": {}, "links": []}
    for document in (*variants(by_name), *variants(listed)):
        mismatches = list(graph_shapes.GRAPH.mismatches(document))
        assert schema.is_valid(document) == (mismatches == []), document


@pytest.mark.parametrize("ends", [("from", "to"), ("source", "target"), ("fromNode", "toNode")])
def test_positional_ids_in_each_spelling(ends):
    document = {"nodes": [{}, {}], "links": [{ends[0]: 0, ends[1]: 1}]}
    assert validator("graph").is_valid(document)
    assert codes(check_files({"a.graph.json": document})) == ["NOT_CANONICAL"]
