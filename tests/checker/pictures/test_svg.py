import json
import random
from itertools import combinations

import pytest

from archline.canonical.base.errors import ArchlineError
from archline.checker.pictures.lettering import width_of, wrapped
from archline.checker.pictures.reading import figure_of
from archline.checker.pictures.seal import is_true_to, sealed
from pictures import SVG, box_of, diagram_of, document_of, drawn, drawn_with_findings, words_in
from support import graph

NESTED = document_of(
    {"id": "back", "label": "Back end"},
    {"id": "data", "parent": "back"},
    {"id": "api", "parent": "back", "x": 0, "y": 150},
    {"id": "db", "parent": "data", "x": 0, "y": 300},
    {"id": "disk", "parent": "data", "x": 0, "y": 400},
    {"id": "web", "x": 0, "y": 0},
    {"id": "ads", "x": 2000, "y": 0},
    *["web>api", "api>db", "db>disk", "web>ads"],
)
HOSTILE = ['<script>alert(1)</script> & "窯"', "]]><!-- --><a href='x'>", "a\tb", "&amp; &#0;"]


def holds(outer, inner):
    return outer.holds((inner.x, inner.y)) and outer.holds((inner.right, inner.bottom))


def test_boxes_are_where_the_file_says_and_containers_are_round_their_members():
    boxes = drawn(NESTED).boxes
    assert boxes["api"][:2] == (0, 150)
    assert holds(boxes["data"], boxes["db"]) and holds(boxes["back"], boxes["data"])
    assert not boxes["back"].overlaps(boxes["web"])


def test_a_stored_size_is_kept():
    drawing = drawn(document_of({"id": "a", "x": 0.4, "y": 0, "w": 300, "h": 25, "kind": "k"}))
    assert drawing.boxes["a"] == (0, 0, 300, 25)


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text_wherever_it_stands(text):
    document = {
        "title": text,
        "kinds": {text: {}},
        "lanes": [text],
        "regions": [{"id": text}],
        "labels": [{"text": text, "node": text}],
        "panels": [{"title": text}],
        "nodes": [{"id": text, "kind": text, "lane": text, "region": text}, {"id": "b"}],
        "edges": [{"from": text, "to": "b", "label": text}],
    }
    drawing = drawn(document)
    tags = {element.tag.removeprefix(SVG) for element in drawing.root.iter()}
    assert tags <= {"svg", "title", "style", "g", "rect", "text", "path"}
    assert set(drawing.nodes) == {text, "b"}
    assert drawing.nodes[text].find(f"{SVG}title").text == text


def test_characters_that_xml_cannot_hold_are_spelt_out():
    drawing = drawn(document_of({"id": "a", "label": "bell\a nul\0 \uffff"}))
    assert words_in(drawing.nodes["a"]) == r"bell\x07 nul\x00 \uffff"


def test_lanes_regions_labels_panels_kinds_and_edge_labels_are_drawn():
    document = document_of(
        {"id": "web", "kind": "app", "lane": "top", "region": "eu", "x": 0, "y": 0},
        {"id": "db", "kind": "store", "lane": "low", "x": 0, "y": 200},
        title="Shop",
        kinds={"app": {"label": "Application"}, "store": {}, "unused": {}},
        lanes=[{"id": "top", "label": "Front"}, "low"],
        regions=[{"id": "eu"}, {"id": "us", "x": 300, "y": 0, "w": 200, "h": 100}],
        labels=[{"id": "hint", "text": "Replicated", "node": "db"}],
        panels=[{"id": "team", "title": "Team", "lines": ["On call"], "members": ["web"]}],
    )
    document["edges"] = [{"from": "web", "to": "db", "label": name} for name in ("writes", "reads")]
    drawing = drawn(document)
    named = {name: box_of(group) for name, group in drawing.named.items()}
    assert holds(named["top"], drawing.boxes["web"]) and holds(named["low"], drawing.boxes["db"])
    assert holds(named["eu"], drawing.boxes["web"]) and named["us"] == (300, 0, 200, 100)
    assert words_in(drawing.named["team"]) == "Team On call • web"
    assert words_in(drawing.named["hint"]) == "Replicated"
    assert not any(
        named[note].overlaps(box) for note in ("hint", "team") for box in drawing.boxes.values()
    )
    assert all(holds(drawing.paper, box) for box in named.values())
    assert drawing.footer == "Application store Depends on"
    assert drawing.nodes["web"].get("class") != drawing.nodes["db"].get("class")
    assert all(words in words_in(drawing.root) for words in ("Shop", "Front", "reads writes"))


