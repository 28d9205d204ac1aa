import json
import random
from pathlib import Path

import pytest
from sketches import outline, read_mermaid

from archline.canonical.base.errors import LimitExceeded

CASES = sorted((Path(__file__).parents[2] / "cases" / "mermaid").glob("*.mmd"))
FLOW = "flowchart LR\n"
CLASSES = "classDiagram\n"


def understood(text):
    sketch = read_mermaid(text)
    assert (sketch.errors, sketch.ignored) == ([], [])
    return sketch


def each(template, forms, expected):
    """A case for each of the forms, which takes the place of the template's `_`."""
    return [(template.replace("_", form), expected) for form in forms.split()]


FLOWCHARTS = [
    *each("a _ b", "--> ----> ==> ===> -.-> -..-> .-> --o --x ==o -.-x o--> x--o", "a b | a>b"),
    *each("a _ b", "--- ---- === -.- -..- <--- o---", "a b | a=b"),
    *each("a _ b", "<--> <==> <-.-> o--o x--x", "a b | a>b b>a"),
    *each("a_b", "--> --o --t--> ==t==> -.t.-> -->|t| --t-u-->", "a b | a>b"),
    ("a <-- t --> b", "a b | a>b b>a"),
    ("a -- t --- b", "a b | a=b"),
    ('a -- "x --> y" --> b', "a b | a>b"),
    ('a -. "v1.2" .-> b', "a b | a>b"),
    ("a -- two\nlines --> b", "a b | a>b"),
    ("a\n  --> b\n  --> c", "a b c | a>b b>c"),
    ("a -->\n b", "a b | a>b"),
    ("a --> |t| b", "a b | a>b"),
    ("a ~~~ b", "a b |"),
    ("a & b --> c & d --> e", "a b c d e | a>c a>d b>c b>d c>e d>e"),
    ("a&b --> c", "a&b c | a&b>c"),
    ("a-->b;b-->c; a-->b;", "a b c | a>b b>c a>b"),
    ("a e1@--> b\ne1@{ animate: true }\nclass e1 fast", "a b | a>b"),
    ("a[x] e1@-- t --> b", "a b | a>b"),
    ("a:::hot --> b[x]:::cold-ish-->c", "a b c | a>b b>c"),
    (
        "web-ui.v2 --> /api/db:5432 --> 数据",
        "web-ui.v2 /api/db:5432 数据 | web-ui.v2>/api/db:5432 /api/db:5432>数据",
    ),
    (
        "Class --> End\nStyle & Click --- Subgraph",
        "Class End Style Click Subgraph | Class>End Style=Subgraph Click=Subgraph",
    ),
    (
        "endpoint --> classes --> default",
        "endpoint classes default | endpoint>classes classes>default",
    ),
    ("a --> o --> x", "a o x | a>o o>x"),
    ("subgraph s\nEnd\nend", "s s/End |"),
    ("subgraph s [Shop]\ndirection TB\na\nend\ns --> b", "s s/a b | s>b"),
    ("a --> b\nsubgraph s\nb\nend\nsubgraph t\nb --> c\nend", "a s/b s t t/c | a>b b>c"),
    ("subgraph s\na\nsubgraph t\na\nend\nend", "s t/a s/t |"),
    ("subgraph s\nt\nend\nsubgraph t\na\nend", "s s/t t/a |"),
    ('subgraph "Back office"\na\nend', "Back office Back office/a |"),
    ("subgraph Back office;a;end", "Back office Back office/a |"),
    ("subgraph s\nsubgraph\na\nend\nend", "s s/a |"),
    ("subgraph s\nsubgraph t\ns --> a\nend\nend", "s s/t t/a | s>a"),
    ("subgraph s\nt\nend\nsubgraph t\ns\nend", "s s/t |"),
    ("a\nstyle ghost fill:#f9f", "a ghost |"),
    ("a\nclassDef hot fill:#f9f;stroke:#333;\nclass a,z hot;a-->b", "a b | a>b"),
    ('a-->b\nlinkStyle 0 stroke:red\nclick a "x;y" _blank\nclick b call f()', "a b | a>b"),
    ("accTitle: x --> y\naccDescr: z\naccDescr {\n p --> q\n}\na", "a |"),
    ("%%{init: {\n'theme': 'dark'\n}}%%\na", "a |"),
]

