"""What is and is not a finding in a text diagram that never opted in."""

import pytest

import archline
from support import check_files, codes, findings, graph

C4 = "!include <C4/C4_Component>;"
PARTS = "component a;component b;"
COMPONENTS = 'Component(a,"A");Component(b,"B");'
THERE_AND_BACK = 'Rel(a,b,"x");Rel(b,a,"y")'


def files_with(text, comment=False):
    """`;` stands for a line break. Text that does not name a Mermaid type is PlantUML."""
    text = text.replace(";", "\n")
    if text.startswith(("classDiagram", "C4", "architecture-beta")):
        return {"docs/a.mmd": f"{text}\n{'%% archline:' if comment else ''}\n"}
    opt_in = "' archline:" if comment else ""
    return {"docs/a.puml": f"@startuml\n{text}\n{opt_in}\n@enduml\n"}


def short_codes(text, comment=False):
    return sorted({code[:6] for code in codes(check_files(files_with(text, comment)))})


MEANT = {
    "[Web App] --> [Order API];:user: --> [Web App];[Web App] --> (Pay)": "UML021",
    'component a;a --> "Big Bank"': "UML021",
    "component a;a --> b;[b] --> [c]": "UML021",
    "[Shop] - HTTP;[Till] ..> HTTP": "UML021",
    "component a;a -( Port": "UML021",
    "User --> (Pay)": "UML021",
    "class Invoice;Exception <|-- Invoice": "UML021",
    "class Invoice extends Document": "UML021",
    "object order;order ..> customer;Order <|.. order": "UML021",
    "entity Order {;id;};Order ||--o{ Line": "UML021",
    "package orders {;Order ..> Line;}": "UML021",
    "package a {;class Book;};package b {;class Book;};Book --> Author": "UML021",
    "class Plugin;Plugins *-- Plugin": "UML021",
    "class ServiceA;class Hub;Hub --> ServiceA;Hub --> ServiceB": "UML021",
    "classDiagram;class Invoice;Exception <|-- Invoice": "UML021",
    "class Folder;class File;Folder --> Folder;File --> Folder;Folder *-- File": "UML022",
    "classDiagram;class Result;Result <|-- Result~T~": "UML022",
    "classDiagram;class A;class B;A <|--|> B": "UML022",
    "class A;class B;A <|-- B;A --> B": "UML022",
    PARTS + "a <--> b": "UML022",
    PARTS + "a --> b;b --> b : retries": "UML022",
    PARTS + "component c;a --> b;b --> c;c <--> a": "UML022",
    PARTS + "actor u;u --> a;a --> b;b --> a": "UML022",
    PARTS + "a --> b : 1. asks;b --> a : 2. answers": "UML022",
    PARTS + "a --> b : (1) asks;b --> a : [2]": "UML022",
    PARTS + "a --> b : asks;b --> a : 1.1 tells": "UML022",
    PARTS + "a --> b : asks;b --> a : **2.** tells": "UML022",
    PARTS + "a --> b : asks;b --> a : Returns the price": "UML022",
    "component a;queue q;a --> q;q --> a": "UML022",
    "node a;node b;a -|> b;b -|> a": "UML022",
    C4 + 'System(a,"A");System(b,"B");Rel(a,b,"x");Rel(b,a,"y")': "UML022",
    C4 + 'Component(a,"A");Component(b,"B");BiRel(a,b,"x")': "UML022",
    C4 + COMPONENTS + 'RelIndex(1,a,b,"x");Rel(b,a,"y",$index=Index())': "UML022",
    "!include <C4/C4_Dynamic>;" + COMPONENTS + THERE_AND_BACK: "UML022",
    "C4Dynamic;" + COMPONENTS + THERE_AND_BACK: "UML022",
    "C4Component;" + COMPONENTS + 'BiRel(a,b,"x")': "UML022",
    "architecture-beta;service a;service b;a:R --> L:b;b:T --> B:a": "UML022",
    "class A;class B;class Lone;A --> B": "UML020",
    "node a;node b;cloud lone;a --> b": "UML020",
    PARTS: "UML020",
    PARTS + "package p {;component c;};a --> b;b --> p": "UML020",
}


@pytest.mark.parametrize(("text", "code"), MEANT.items())
def test_what_an_author_may_mean_is_a_finding_only_after_opting_in(text, code):
    assert short_codes(text) == []
    assert code in short_codes(text, comment=True)