def test_fields_of_any_type_do_not_stop_a_picture():
    odd = [None, True, 7, 1.5, "", [], [[]], {}, {"x": {}}, "x"]
    for value in odd:
        fields = dict.fromkeys(["label", "kind", "lane", "region", "w", "h", "pinned"], value)
        tables = dict.fromkeys(["title", "kinds", "lanes", "regions", "labels", "panels"], value)
        assert set(drawn(document_of({"id": "a", **fields}, "a>b", **tables)).nodes) == {"a", "b"}
        in_lists = {key: [value] for key in tables}
        assert set(drawn(document_of("a>b", **in_lists)).nodes) == {"a", "b"}


def test_a_plain_link_has_no_head_and_an_empty_diagram_says_so():
    document = {
        "nodes": ["One", "Two"],
        "links": [{"id": "R", "source": 0, "target": 1}],
        "directed": False,
    }
    drawing = drawn(document)
    assert len(drawing.arrows["0>1"].findall(f"{SVG}path")) == 1
    assert words_in(drawing.nodes["1"]) == "Two"
    assert drawn({"nodes": []}).footer == "The diagram has no node yet."


def test_the_order_of_records_makes_no_difference():
    shuffled = json.loads(json.dumps(NESTED))
    random.Random(1).shuffle(shuffled["nodes"])
    shuffled["edges"].reverse()
    assert drawn(shuffled).svg == drawn(NESTED).svg


def test_findings_are_on_what_they_are_about_and_listed_below():
    document = json.loads(graph("a>b", "b>a", "alone", {"id": "b", "refs": ["gone"]}))
    document["edges"].append({"from": "a", "to": "ghost"})
    drawing = drawn_with_findings({"a.graph.json": json.dumps(document)})
    assert drawing.marked("data-finding") == {
        "a>b": "UML022_CYCLE",
        "b>a": "UML022_CYCLE",
        "alone": "UML020_ISOLATED_NODE",
        "b": "REF_UNRESOLVED",
        "ghost": "UML021_DANGLING_REFERENCE",
    }
    assert "not canonical" in drawing.footer and "cycle: a -> b -> a" in drawing.footer


def test_imports_are_marked_on_the_edge_that_draws_them_or_get_an_arrow_of_their_own():
    nodes = [{"id": name, "refs": [f"{name}.py"]} for name in ("web", "mail")]
    nodes += [{"id": "db", "parent": "back", "refs": ["db.py"]}, {"id": "back"}]
    files = {
        "a.graph.json": graph(*nodes, "web>back", "db>mail", archline={"reconcile": True}),
        "a.matrix.json": json.dumps({"rules": [{"id": "R", "source": "web", "deny": ["db"]}]}),
        "web.py": "import db, mail",
        "db.py": "import mail",
        "mail.py": "",
    }
    drawing = drawn_with_findings(files)
    marked = drawing.marked("data-finding")
    assert "SRC_DISALLOWED_IMPORT" in marked.pop("web>back")
    assert marked == {"web>mail": "SRC_UNDRAWN_IMPORT"}
    assert "undrawn" in drawing.arrows["web>mail"].get("class")


def test_a_cycle_between_containers_is_marked():
    members = [{"id": name, "parent": name[0]} for name in ("a1", "a2", "b1", "b2")]
    files = {
        "a.graph.json": graph("a", "b", *members, "a1>b1", "b2>a2", "a1>a2"),
        "a.matrix.json": json.dumps({"rules": [{"id": "R", "source": "*", "acyclic": "siblings"}]}),
    }
    assert set(drawn_with_findings(files).marked("data-finding")) == {"a1>b1", "b2>a2"}


