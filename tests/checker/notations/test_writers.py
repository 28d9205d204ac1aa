import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archline import verify
from archline.checker.notations.writers import write
from support import graph

AWKWARD = """end End class subgraph note title package as a.b a__b n1 o x left -- --> "q" 'q [b] (c)
{d} <b>e</b> %%f %date() $g /'h'/ \\n #35; &amp; `i` | : ; ::: @enduml !include 注文 é""".split()
names = st.sampled_from([*AWKWARD, "direction LR", "two\nlines", "a b=c", ""]) | st.text(max_size=5)


@st.composite
def graphs(draw):
    ids = draw(st.lists(names, min_size=1, max_size=6, unique=True))
    nodes = []
    for position, id_ in enumerate(ids):
        optional = {
            "label": names,
            "container": st.just(True),
            "refs": st.lists(names, min_size=1, max_size=2),
        }
        if position:
            optional["parent"] = st.sampled_from(ids[:position])
        nodes.append(draw(st.fixed_dictionaries({"id": st.just(id_)}, optional=optional)))
    for node in nodes:
        if any(other.get("parent") == node["id"] for other in nodes):
            node["container"] = True
    ends = {"from": st.sampled_from(ids), "to": st.sampled_from(ids)}
    edge = st.fixed_dictionaries(ends, optional={"label": names, "directed": st.just(False)})
    return nodes, draw(st.lists(edge, max_size=6))


def shape(nodes, edges):
    fields = ("parent", "container", "declared", "refs")
    return (
        {node["id"]: [node.get(key) for key in fields] for node in nodes},
        [(edge["from"], edge["to"], edge.get("directed")) for edge in edges],
    )


def read_back(nodes, edges, target):
    report = verify({"diagram": write(nodes, edges, target)})
    assert report["warnings"] == []
    return report["graph"]["nodes"], report["graph"]["edges"]


@pytest.mark.parametrize("target", ["mermaid", "plantuml"])
@settings(max_examples=200)
@given(graphs())
def test_a_round_trip_keeps_nodes_containers_and_edges(target, records):
    assert shape(*read_back(*records, target)) == shape(*records)


@pytest.mark.parametrize("target", ["mermaid", "plantuml"])
def test_labels_come_back_and_a_dangling_end_stays_so(target):
    labels = [*AWKWARD, "two\nlines"]
    nodes = [{"id": f"p{n}", "label": label} for n, label in enumerate(labels)]
    edges = [{"from": node["id"], "to": "gone", "label": node["label"]} for node in nodes]
    got_nodes, got_edges = read_back([*nodes, {"id": "gone", "declared": False}], edges, target)
    assert [node.get("label") for node in got_nodes] == [*labels, None]
    assert [edge["label"] for edge in got_edges] == labels
    assert got_nodes[-1]["declared"] is False


def test_dot_has_clusters_and_keeps_text_as_text():
    nodes = [{"id": "node", "container": True}, {"id": "a", "parent": "node", "label": '"\\N&'}]
    assert write(nodes, [{"from": "a", "to": "node", "directed": False}], "dot").splitlines()[
        4:
    ] == [
        '  subgraph cluster_n1 { label="node"; n1 [shape=point, style=invis];',
        '    a [label="\\"\\\\N&amp;"];',
        "  }",
        "  a -> n1 [dir=none, lhead=cluster_n1];",
        "}",
    ]


@pytest.mark.parametrize("target", ["dot", "mermaid", "plantuml"])
@pytest.mark.parametrize("mark", "\u202a\u202e\u2066\u2069\u200f\u061c\u2028")
def test_no_writer_lets_a_label_reorder_its_line(target, mark):
    name = f"a{mark}b"
    text = write([{"id": name}], [{"from": name, "to": name, "label": name}], target)
    assert text.isascii()
    if target == "dot":
        assert text.count(f'label="a&#{ord(mark)};b"') == 2


def test_convert_exits_0_whatever_a_check_would_find(folder):
    folder.write({"a.puml": "component b\nb --> a\na --> b\n", "b.graph.json": graph("a>a")})
    done = folder.archline("convert", "a.puml", "--to", "graph")
    assert (
        done.returncode == folder.archline("convert", "b.graph.json", "--to", "dot").returncode == 0
    )
    assert json.loads(done.stdout)["nodes"][0] == {"id": "a", "declared": False}


def test_convert_picks_a_diagram_and_refuses_a_sequence(folder):
    blocks = ("component first", "a -> b : hi", "component third")
    folder.write({"a.puml": "".join(f"@startuml\n{body}\n@enduml\n" for body in blocks)})
    first, second, third = (
        folder.archline("convert", f"a.puml{n}", "--to", "dot") for n in ("", "#2", "#3")
    )
    assert ("first" in first.stdout, "2 diagrams" in first.stderr) == (True, True)
    assert (second.returncode, second.stdout, "sequence" in second.stderr) == (1, "", True)
    assert "third" in third.stdout


@pytest.mark.parametrize("target", ["mermaid", "plantuml"])
def test_a_label_that_looks_like_a_spare_name_is_kept(target):
    [node], _ = read_back([{"id": "a b", "label": "n1"}], [], target)
    assert (node["id"], node["label"]) == ("a b", "n1")