CLASS_DIAGRAMS = [
    *each("A _ B", "--> ..> --|> ..|> *-- o-- *.. *--> o--> --()", "A B | A>B"),
    *each("A _ B", "<-- <.. <|-- <|.. --* --o <--* ()--", "A B | B>A"),
    *each("A _ B", "<--> <|--|> *--*", "A B | A>B B>A"),
    *each("A_B", "-- ..", "A B | A=B"),
    ('A "1" *-- "0..*" B : owns', "A B | A>B"),
    ("Repo--order", "Repo order | Repo=order"),
    ("Box~T~ <|-- Crate~int~", "Box Crate | Crate>Box"),
    ("`Order Line` --> shop.Cart-v2", "Order Line shop.Cart-v2 | Order Line>shop.Cart-v2"),
    ("Order Line --> Cart", "OrderLine Cart | OrderLine>Cart"),
    ("class A {\n+f() List~B~\nC --> D\n}\nclass E{}", "A E |"),
    ('class A["Shown"]:::hot\nclass B:::hot {\n+x\n}', "A B |"),
    ("class A <<interface>>\n<<service>> A\nB : +f(x) int", "A B |"),
    (
        'Note "1" --> Link\nClass o-- Style\nTitle : +x',
        "Note Link Class Style Title | Note>Link Class>Style",
    ),
    ('class A\nnote "x --> y\nz"\nnote for A "p"', "A |"),
    ("A --> B\nnamespace n {\nclass B\n}", "A n/B n | A>B"),
    ("namespace n {\nnamespace m {\nclass A {\n+x\n}\n}\n}", "n n/n.m n.m/A |"),
    ('namespace n.m["Shown"] { class A }', "n n/n.m n.m/A |"),
    ("direction RL\nclass A\nstyle A fill:#f9f\nclassDef hot fill:red", "A |"),
    ('class A\ncssClass "A" hot\nlink A "u"\nclick A call f()\ncallback A "f"', "A |"),
    ("A --> B %% why", "A B | A>B"),
]
DIAGRAMS = [(FLOW + text, expected) for text, expected in FLOWCHARTS] + [
    (CLASSES + text, expected) for text, expected in CLASS_DIAGRAMS
]


@pytest.mark.parametrize(("text", "expected"), DIAGRAMS)
def test_structure(text, expected):
    assert outline(understood(text)) == expected


@pytest.mark.parametrize(("text", "expected"), DIAGRAMS)
def test_bom_crlf_tabs_and_front_matter_change_nothing(text, expected):
    text = "\ufeff---\ntitle: x --> y\n---\n" + text.replace("\n", "\t\r\n\t") + "\r\n"
    assert outline(understood(text)) == expected


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_cases(case):
    expected = json.loads(case.with_suffix(".expected.json").read_bytes())
    sketch = understood(case.read_text(encoding="utf-8"))
    assert set(sketch.nodes) == {node["id"] for node in expected["nodes"]}
    assert sorted((e["from"], e["to"], e.get("directed", True)) for e in sketch.edges) == sorted(
        (e["from"], e["to"], e["directed"]) for e in expected["edges"]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "FLOWCHART lr\nSUBGRAPH s\nDIRECTION tb\na\nEND\nCLASSDEF x fill:red\nClass a x",
            "s s/a |",
        ),
        ('CLASSDIAGRAM\nNAMESPACE n {\nCLASS A\n}\nNOTE FOR A "x"\nSTYLE A fill:red', "n n/A |"),
    ],
)
def test_keywords_in_any_case(text, expected):
    assert outline(understood(text)) == expected


@pytest.mark.parametrize(
    "shape",
    r"[_] (_) ([_]) [[_]] [(_)] ((_)) (((_))) >_] {_} {{_}} [/_/] [\_\] [/_\] [\_/] (-_-)".split(),
)
@pytest.mark.parametrize("written", ["x y", '"x y"', '"`x y`"'])
def test_every_shape(shape, written):
    sketch = understood(f"{FLOW}a{shape.replace('_', written)} --> b")
    assert sketch.nodes["a"] == {"id": "a", "label": "x y"}


LABELS = [
    ('[/x "y" z/]', 'x "y" z'),
    ('["#34;q#quot; #35;34; #9829;"]', '"q" #34; ♥'),
    ('["x<br>y<BR />z #60;br>"]', "x\ny\nz <br>"),
    ('["#32;x#10;"]', " x\n"),
    ('["#nothing; #55296; #9999999;"]', "#nothing; #55296; #9999999;"),
    ('["x --> y; [z] %% | end"]', "x --> y; [z] %% | end"),
    ('["`two\n   lines`"]', "two\nlines"),
    ('["<a href="u">x</a>"]', "<a href='u'>x</a>"),
    ('@{ shape: cyl, label: "x, {y}" }', "x, {y}"),
    ("@{\n shape: cyl\n label: x y\n}", "x y"),
]


@pytest.mark.parametrize(("written", "label"), LABELS)
def test_labels(written, label):
    assert understood(f"{FLOW}a{written}").nodes["a"]["label"] == label


