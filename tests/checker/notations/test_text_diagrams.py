"""What surrounds the PlantUML and Mermaid readers: opting in, settings, Markdown and fragments."""

import pytest

from archline import verify
from archline.checker.reporters import FORMATS, render
from support import check_files, codes, graph, judged

LOOP = "flowchart LR\na --> b --> a\n"
PAIR = "@startuml\ncomponent a\ncomponent b\na --> b\n{}\n@enduml\n"
SEQUENCE = "@startuml\nparticipant a\na -> b : hello\n{}\n@enduml\n"
DENY = {"rules": [{"id": "R", "source": "a", "deny": ["b"]}]}


def places(report):
    return [(f["code"], f["file"], f["line"]) for f in report["findings"]]


def test_other_families_and_process_flows_pass_in_peace():
    files = {
        "a.puml": SEQUENCE.format("!include gone.puml"),
        "b.mmd": LOOP,
        "README.md": b"caf\xe9",
    }
    report = check_files(files | {"architecture.matrix.json": {}})
    assert report["verdict"] == "pass"
    assert [(d["name"], bool(d["skipped"])) for d in report["diagrams"]] == [
        ("a.puml", True),
        ("b.mmd", True),
    ]


def test_markdown_alone_is_no_diagram():
    assert codes(check_files({"a.md": f"```mermaid\n{LOOP}```\n"})) == ["UML031_NO_DIAGRAMS"]


@pytest.mark.parametrize("files", [{"a.mmd": LOOP + "%% archline:"}, {"a.matrix.json": {}}])
def test_a_flowchart_opts_in(files):
    assert codes(check_files({"a.mmd": LOOP} | files)) == ["UML022_CYCLE"]


def test_a_flowchart_that_is_named_is_judged(folder):
    folder.write({"a.mmd": LOOP})
    assert codes(folder.report("check", "a.mmd")) == ["UML022_CYCLE"]


def test_a_sequence_that_opts_in_is_named_as_one():
    (finding,) = check_files({"a.puml": SEQUENCE.format("' archline:")})["findings"]
    assert (finding["code"], "sequence" in finding["message"]) == ("UML026_NO_NODES", True)


def test_skip():
    assert check_files({"a.puml": PAIR.format("b --> a\n' archline: skip")})["verdict"] == "pass"


def test_settings_give_a_matrix_a_root_and_refs():
    settings = "' archline: matrix=my rules.json  root=../src\n' ARCHLINE: refs a = x y, \"z,1\",no"
    files = {"d/a.puml": PAIR.format(settings), "d/my rules.json": DENY}
    report = check_files(files | {"src/x y": "", "src/z,1": ""})
    assert places(report) == [
        ("UML023_DISALLOWED_EDGE", "d/a.puml", 4),
        ("REF_UNRESOLVED", "d/a.puml", 6),
    ]


@pytest.mark.parametrize(
    ("setting", "code", "words"),
    [
        ("parnt=x.puml", "GRAPH_INVALID", 'did you mean "parent"'),
        ("matrix", "GRAPH_INVALID", "matrix=PATH"),
        ("root=a root=b", "GRAPH_INVALID", "twice"),
        ("root=a matirx=b", "GRAPH_INVALID", "matirx"),
        ("refs c=a.puml", "UML021_DANGLING_REFERENCE", "c is not declared"),
        ("matrix=gone.json", "MATRIX_INVALID", "gone.json"),
    ],
)
def test_a_bad_setting_is_located(setting, code, words):
    report = check_files({"a.puml": PAIR.format(f"' archline: {setting}")})
    assert places(report) == [(code, "a.puml", 5)]
    assert words in report["findings"][0]["message"]


@pytest.mark.parametrize("margin", ["", "   ", "> "])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_fence_has_the_lines_of_its_page(margin, newline):
    opted = f"```mermaid\n%% archline:\n{LOOP}```\n"
    block = "".join(margin + line for line in opted.splitlines(keepends=True))
    page = f"\ufeff# Title\n~~~~text\n{opted}~~~~\n```mermaid\n{LOOP}```\n{block}"
    report = check_files({"a.md": page.replace("\n", newline)})
    assert places(report) == [("UML022_CYCLE", "a.md", 16)]


