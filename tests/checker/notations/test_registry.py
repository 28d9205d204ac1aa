"""What holds for every notation in the table. A new one is covered by adding its sample."""

import codecs
import re
from pathlib import Path

import pytest

from archline.checker.files.tree import MemoryTree
from archline.checker.model.export import plain_records
from archline.checker.model.faults import NotCanonical
from archline.checker.notations.reading import read_diagram_file
from archline.checker.notations.registry import (
    NOTATIONS,
    SUFFIXES,
    Interest,
    notation_of,
    stem_of,
)
from archline.checker.notations.writers import TARGETS, write

PROJECT = Path(__file__).parents[3]

# Each sample draws `web`, labelled "Café", then `db`, and on its line 5 an edge from web to db.
SAMPLES = {
    "graph": (
        '{"nodes":[\n{"id":"web","label":"Café"},\n{"id":"db"}\n'
        '],"edges":[\n{"from":"web","to":"db"}\n]}\n'
    ),
    "plantuml": "@startuml\n' archline:\nnode Café as web\nnode db\nweb --> db\n@enduml\n",
    "mermaid": "flowchart LR\n%% archline:\nweb[Café]\ndb\nweb --> db\n",
    "markdown": "```mermaid\ngraph LR\n%% archline:\nweb[Café]; db\nweb --> db\n```\n",
    "asciidoc": "[mermaid]\ngraph LR\n%% archline:\nweb[Café]; db\nweb --> db\n",
    "rst": ".. mermaid::\n\n  graph LR; web[Café]; db\n  %% archline:\n  web --> db\n",
    "html": '<pre class="mermaid">\ngraph LR\n%% archline:\nweb[Café]; db\nweb --> db\n</pre>\n',
}
WAYS_TO_SAVE = {
    "UTF-8": str.encode,
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
}
UNDECODABLE_WAYS = {
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-le"),
    "UTF-16 cut short": lambda text: text.encode("utf-16")[:-1],
}
ALL_WAYS = WAYS_TO_SAVE | UNDECODABLE_WAYS


def read(data, notation):
    return read_diagram_file(MemoryTree({"a": data}), "a", notation, Interest.FOUND)


def only_diagram(file):
    """Layout is the concern of `fmt`, so a graph that is not canonical is let through."""
    assert [fault for fault in file.faults if not isinstance(fault, NotCanonical)] == []
    [diagram] = file.diagrams
    return diagram


def assert_is_the_sample(diagram, edge_line=5):
    nodes, edges = plain_records(diagram)
    assert [(node["id"], node.get("label")) for node in nodes] == [("web", "Café"), ("db", None)]
    assert edges == [{"from": "web", "to": "db"}]
    assert diagram.edge_place(0).line == edge_line


def test_every_notation_has_a_sample():
    assert SAMPLES.keys() == NOTATIONS.keys()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_hook_is_given_every_suffix(suffix):
    manifest = (PROJECT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
    pattern = re.search(r"- id: archline-check\n(?:  .*\n)*?  files: '(.*)'", manifest)[1]
    assert re.search(pattern, f"docs/shop{suffix}")
    assert re.search(pattern, f"docs/shop{suffix.upper()}")
    assert not re.search(pattern, f"docs/shop{suffix}.bak")


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_suffix_in_any_case_names_its_notation(notation):
    for suffix in NOTATIONS[notation].suffixes:
        for path in (f"Docs/A{suffix}", f"Docs/A{suffix.upper()}"):
            assert (notation_of(path), stem_of(path)) == (notation, "Docs/A")


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("notation", NOTATIONS)
def test_how_a_file_was_saved_changes_nothing(notation, way):
    data = WAYS_TO_SAVE[way](SAMPLES[notation])
    assert_is_the_sample(only_diagram(read(data, notation)))


@pytest.mark.parametrize("way", UNDECODABLE_WAYS)
@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_diagram_that_cannot_be_decoded_is_refused(notation, way):
    file = read(UNDECODABLE_WAYS[way](SAMPLES[notation]), notation)
    [fault] = file.faults
    assert file.is_unreadable
    assert " as UTF-8" in fault.cause


@pytest.mark.parametrize("way", ALL_WAYS)
def test_the_encoding_of_a_page_with_no_diagram_is_no_concern(way):
    file = read(ALL_WAYS[way]("archline at the café\n```sh\nls\n```\n"), "markdown")
    assert (file.is_empty, list(file.faults)) == (True, [])


@pytest.mark.parametrize("notation", ["graph", "plantuml", "mermaid", "markdown"])
def test_text_with_no_file_name_is_told_by_its_opening(notation):
    file = read(SAMPLES[notation].encode(), None)
    if NOTATIONS[notation].holds_other_notations:
        assert "give the text inside the fence" in file.faults[0].cause
    else:
        assert only_diagram(file).notation == notation


@pytest.mark.parametrize("notation", [name for name in NOTATIONS if NOTATIONS[name].fences])
def test_each_name_on_a_fence_is_read(notation):
    for fence in NOTATIONS[notation].fences:
        page = f"```{fence}\n{SAMPLES[notation]}```\n"
        diagram = only_diagram(read(page.encode(), "markdown"))
        assert diagram.notation == notation
        assert_is_the_sample(diagram, edge_line=6)


@pytest.mark.parametrize("notation", [name for name in TARGETS if name in NOTATIONS])
def test_a_reader_reads_back_what_its_writer_writes(notation):
    nodes = [
        {"id": "back end", "container": True},
        {"id": "db", "label": 'The "data"', "parent": "back end", "refs": ["src/db"]},
        {"id": "web"},
    ]
    edges = [
        {"from": "db", "to": "web", "directed": False},
        {"from": "web", "to": "db", "label": "reads"},
    ]
    diagram = only_diagram(read(write(nodes, edges, notation).encode(), notation))
    nodes_back, edges_back = plain_records(diagram)
    for node in nodes_back:
        node.pop("kind", None)  # a notation may have to give each node a shape
    assert (nodes_back, edges_back) == (nodes, edges)


def test_the_choices_of_convert_keep_their_order():
    assert [name for name in TARGETS if name in ("dot", "graph", "mermaid", "plantuml")] == [
        "graph",
        "mermaid",
        "plantuml",
        "dot",
    ]
