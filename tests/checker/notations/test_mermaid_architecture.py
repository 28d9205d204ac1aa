import pytest
from sketches import ignored_lines, outline, read_mermaid, whole

ENDS = "service a ; service b ; "


def read(text):
    """` ; ` separates lines. The header is line 1."""
    return read_mermaid(f"architecture-beta ; {text}".replace(" ; ", "\n"))


@pytest.mark.parametrize(
    ("edge", "edges"),
    [
        ("a:R --> L:b", "a>b"),
        ("a:R <-- L:b", "b>a"),
        ("a:T <--> B:b", "a>b b>a"),
        ("a:R -- L:b", "a=b"),
        ("a:R-->L:b", "a>b"),
        ("a:R -[pays]-> L:b", "a>b"),
        ("a{group}:R --> L:b{group}", "a>b"),
        ("align row a b", ""),
        ("title a:R --> L:b", ""),
    ],
)
def test_which_way_an_edge_points(edge, edges):
    assert outline(whole(read(ENDS + edge))) == f"a b | {edges}".strip()


def test_records():
    text = 'group g(cloud)[Cloud] ; service db-1(logos:aws-rds)["My [DB]"] in g ; junction j in g'
    assert list(whole(read(text)).nodes.values()) == [
        {"id": "g", "kind": "group", "label": "Cloud", "container": True},
        {"id": "db-1", "kind": "service", "label": "My [DB]", "parent": "g"},
        {"id": "j", "kind": "junction", "parent": "g"},
    ]


def test_a_group_may_be_declared_after_its_members():
    sketch = whole(read("a:R --> L:b ; service a in g ; group g in h ; group h ; service b"))
    assert outline(sketch) == "g/a h/g h b | a>b"
    assert all("declared" not in node for node in sketch.nodes.values())


@pytest.mark.parametrize("text", ["service b in ghost", "a:R --> L:ghost", "align row a ghost"])
def test_a_name_that_is_only_used_is_undeclared(text):
    sketch = whole(read(f"service a ; {text}"))
    assert sketch.nodes["ghost"]["declared"] is False
    assert sketch.node_places["ghost"].line == 3


@pytest.mark.parametrize("line", ["a --> b", "a:X --> L:b", "database c", "service c in"])
def test_a_line_that_is_not_understood_draws_nothing(line):
    sketch = read(ENDS + line)
    assert (outline(sketch), ignored_lines(sketch)) == ("a b |", [4])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("group a", "a is already declared, at line 2"),
        ("service c in a", "c cannot be in a, which is a service"),
    ],
)
def test_errors_are_located(line, cause):
    (found,) = read(ENDS + line).errors
    assert (found.place.line, found.error.cause) == (4, cause)