MISTAKES = {
    PARTS + "a --> b;b --> ghost": "UML021",
    "package a {;};package b {;};a ..> b;a ..> ghost": "UML021",
    "module a;module b;a --> b;a --> ghost": "UML021",
    C4 + 'System(a,"A");Rel(a,ghost,"x")': "UML021",
    PARTS + "a --> b;b --> a": "UML022",
    "[a] --> [b];[b] --> [a]": "UML022",
    PARTS + "a --> b : 8080;b --> a : 1..*": "UML022",
    C4 + COMPONENTS + THERE_AND_BACK: "UML022",
    "C4Component;" + COMPONENTS + THERE_AND_BACK: "UML022",
    'C4Context;System(a,"A");Rel(a,ghost,"x")': "UML021",
    "architecture-beta;service a;a:R --> L:ghost": "UML021",
    PARTS + "a --> b;b --> a;a <--> b": "UML022",
    "package a {;};package b {;};a ..> b;b ..> a": "UML022",
    "module a;module b;a --> b;b --> a": "UML022",
    "class A;class B;A <|-- B;B <|.. A": "UML022",
    "class A extends B;class B implements A": "UML022",
    "classDiagram;class A;class B;A <|-- B;A --|> B": "UML022",
    PARTS + "database lone;a --> b": "UML020",
}


@pytest.mark.parametrize(("text", "code"), MISTAKES.items())
def test_what_is_surely_a_mistake(text, code):
    assert short_codes(text) == [code]


@pytest.mark.parametrize(
    ("text", "written", "meant"),
    [
        ("classDiagram;class Invoice;class Payer;Payer --> Invocie", "Invocie", "Invoice"),
        ("Invoice : id;class Payer;Payer --> Invocie", "Invocie", "Invoice"),
        ("class Invoice;Payer --> invoice", "invoice", "Invoice"),
        ("class Invoice;Invoice --> Invocie", "Invocie", "Invoice"),
        ("object order;object shop;shop ..> ordr", "ordr", "order"),
        ("[Order Service];[Web] --> [Order Servce]", "Order Servce", "Order Service"),
        ("[Web] --> [Stcok];[Stock] --> [Db];[Till] --> [Stock]", "Stcok", "Stock"),
    ],
)
def test_a_slip_of_another_name_is_not_declared_by_its_arrow(text, written, meant):
    [finding] = findings(check_files(files_with(text)), "UML021")
    assert finding["message"] == f'{written} is not declared; did you mean "{meant}"?'


def test_only_a_likely_slip_gets_a_suggestion():
    text = "classDiagram;class SourceException;Exception <|-- SourceException"
    [finding] = findings(check_files(files_with(text, comment=True)), "UML021")
    assert finding["message"] == "Exception is not declared"


def test_a_line_that_is_not_understood_may_declare_a_name():
    report = check_files(files_with("component a;Widget(b) ?;a --> b"))
    assert (codes(report), len(report["warnings"])) == ([], 1)


CLASSES = files_with("class A;class B;A --> B;B --> A")


@pytest.mark.parametrize(
    "more",
    [
        {"docs/a.matrix.json": {"rules": []}},
        {"archline.toml": 'matrix = "rules.json"', "rules.json": {"rules": []}},
    ],
    ids=["its own", "the config's"],
)
def test_a_matrix_opts_in(more):
    assert codes(check_files(CLASSES | more)) == ["UML022_CYCLE"]


def test_verify_keeps_every_check():
    assert codes(archline.verify({"diagram": CLASSES["docs/a.puml"]})) == ["UML022_CYCLE"]


def under_shared_matrix(text, *rules, comment=False):
    matrix = {"default": "deny", "rules": [{"id": "R", "source": "web", "allow": ["db"]}, *rules]}
    files = {"shop.graph.json": graph("web>db"), "architecture.matrix.json": matrix}
    return codes(check_files(files | files_with(text, comment)))


def test_the_nearest_matrix_applies_only_if_it_names_a_node():
    any_node = {"id": "S", "source": "*", "allow": ["db"]}
    assert under_shared_matrix("[a] --> [b]", any_node) == []
    assert under_shared_matrix("[web] --> [b]") == ["UML023_DISALLOWED_EDGE"]
    assert under_shared_matrix("[a] --> [db]") == ["UML023_DISALLOWED_EDGE"]
    assert under_shared_matrix(PARTS + "a --> b", comment=True) == ["UML023_DISALLOWED_EDGE"]


def test_the_nearest_matrix_does_not_opt_in():
    assert under_shared_matrix("[web] --> [db]") == []


def test_a_file_that_is_made_to_be_included_may_use_names_of_its_includer():
    assert codes(check_files({"part.iuml": "component web\nweb --> db\n"})) == []
    slip = "component store\ncomponent web\nweb --> stroe\nweb --> store\n"
    assert codes(check_files({"part.iuml": slip})) == ["UML021_DANGLING_REFERENCE"]


def test_a_matrix_that_stands_aside_says_how_to_apply_it():
    matrix = {"default": "deny", "rules": [{"id": "A", "source": "*", "allow": ["lib"]}]}
    report = check_files(files_with("[web] --> [db]") | {"architecture.matrix.json": matrix})
    assert "give one of them an `archline:` comment" in str(findings(report, "RULE_UNMATCHED"))
