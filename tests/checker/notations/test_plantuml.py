import json
import random
from pathlib import Path

import pytest
from sketches import plantuml_sketches, read_plantuml, whole

from archline.canonical.base.errors import LimitExceeded

CASES = sorted((Path(__file__).parents[2] / "cases" / "plantuml").glob("*.puml"))


def links(sketch):
    """The edges as `a>b`, or `a-b` for one with no direction."""
    edges = []
    for edge in sketch.edges:
        sign = ">" if edge.get("directed", True) else "-"
        edges.append(edge["from"] + sign + edge["to"])
    return " ".join(edges)


def clean(text, files=None):
    return whole(read_plantuml(text, files))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_agrees_with_plantuml(case):
    want = json.loads(case.with_suffix(".expected.json").read_bytes())
    (sketch,) = plantuml_sketches(case.read_text(encoding="utf-8"))
    assert (sketch.other_family is None) == (want["family"] == "structure")
    if sketch.other_family is None:
        assert set(sketch.nodes) == {node["id"] for node in want["nodes"]}
        got = [(e["from"], e["to"], e.get("directed", True)) for e in sketch.edges]
        assert sorted(got) == sorted((e["from"], e["to"], e["directed"]) for e in want["edges"])


@pytest.mark.parametrize(
    ("want", "arrow"),
    [
        (want, arrow)
        for want, arrows in {
            "a>b": "--> -> ..> ==> ~~> --|> -down-> -U-> -[#red]l-> -l[bold]->"
            " *-- o-r- *--> --( -(0- --^",
            "b>a": "<-- <|-- <|.. <-up- --* --o <--* )-- -0)-",
            "a>b b>a": "<--> <|--|>",
            "a-b": "-- - .. -left- ||--o{ }|..|{ |o-d-o| +-- x--",
            "": "-[hidden]-> -[hidden]d-",
        }.items()
        for arrow in arrows.split()
    ],
)
def test_which_way_an_arrow_points(arrow, want):
    assert links(clean(f"class a ; a {arrow} b")) == want
    assert links(clean(f'class a ; a "1" {arrow} "0..*" b #red : has')) == want


@pytest.mark.parametrize(
    ("text", "ids", "edges"),
    [
        ('component "Long" as a ; node b as "Long" ; [Long] as c ; d as (Long)', "a b c d", ""),
        (":user: --> (buy) ; [shop] - () api", "user buy shop api", "user>buy shop-api"),
        (
            "class A<T extends X<T>> <<s>> #red extends B<T> implements C, D",
            "A B C D",
            "A>B A>C A>D",
        ),
        ("class A ; { ; B --> C ; } ; A : x ; A::x --> D::y", "A D", "A>D"),
        ("component x-ray ; component x.y", "x-ray x.y", ""),
        ("class a-b ; a-b --> c", "a-b c", "a-b>c"),
        ("p.A <|-- B ; namespace p { ; class A ; }", "A B p", "B>A"),
        ("package p { ; class A ; } ; package q { ; class A ; A --> p.A ; }", "p A q q.A", "q.A>A"),
        ("[a.b] --> [c] ; [b] --> [c]", "a.b c b", "a.b>c b>c"),
        ("class A ; (A, B) .. C", "A B C", "A-C B-C"),
        ("object n ; map m { ; k *-> n ; }", "n m", "m>n"),
        ('json j { ; "a": { ; "b": "}" ; } ; } ; class A', "j A", ""),
        ('node n [ ; a --> b ; ] ; usecase u as "one ; two"', "n u", ""),
        ('[a] ; note "x" as N ; N .. a ; note left of a #red ; b --> c ; end note', "a", ""),
        ("skinparam node { ; Color red ; } ; <style> ; a { ; } ; </style> ; [a]", "a", ""),
        ("legend right ; b --> c ; endlegend ; title x-ray ; together { ; [a] ; }", "a", ""),
        ("/' [b] ; [c] '/ [a] /' d '/", "a", ""),
        ("COMPONENT\ta\tAS\tb\r\nb\t-DOWN->\tकिताब\r\n", "b किताब", "b>किताब"),
        (
            'Person(a, "A, (b)") ; Rel_Back(a, b, "x") ; BiRel_U($to=c, $from=a)',
            "a b c",
            "b>a a>c c>a",
        ),
        ('!include <awslib/Compute/Lambda> ; Lambda(f, "F") ; LAYOUT_TOP_DOWN()', "f", ""),
        ("!define T(x) class x ; !define B base ; T(u) { ; id ; } ; u --> B", "u base", "u>base"),
        ('!procedure $p($a, $b="z") ; [$a] --> $b ; !endprocedure ; $p("q")', "q z", "q>z"),
        ('!function $f($a) ; !return $a + "s" ; !endfunction ; node $f("car")', "cars", ""),
        (
            "!$n = 1 + 2 * 3 ; !if $n < 7 ; [a] ; !elseif ($n == 7) ; [b] ; !else ; [c] ; !endif",
            "b",
            "",
        ),
    ],
)
def test_statements(text, ids, edges):
    sketch = clean(text)
    assert (list(sketch.nodes), links(sketch)) == (ids.split(), edges)