def test_a_closed_container_takes_its_members_arrows_and_findings_and_nothing_else_moves():
    document = NESTED | {"edges": [*NESTED["edges"], {"from": "disk", "to": "db"}]}
    drawing = drawn_with_findings({"a.graph.json": json.dumps(document)}, closed={"data"})
    assert set(drawing.arrows) == {"web>api", "api>data", "web>ads"}
    assert drawing.marked("data-finding") == {"data": "UML022_CYCLE"}
    assert words_in(drawing.nodes["data"]) == "data 2 nodes"
    opened = drawn(document).boxes
    assert all(drawing.boxes[name] == opened[name] for name in ("back", "api", "web", "ads"))


def test_a_depth_closes_the_deeper_containers_and_closes_up_the_gaps():
    drawing = drawn(NESTED, depth=1)
    assert set(drawing.arrows) == {"web>back", "web>ads"}
    assert drawing.boxes["web"].right < drawing.boxes["ads"].x < 200
    assert set(drawn(NESTED, depth=2).nodes) == {"web", "ads", "back", "api", "data"}


def test_a_focus_shows_what_a_node_uses_and_what_uses_it():
    assert set(drawn(NESTED, focus="api").arrows) == {"web>api", "api>db"}
    assert set(drawn(NESTED, focus="api").nodes) == {"web", "api", "db", "data", "back"}
    assert set(drawn(NESTED, focus="api", depth=5).arrows) == {"web>api", "api>db", "db>disk"}
    assert set(drawn(NESTED, focus="data").arrows) == {"api>db", "db>disk"}
    with pytest.raises(ArchlineError, match='no node "apj"; did you mean "api"'):
        drawn(NESTED, focus="apj")


def test_changes_are_marked_and_what_was_removed_covers_nothing():
    before = document_of(
        {"id": "a", "x": 0, "y": 0},
        {"id": "b", "x": 0, "y": 100},
        {"id": "old", "x": 0, "y": 200},
        "a>b",
        "b>old",
    )
    now = document_of(
        {"id": "a", "x": 300, "y": 0},
        {"id": "b", "label": "Bee", "x": 0, "y": 100},
        {"id": "new", "x": 0, "y": 200},
        *["a>b", "b>new"],
    )
    drawing = drawn(now, before)
    assert drawing.marked("data-change") == {
        "b": "changed",
        "new": "added",
        "b>new": "added",
        "old": "removed",
        "b>old": "removed",
    }
    assert drawing.boxes["new"][:2] == (0, 200)
    assert not drawing.boxes["old"].overlaps(drawing.boxes["new"])
    assert "No node or edge has changed since main" in drawn(now, now).footer


@pytest.mark.parametrize(
    "text", ["word " * 40, "a.b_c/" * 30, "窯" * 90, "W" * 90, "e\u0301" * 300]
)
def test_long_text_breaks_into_lines_that_fit_and_says_when_it_is_cut(text):
    lines = wrapped(text, 14, 200, most_lines=3)
    assert len(lines) == 3 and lines[-1].endswith("…")
    assert all(width_of(line, 14) <= 202 for line in lines)
    assert "".join(wrapped(text, 14, 200, 99)).replace(" ", "") == text.replace(" ", "")


def test_a_seal_holds_for_the_same_look_and_the_same_text_alone():
    def figure(**fields):
        return figure_of(diagram_of(document_of({"id": "a", "x": 0, "y": 0, **fields}, "a>b")))

    picture = sealed("<svg>\n<g/>\n</svg>\n", figure())
    assert b"Seal: a051bf47ad304c68 " in picture  # users have committed seals
    assert is_true_to(picture.replace(b"\n", b"\r\n"), figure(refs=["src"], pinned=True))
    assert not is_true_to(picture.replace(b"<g/>", b"<a/>"), figure())
    assert not is_true_to(b"<svg/>", figure())
    for change in (
        {"x": 10},
        {"label": "A"},
        {"kind": "k"},
        {"w": 99},
        {"parent": "b"},
        {"lane": "l"},
    ):
        assert not is_true_to(picture, figure(**change)), change