def test_several_blocks_are_several_diagrams():
    report = check_files({"a.puml": PAIR.format("") + SEQUENCE.format("") + PAIR.format("b --> a")})
    assert [(d["name"], d["verdict"]) for d in report["diagrams"] if "skipped" not in d] == [
        ("a.puml#1", "pass"),
        ("a.puml#3", "fail"),
    ]


def test_a_fragment_is_judged_only_through_its_includer():
    files = {"a.puml": PAIR.format("!include part.iuml"), "part.iuml": "\n[b] ..> ghost\n"}
    assert places(check_files(files)) == [("UML021_DANGLING_REFERENCE", "part.iuml", 2)]


def test_files_that_include_each_other_are_reported():
    files = {"a.puml": PAIR.format("!include b.puml"), "b.puml": PAIR.format("!include a.puml")}
    assert set(codes(check_files(files))) == {"GRAPH_INVALID"}


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"component a\ncomponent caf\xe9\n", "GRAPH_INVALID"),
        ("\n" + "é" * 524289, "LIMIT_EXCEEDED"),
    ],
    ids=["latin-1", "long line"],
)
def test_text_that_cannot_be_read_is_located(content, code):
    assert places(check_files({"a.puml": content})) == [(code, "a.puml", 2)]


@pytest.mark.parametrize("format", FORMATS)
def test_an_ignored_line_shows_in_every_format(format):
    report = judged({"a.puml": PAIR.format("a -> -> b")})
    assert report.verdict == "pass_with_findings"
    assert "STRUCTURE_IGNORED_LINE" in render(report, format)


def test_links_beside_edges_are_not_passed_over():
    report = check_files({"a.graph.json": graph("a>b", links=[{"source": "b", "target": "a"}])})
    assert (report["findings"], len(report["warnings"])) == ([], 1)


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("[a] --> [b]", "plantuml"),
        ("graph --> b", "plantuml"),
        ("\ufeff graph TD;a-->b", "mermaid"),
        ("%% note\nclassDiagram\nclass a", "mermaid"),
        ("sequenceDiagram\na->>b: hi", "mermaid"),
        ('{"nodes":[]}', "graph"),
    ],
)
def test_verify_tells_the_notation(text, notation):
    assert verify({"diagram": text})["diagrams"][0]["notation"] == notation


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"a.puml": PAIR.format(""), "a.matrix.json": DENY}, "UML023_DISALLOWED_EDGE"),
        ({"a.puml": PAIR.format("' archline: parent=gone.puml")}, "UML028_UNKNOWN_PARENT"),
        ({"a.puml": PAIR.format("' archline: refs a=gone.py")}, "REF_UNRESOLVED"),
        ({"a.puml": PAIR.format("") + PAIR.format("b --> a")}, "UML022_CYCLE"),
        (
            {"a.puml": PAIR.format("b --> a"), "top.puml": "' archline: skip\n!include a.puml"},
            "UML022_CYCLE",
        ),
    ],
)
def test_being_included_switches_no_check_off(files, code):
    assert codes(check_files({"top.puml": "!include a.puml\n"} | files)) == [code]


@pytest.mark.parametrize("comment", [" %% archline:", "\n%% archline", "\n%% archline root=."])
def test_an_opt_in_that_is_nearly_right_counts(comment):
    page = f"```mermaid\nflowchart LR{comment}\na --> a\n```\n"
    assert codes(check_files({"a.md": page})) == ["UML022_CYCLE"]


def test_a_placeholder_and_prose_block_nothing():
    assert check_files({"a.mmd": "\n", "b.md": b"Use archline: caf\xe9"})["verdict"] == "pass"


def test_verify_does_not_pass_what_it_did_not_check():
    child = {"name": "low", "diagram": "flowchart LR\n%% archline: parent=top\na --> b"}
    assert codes(verify({"diagrams": [child]})) == ["UML028_UNKNOWN_PARENT"]
    assert codes(verify({"diagram": f"```mermaid\n{LOOP}```"})) == ["GRAPH_INVALID"]


@pytest.mark.parametrize("name", ["A.PUML", "a.Puml"])
def test_a_suffix_may_be_in_any_case(name):
    assert codes(check_files({name: PAIR.format("b --> a")})) == ["UML022_CYCLE"]