def test_records():
    sketch = clean(r'rectangle "a<U+0022>\nb" as p { ; node n ; } ; n --> [m] : <U+003C>x\ny')
    assert list(sketch.nodes.values()) == [
        {"id": "p", "kind": "rectangle", "label": 'a"\nb', "container": True},
        {"id": "n", "kind": "node", "parent": "p"},
        {"id": "m", "kind": "component", "declared": False},
    ]
    assert [
        (edge["label"], place.line)
        for edge, place in zip(sketch.edges, sketch.edge_places, strict=True)
    ] == [("<x\ny", 4)]


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("actor a ; a -> b ++ : hi ; alt ok ; b --> a ; end", "a sequence diagram"),
        ("!include <C4/C4_Sequence> ; Person(a, A)", "a sequence diagram"),
        ("[*] --> a ; a -down-> b ; state c {", "a state diagram"),
        ("start ; :work; ; stop", "an activity diagram"),
        ("@startmindmap ; * a ; @endmindmap", "a diagram of the kind @startmindmap"),
        ("digraph g { ; node [shape=box] ; node [color=red] ; a -> b ; }", "a DOT graph"),
        ("strict graph ; { ; a -- b ; }", "a DOT graph"),
        ("ditaa(scale=2) ; [a] --> [b]", "a ditaa drawing"),
        ("skinparam monochrome true ; !define A b", "a file of styles or macros"),
    ],
)
def test_other_families(text, family):
    assert read_plantuml(text).other_family == family


def test_blocks_and_their_comments():
    first, second = plantuml_sketches(
        "' one\n@startuml\n[a]\n@enduml\n' two\n@startuml\n[b]\n@enduml\n"
    )
    assert [(list(s.nodes), s.comments[0].text) for s in (first, second)] == [
        (["a"], "one"),
        (["b"], "two"),
    ]


def test_a_line_that_is_not_understood_is_reported():
    assert [line.place.line for line in read_plantuml("[a] ; a => => b ; Mystery(a)").ignored] == [
        2,
        3,
    ]


@pytest.mark.parametrize(
    "opening",
    [
        "package p {",
        "class A {",
        "note as N",
        "/' x",
        "!if 1",
        "!procedure p()",
        "legend",
        "@startuml",
    ],
)
def test_an_unclosed_block_is_located(opening):
    (found,) = read_plantuml(f"[a] ; {opening} ; [b]").errors
    assert found.place.line == 2
    assert "never closed" in found.error.cause


def test_a_copy_of_c4_is_known_and_not_run():
    files = {"docs/C4_Context.puml": b"!unquoted procedure Person($a)\n%odd($a)\n!endprocedure"}
    assert list(clean("!include C4_Context.puml ; LAYOUT_TOP_DOWN ; Person(a)", files).nodes) == [
        "a"
    ]
    assert "no such file" in read_plantuml("!include C4_Context.puml").errors[0].error.cause


def test_includes():
    files = {
        "docs/b.iuml": b"\xef\xbb\xbf@startuml\r\n!include ../c.iuml\r\n@enduml",
        "c.iuml": b"[c] --> [d]",
        "docs/s.puml": b"[x]\n!startsub S\n[s]\n!endsub",
    }
    sketch = clean("!include b.iuml ; !include b.iuml ; !includesub s.puml!S", files)
    assert (list(sketch.nodes), links(sketch)) == (["c", "d", "s"], "c>d")
    assert sketch.includes == ["docs/b.iuml", "c.iuml", "docs/s.puml"]
    assert str(sketch.node_places["c"]) == "c.iuml:1"


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("no", "no such file"),
        ("loop", "loop"),
        ("../../x", "outside"),
        ("latin", "UTF-8"),
        ("0", "16"),
    ],
)
def test_a_bad_include_is_a_fault(target, cause):
    files = {f"docs/{n}": f"!include {n + 1}".encode() for n in range(20)}
    files |= {"docs/loop": b"!include loop", "docs/latin": b"[caf\xe9]"}
    (found,) = read_plantuml(f"!include {target}", files).errors
    assert cause in found.error.cause
    assert isinstance(found.error, LimitExceeded) == (target == "0")


@pytest.mark.parametrize(
    "text",
    ["!define f(x) f(x) ; f(1)", '!$a = "x"' + " ; !$a = $a + $a" * 60, "node { ; " * 300],
    ids=["recursion", "doubling", "nesting"],
)
def test_runaway_input_meets_a_limit(text):
    assert [type(found.error) for found in read_plantuml(text).errors] == [LimitExceeded]


def test_any_text_gives_a_consistent_sketch():
    words = 'class node note as a b.c "x" "" [ ] ( ) { } : --> . !if !define !$v= $v , \n \n \n'
    chance = random.Random(1)
    for _ in range(2000):
        parts = chance.choices(words.split(" "), k=chance.randrange(12))
        sketch = read_plantuml(" ".join(parts))
        assert "" not in sketch.nodes
        assert all(node.get("parent", id) in sketch.nodes for id, node in sketch.nodes.items())