def test_labels_of_arrows_that_fan_out_cover_nothing():
    nodes = [{"id": f"n{n}", "x": 200 * n, "y": 200} for n in range(4)]
    document = document_of({"id": "hub", "x": 300, "y": 0}, *nodes)
    document["edges"] = [
        {"from": "hub", "to": f"n{n}", "label": "sends its work to"} for n in range(4)
    ]
    document["edges"].append({"from": "hub", "to": "hub", "label": "retries"})
    drawing = drawn(document)
    labels = [box_of(g) for g in drawing.root.iter(f"{SVG}g") if g.get("class") == "arrow-label"]
    assert len(labels) == 5
    assert not any(a.overlaps(b) for a, b in combinations([*labels, *drawing.boxes.values()], 2))


def test_a_title_makes_way_for_an_arrow():
    nodes = [
        {"id": "a", "parent": "Back end", "x": 0, "y": 200},
        {"id": "b", "parent": "Back end", "x": 300, "y": 200},
    ]
    drawing = drawn(document_of({"id": "Back end"}, {"id": "web", "x": 0, "y": 0}, *nodes, "web>a"))
    assert int(drawing.nodes["Back end"].find(f"{SVG}text").get("x")) > drawing.line("web>a")[0][0]


def test_a_text_notation_has_markup_in_its_labels_and_a_graph_has_none():
    label = "<b>List<T></b><br/>of <script>"
    mermaid = f'flowchart LR\n%% archline:\na["{label}"] --> b\n'
    assert words_in(drawn_with_findings({"a.mmd": mermaid}).nodes["a"]) == "List<T> of <script>"
    plantuml = '@startuml\ncomponent "\\t**Big**\\n&lt;box" as a\n@enduml'
    assert words_in(drawn_with_findings({"a.puml": plantuml}).nodes["a"]) == "Big <box component"
    assert words_in(drawn(document_of({"id": "a", "label": label, "w": 400})).nodes["a"]) == label


def test_a_lane_and_a_region_that_start_at_one_corner_keep_their_titles_apart():
    nodes = [{"id": "a", "lane": "Lane", "region": "Region", "x": 0, "y": 0}]
    drawing = drawn(document_of(*nodes, {"id": "b", "lane": "Lane", "x": 300, "y": 0}))
    lane, region = (int(group.find(f"{SVG}text").get("x")) for group in drawing.named.values())
    assert lane > region + width_of("Region", 13)


def test_a_committed_picture_may_be_saved_with_a_byte_order_mark():
    document = document_of("a>b")
    figure = figure_of(diagram_of(document))
    picture = sealed(drawn(document).svg, figure)
    assert is_true_to(b"\xef\xbb\xbf" + picture.replace(b"\n", b"\r\n"), figure)
    assert not is_true_to(b"<!--" * 100_000, figure)


def test_an_entity_of_endless_digits_in_a_label_is_no_character():
    text = f'@startuml\ncomponent "x&#{"1" * 5000};" as a\n@enduml\n'
    assert words_in(drawn_with_findings({"a.puml": text}).nodes["a"]).startswith("x\ufffd")


def test_a_focus_goes_all_along_a_chain():
    nodes = [{"id": f"n{n}", "x": 0, "y": 100 * n} for n in range(300)]
    edges = [f"n{n}>n{n + 1}" for n in range(299)]
    drawing = drawn(document_of(*nodes, *edges), focus="n100", depth=150)
    assert drawing.nodes.keys() == {f"n{n}" for n in range(251)}


def test_a_region_too_narrow_for_its_title_is_drawn():
    drawing = drawn(document_of(regions={"eu": {"x": 0, "y": 0, "w": 1, "h": 1}}))
    assert words_in(drawing.named["eu"]) == "eu"