def test_edges_keep_their_labels_and_lines():
    sketch = understood(f'%% note\n{FLOW}a -->|"x|#34;"| b\n\n%% more\nb -. y z .-> c')
    assert [
        (e["label"], place.line) for e, place in zip(sketch.edges, sketch.edge_places, strict=True)
    ] == [('x|"', 3), ("y z", 6)]


@pytest.mark.parametrize(
    ("text", "undeclared"),
    [
        (FLOW + "a --> b", []),
        (FLOW + "subgraph s[Shop]\na --> b\nend", []),
        (FLOW + "a --> b --> c\nd --> a[x]\nc", ["b", "d"]),
        (CLASSES + "A --> B\nB --> C\nclass A\nC : +x\nA --() I", ["B"]),
    ],
)
def test_what_is_declared(text, undeclared):
    assert [id for id, node in understood(text).nodes.items() if "declared" in node] == undeclared


def test_an_annotation_is_the_kind():
    sketch = understood(CLASSES + "class A {\n<<Interface>>\n}\nclass B\nclass A")
    assert [node["kind"] for node in sketch.nodes.values()] == ["interface", "class"]


def test_comments_are_kept_in_order():
    sketch = understood(f"%% one\n{FLOW}a %% two\n  %%three\n%%{{init: {{}}}}%%")
    assert [(c.text, c.place.line) for c in sketch.comments] == [
        ("one", 1),
        ("two", 3),
        ("three", 4),
    ]


def test_another_family_is_named_and_keeps_its_comments():
    sketch = understood("sequenceDiagram\n%% archline: skip\nA->>B: it's \"open")
    assert (sketch.other_family, sketch.nodes) == ("a sequence diagram", {})
    assert [comment.text for comment in sketch.comments] == ["archline: skip"]


@pytest.mark.parametrize(
    ("header", "statement"),
    [
        (FLOW, "x -> y"),
        (FLOW, "x[f(1)] --> y"),
        (FLOW, "x --> y z"),
        (CLASSES, "X ==> Y"),
        (CLASSES, "interface X"),
    ],
)
def test_a_statement_that_is_not_understood_draws_nothing(header, statement):
    sketch = read_mermaid(f"{header}{statement}\na --> b")
    assert [(line.text, line.place.line) for line in sketch.ignored] == [(statement, 2)]
    assert outline(sketch) == "a b | a>b"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "starts with its type"),
        ("\na --> b", 2, "starts with its type"),
        ("---\ntitle: x\n" + FLOW, 1, "front matter is never closed"),
        (FLOW + "%%{init: {\na", 2, "directive is never closed"),
        (FLOW + "subgraph s\na", 2, "subgraph is never closed"),
        (FLOW + "a\nend", 3, "closes no subgraph"),
        (FLOW + 'a["x]\nb', 2, "string is never closed"),
        (FLOW + "a[x\nb[y]", 2, "[ is never closed"),
        (FLOW + "a@{ shape: cyl\nb", 2, "@{ is never closed"),
        (FLOW + "a -->|x b\nc", 2, "text is never closed"),
        (FLOW + "a -->|x b\nc -->|y| d", 2, "text is never closed"),
        (FLOW + "accDescr {\na", 2, "accDescr is never closed"),
        (CLASSES + "class A {\nclass B {\n}", 2, "class is never closed"),
        (CLASSES + "namespace n {\nclass A", 2, "namespace is never closed"),
        (CLASSES + 'note "x\nclass A', 2, "note is never closed"),
        (CLASSES + "}", 2, "closes no namespace"),
    ],
)
def test_errors_are_located(text, line, cause):
    (found,) = read_mermaid(text).errors
    assert found.place.line == line
    assert cause in str(found.error)


@pytest.mark.parametrize(
    "text",
    [FLOW + "a & " * 999 + "a --> " + "b & " * 999 + "b", CLASSES + "namespace n {\n" * 5000],
    ids=["product", "namespaces"],
)
def test_limits(text):
    (found,) = read_mermaid(text).errors
    assert isinstance(found.error, LimitExceeded)


def test_deep_subgraphs():
    text = FLOW + "".join(f"subgraph s{n}\n" for n in range(5000)) + "end\n" * 5000
    assert understood(text).nodes["s4999"]["parent"] == "s4998"


def test_a_long_name_in_another_script():
    name = "数" * 5000
    assert outline(understood(f"{FLOW}a\n{name} --> a")) == f"a {name} | {name}>a"


def test_spliced_diagrams_give_a_sound_sketch():
    chance = random.Random(3)
    texts = [text for text, _ in DIAGRAMS]
    for _ in range(2000):
        first, second = chance.sample(texts, 2)
        sketch = read_mermaid(
            first[: chance.randint(13, len(first))] + second[chance.randint(12, 20) :]
        )
        for id, node in sketch.nodes.items():
            assert id
            assert "parent" not in node or sketch.nodes[node["parent"]]["container"]
