"""Files as they come from a web page, a chat window or an old editor."""

import pytest

from archline.canonical.base.errors import InvalidInput
from archline.checker.config.reader import read_config
from support import check_files, codes, graph

MATRIX = {"rules": [{"id": "r", "source": "web", "deny": ["db"]}]}
FLOWCHART = """\
flowchart LR
  %% archline: matrix=m.matrix.json
  subgraph front
    direction TB
    web[The web]
  end
  style web fill:#fff
  web --> db[Data] & db
"""
DIAGRAMS = {
    "a.mmd": FLOWCHART,
    "b.mmd": "classDiagram\n%% archline: matrix=m.matrix.json\nclass web\nclass db\nweb --> db\n",
    "a.md": f"Text\n\n``` mermaid\n{FLOWCHART}```\n",
    "a.puml": "@startuml\n'archline : matrix=m.matrix.json\nnode web\nnode db\nweb --> db\n@enduml",
}


@pytest.mark.parametrize("name", DIAGRAMS)
@pytest.mark.parametrize("change", [("", ""), (" ", "\xa0"), (" ", "\u3000"), ("\n", "\r")])
def test_other_spaces_and_line_ends_change_nothing(name, change):
    report = check_files({name: DIAGRAMS[name].replace(*change), "m.matrix.json": MATRIX})
    assert set(codes(report)) == {"UML023_DISALLOWED_EDGE"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.graph.json", '```json\n{"nodes":[]}\n```\n', "a Markdown fence"),
        ("a.matrix.json", "```json\n{}\n```\n", "a Markdown fence"),
        ("b.mmd", "```mermaid\nclassDiagram\n```\n", "a Markdown fence"),
        ("a.graph.json", '{"nodes":\xa0[]}', "U+00A0 (no-break space)"),
        ("a.matrix.json", "{\u200b}", "U+200B (zero width space)"),
    ],
)
def test_a_refusal_names_what_was_pasted_along(name, text, cause):
    report = check_files({"a.graph.json": graph("a>b"), name: text})
    assert [found["message"][: len(cause)] for found in report["findings"]] == [cause]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("```toml\nexclude = []\n```\n", 1, "a Markdown fence"),
        ("\nexclude =\xa0[]\n", 2, "no-break space"),
        ("exclude = [“a”]\n", 1, "straight quotes"),
        ("# exclud = 1\r\rexclud = []\r", 3, "not a known key"),
    ],
)
def test_a_config_refusal_does_too(text, line, cause):
    with pytest.raises(InvalidInput, match=cause) as refusal:
        read_config("archline.toml", text.encode(), codes={})
    assert refusal.value.line == line
