"""What was not checked is said."""

import pytest

from archline.checker.reporters import FORMATS
from support import check_files, codes, graph

LOOP = "```mermaid\nflowchart LR\na --> b --> a\n```\n"
SEQUENCE = "sequenceDiagram\na->>b: hi\n"
UNREAD = {
    "a.d2": ("a -> b", "D2"),
    "a.dot": ('// made by a tool\nstrict digraph "a b"\n{ a -> b }', "DOT"),
    "b.DOT": ("\ufeffgraph{a--b}".encode("utf-16"), "DOT"),
    "a.gv": ("digraph { a }", "DOT"),
    "workspace.dsl": ('workspace "Shop" {\nmodel {}\n}', "Structurizr"),
    "a.c4": ("model {\n}", "LikeC4"),
    "a.likec4": ("", "LikeC4"),
    "a.drawio": ("<mxfile/>", "draw.io"),
    "a.drawio.svg": ("<svg/>", "draw.io"),
    "a.drawio.png": (b"\x89PNG\0", "draw.io"),
}
NO_DIAGRAMS = {
    "letter.dot": b"\xd0\xcf\x11\xe0\0\0",
    "template.dot": "{{=it.graph}} {",
    "acpi.dsl": 'DefinitionBlock ("", "DSDT", 2) {\n}',
    "a.c4": "int main() {}",
    "a.svg": "<svg/>",
}


@pytest.mark.parametrize("name", UNREAD)
def test_a_file_in_an_unread_notation_is_listed(name):
    content, title = UNREAD[name]
    [row] = check_files({name: content})["diagrams"]
    assert (row["name"], row["skipped"]) == (name, f"archline does not read {title}")
    assert "PlantUML" in row["help"]


def test_a_suffix_alone_does_not_always_make_a_diagram():
    assert check_files(NO_DIAGRAMS)["diagrams"] == []


@pytest.mark.parametrize(
    ("name", "page", "title"),
    [
        ("a.md", "\n```d2\na -> b\n```", "D2"),
        ("a.md", "\n~~~ {.dot}\ndigraph { a }\n~~~", "DOT"),
        ("a.md", "\n```likec4\nmodel {}\n```", "LikeC4"),
        ("a.md", "\n{{< graphviz >}}\ndigraph { a }\n{{< /graphviz >}}", "DOT"),
        ("a.rst", "\n.. digraph:: parts\n\n   a -> b", "DOT"),
        ("a.rst", "\n.. graph:: parts\n\n   a -- b", "DOT"),
        ("a.adoc", "\n[structurizr]\n....\nworkspace {}\n....", "Structurizr"),
        ("a.adoc", "\nditaa::parts.txt[]", "ditaa"),
    ],
)
def test_a_block_in_an_unread_notation_is_listed(name, page, title):
    [row] = check_files({name: page})["diagrams"]
    assert (row["skipped"], row["line"]) == (f"archline does not read {title}", 2)


def test_no_one_is_told_to_opt_a_sequence_in():
    [row] = check_files({"a.md": f"```mermaid\n{SEQUENCE}```"})["diagrams"]
    assert row["skipped"] == "it is a sequence diagram"
    assert "archline:" not in row["help"]


def test_the_config_leaves_files_out_of_the_list():
    files = {"old/a.d2": "a", "old/a.md": LOOP, "archline.toml": 'exclude = ["old"]'}
    assert check_files(files)["diagrams"] == []


def test_a_clean_run_is_one_line_and_the_list_is_asked_for(folder):
    folder.write({"a.graph.json": graph("a>b"), "b.md": "# B\n" + LOOP * 4, "c.d2": "a"})
    last_line = (
        "Checked 1 diagram: no findings; 5 diagrams skipped, which `check --skipped` lists.\n"
    )
    assert folder.archline("check").output == last_line
    listed = folder.archline("check", "--skipped").stdout
    assert listed.startswith(
        "Skipped 4 diagrams, each because it has no `archline:` comment\n   b.md:2\n"
    )
    assert "   b.md:14\n   help: add the line `%% archline:` to it" in listed
    assert "Skipped 1 diagram, because archline does not read D2\n   c.d2:1\n" in listed
    assert listed.endswith(last_line)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("files", "status", "reason"),
    [
        ({"a.mmd": SEQUENCE}, 0, "it is a sequence diagram"),
        ({"a.md": LOOP * 9}, 1, "it has no `archline:` comment"),
        ({"a.d2": "a"}, 1, "archline does not read D2"),
    ],
)
def test_a_run_that_judged_nothing_says_why(folder, files, status, reason, format):
    folder.write(files)
    done = folder.archline("check", "--format", format)
    assert (done.returncode, reason in done.output) == (status, True)
    assert ("No diagram was judged" in done.output) == (format != "json")
    assert ("Skipped" in done.stdout) == (format == "text")


@pytest.mark.parametrize("command", [["check"], ["convert", "--to", "graph"]])
def test_naming_a_file_in_an_unread_notation_is_an_error(folder, command):
    folder.write({"a.d2": "a -> b"})
    done = folder.archline(*command, "a.d2")
    assert done.returncode == 2 and "a.d2: archline does not read D2" in done.stderr


def test_naming_a_folder_only_lists(folder):
    folder.write({"d/a.d2": "a", "d/b.md": LOOP, "d/c.graph.json": graph("a>b"), "e.d2": "a"})
    report = folder.report("check", "d")
    assert (report["verdict"], report["summary"]["skipped"]) == ("pass", 2)


def test_naming_a_page_judges_its_diagrams(folder):
    classes = "```mermaid\nclassDiagram\nclass Invoice\nclass Payer\nPayer --> Invocie\n```\n"
    folder.write({"a.md": f"{classes}```mermaid\n{SEQUENCE}```\n```d2\na\n```\n"})
    report = folder.report("check", "a.md")
    assert "UML021_DANGLING_REFERENCE" in codes(report)
    assert report["summary"]["skipped"] == 2


def test_what_pre_commit_passes_is_not_named(repo):
    repo.commit({"old.md": LOOP, "old.d2": "a"})
    repo.stage({"a.md": LOOP, "a.d2": "a"})
    done = repo.archline("hook", "a.md", "a.d2")
    assert (done.returncode, done.output) == (0, "")
    rows = repo.report("check", "--staged")["diagrams"]
    assert [row["name"] for row in rows] == ["a.d2", "a.md"]
