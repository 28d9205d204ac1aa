"""Each limit from both sides, and inputs that would stall if the work grew with their square."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archline.canonical.base.errors import MAX_FILE_BYTES, MAX_NESTING
from archline.checker.notations.text.sketch import MAX_LINE_BYTES
from support import check_files, findings, graph

SOUND = graph("a>b")
# A run that should take a second or two is stopped after this long, which fails its test.
STALLED_SECONDS = 60
both_sides = pytest.mark.parametrize("excess", [0, 1])


def limits_passed(report):
    return [finding["message"] for finding in findings(report, "LIMIT_EXCEEDED")]


def nested(before, after, levels):
    """JSON that is `levels` deep, counting the brackets that `before` leaves open."""
    more = levels - sum(map(before.count, "[{")) + sum(map(before.count, "]}"))
    return before + "[" * more + "]" * more + after


def deep_graph(levels):
    return nested('{"nodes":[{"id":"a","data":', "}]}", levels)


@pytest.mark.parametrize("name", ["a.graph.json", "a.matrix.json", "a.puml", "a.mmd"])
def test_a_file_past_the_size_limit_is_refused(folder, name):
    folder.write({"a.graph.json": SOUND})
    with open(folder.root / name, "wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert limits_passed(folder.report("check")) == ["the file is larger than the limit of 256 MiB"]


@both_sides
def test_nesting_in_a_graph_and_a_matrix(folder, excess):
    levels = MAX_NESTING + excess
    matrix = nested('{"rules":', "}", levels)
    folder.write({"a.graph.json": deep_graph(levels), "b.graph.json": SOUND})
    folder.write({"b.matrix.json": matrix})
    passed = limits_passed(folder.report("check"))
    assert passed == ["JSON is nested deeper than the limit of 200 levels"] * 2 * excess


@both_sides
def test_nesting_in_a_verify_request(folder, excess):
    request = nested('{"diagram":"a --> b","matrix":{"rules":', "}}", MAX_NESTING + excess)
    assert ("limit of 200" in folder.archline("verify", input=request).output) == bool(excess)


@both_sides
def test_nesting_in_a_put(folder, excess):
    text = deep_graph(MAX_NESTING + excess)
    done = folder.archline("put", "a.graph.json", "--rev", "new", input=text)
    if excess:
        assert "limit of 200" in done.output and not (folder.root / "a.graph.json").exists()
    else:
        assert json.loads(folder.read("a.graph.json"))["nodes"] == json.loads(text)["nodes"]


@both_sides
def test_nesting_in_a_config_key(folder, excess):
    key = ".".join(["a"] * (MAX_NESTING + excess))
    folder.write({"a.graph.json": SOUND, "archline.toml": f"{key} = 1\n"})
    cause = "limit of 200" if excess else "a is not a known key"
    assert cause in folder.archline("check").stderr


@both_sides
@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.puml", "@startuml\ncomponent a\ncomponent b\n{}\n@enduml\n", "a --> b : é"),
        ("a.mmd", "classDiagram\nclass a\nclass b\n{}\n", "a --> b : é"),
    ],
)
def test_the_length_of_a_diagram_line(folder, name, text, line, excess):
    folder.write({name: text.format(line + "x" * (MAX_LINE_BYTES + excess - len(line.encode())))})
    messages = [finding["message"] for finding in folder.report("check")["findings"]]
    assert messages == ["the line is longer than the limit of 1 MiB"] * excess


@both_sides
def test_the_depth_of_includes(folder, excess):
    depth = 16 + excess
    folder.write({f"{level}.inc": f"!include {level + 1}.inc\n" for level in range(1, depth)})
    folder.write({f"{depth}.inc": "component a\ncomponent b\na --> b\n"})
    folder.write({"a.puml": "@startuml\n!include 1.inc\n@enduml\n"})
    messages = [finding["message"] for finding in folder.report("check")["findings"]]
    assert len(messages) == excess and all("limit of 16" in message for message in messages)


def test_patterns_over_a_long_chain_of_containers(folder):
    nodes = [{"id": "c0"}]
    for n in range(1, 30_000):
        nodes.append({"id": f"c{n}", "parent": f"c{n - 1}"})
    path_of_c999 = ".".join(f"c{n}" for n in range(1000))
    rules = [
        {"id": "all", "source": "web", "deny": ["c*"]},
        {"id": "deep", "source": "api", "deny": [path_of_c999 + ".*"]},
        {"id": "none", "source": "api", "deny": ["c0." * 200_000]},
    ]
    edges = []
    for source in ("web", "api"):
        edges += [f"{source}>{target}" for target in ("c0", "c999", "c1000", "c29999")]
    # Where code is reconciled, a pattern that names a container also covers its members.
    diagram = graph(*nodes, {"id": "web", "refs": ["web.py"]}, *edges, archline={"reconcile": True})
    folder.write({"a.graph.json": diagram, "a.matrix.json": {"rules": rules}, "web.py": ""})

    command = [sys.executable, "-P", "-m", "archline", "check", "--format", "json"]
    done = subprocess.run(command, cwd=folder.root, capture_output=True, timeout=STALLED_SECONDS)
    report = json.loads(done.stdout)
    assert [finding["message"] for finding in findings(report, "UML023")] == [
        "web may not depend on c0 (rule all)",
        "web may not depend on c999 (rule all)",
        "web may not depend on c1000 (rule all)",
        "web may not depend on c29999 (rule all)",
        "api may not depend on c1000 (rule deep)",
        "api may not depend on c29999 (rule deep)",
    ]
    [unmatched] = findings(report, "RULE_UNMATCHED")
    assert unmatched["evidence"]["rule"] == "none"


_small = st.integers(-2, 5)


@given(
    st.lists(st.tuples(_small, _small), min_size=1, max_size=20),
    st.lists(st.tuples(_small, _small, _small, _small), min_size=1, max_size=8),
)
def test_the_sweep_over_regions_agrees_with_trying_each(points, boxes):
    nodes = [{"id": f"n{n:02}", "x": x, "y": y} for n, (x, y) in enumerate(points)]
    regions = [dict(zip("xywh", box, strict=True), id=f"r{n}") for n, box in enumerate(boxes)]
    report = check_files({"a.graph.json": graph(*nodes, regions=regions)})
    assert [finding["message"] for finding in findings(report, "REGION_UNCOVERED")] == [
        f"n{n:02} is in no region"
        for n, (a, b) in enumerate(points)
        if not any(x <= a <= x + w and y <= b <= y + h for x, y, w, h in boxes)
    ]
