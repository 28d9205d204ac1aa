import pytest
from sketches import ignored_lines, outline, read_mermaid, whole

ENDS = 'System(a, "A") ; System(b, "B") ; '


def read(text, header="C4Context"):
    """` ; ` separates lines. The header is line 1."""
    return read_mermaid(f"{header} ; {text}".replace(" ; ", "\n"))


@pytest.mark.parametrize("family", ["Context", "Container", "Component", "Dynamic", "Deployment"])
def test_the_five_diagrams_share_a_grammar(family):
    sketch = read(ENDS + 'Rel(a, b, "uses")', header=f"C4{family}")
    assert outline(whole(sketch)) == "a b | a>b"


@pytest.mark.parametrize(
    ("macro", "kind"),
    [
        ("Person", "person"),
        ("Person_Ext", "person"),
        ("SystemDb_Ext", "system"),
        ("ContainerQueue", "container"),
        ("ComponentDb", "component"),
    ],
)
def test_an_element_has_a_kind_and_a_label(macro, kind):
    sketch = whole(read(f'{macro}(a, "Shop, (new)<br/>till", "more", $tags="v1")'))
    assert sketch.nodes == {"a": {"id": "a", "kind": kind, "label": "Shop, (new)\ntill"}}


@pytest.mark.parametrize(
    ("relation", "edges"),
    [
        ('Rel(a, b, "x", "HTTP")', "a>b"),
        ('Rel_U(a, b, "x")', "a>b"),
        ('Rel_Left(a, b, "x")', "a>b"),
        ('Rel_Back(a, b, "x")', "b>a"),
        ('BiRel(a, b, "x")', "a>b b>a"),
        ('RelIndex(1, a, b, "x")', "a>b"),
        ('UpdateRelStyle(a, b, $offsetY="-40")', ""),
        ('UpdateElementStyle(ghost, $fontColor="red")', ""),
        ('UpdateLayoutConfig($c4ShapeInRow="3")', ""),
        ("title Rel(a, b)", ""),
    ],
)
def test_which_way_a_relation_points(relation, edges):
    assert outline(whole(read(ENDS + relation))) == f"a b | {edges}".strip()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Boundary(p, "P") { ; System(a, "A") ; } ; System(b, "B")', "p p/a b |"),
        ('System_Boundary(p, "P") ; { ; System(a, "A") ; }', "p p/a |"),
        ('Node(p, "P"){ ; Deployment_Node(q, "Q") { ; System(a, "A") ; } ; }', "p p/q q/a |"),
        ('System(a, "A") ; Boundary(p, "P") { ; System(a, "A") ; }', "p/a p |"),
        ('Rel(a, b, "x") ; Boundary(p, "P") { ; System(a, "A") ; }', "p p/a b | a>b"),
    ],
)
def test_boundaries(text, expected):
    assert outline(whole(read(text))) == expected


def test_a_relation_declares_nothing():
    sketch = whole(read('System(a, "A") ; Rel(a, ghost, "x")'))
    assert sketch.nodes["ghost"] == {"id": "ghost", "declared": False}
    assert sketch.edge_places[0].line == 3


@pytest.mark.parametrize("line", ['Lambda(x, "X")', 'Rel("a")', "a --> b", 'System(x, "X") y'])
def test_a_line_that_is_not_understood_draws_nothing(line):
    sketch = read(f'System(a, "A") ; {line} ; System(b, "B")')
    assert (outline(sketch), ignored_lines(sketch)) == ("a b |", [3])


def test_the_brace_of_an_unknown_macro_closes_no_boundary():
    sketch = read('Boundary(p, "P") { ; Zone(z, "Z") { ; } ; System(a, "A") ; }')
    assert (outline(sketch), ignored_lines(sketch), sketch.errors) == ("p p/a |", [3], [])


def test_a_last_argument_needs_no_quotes():
    sketch = whole(read('System(a, Shop) ; System(b, "B" ) ; Rel(a, b) ; Rel(b, a, uses)'))
    assert (outline(sketch), sketch.nodes["a"]["label"]) == ("a b | a>b b>a", "Shop")


@pytest.mark.parametrize(
    ("text", "cause"), [('Boundary(p, "P") { ; System(a, "A")', "never closed"), ("}", "closes no")]
)
def test_errors_are_located(text, cause):
    (found,) = read(text).errors
    assert found.place.line == 2
    assert cause in found.error.cause
