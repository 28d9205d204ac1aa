"""The macros that are known without being fetched, and those that are not known."""

import pytest
from sketches import ignored_lines, outline, read_plantuml, whole

C4 = '!include <C4/C4_Container> ; System(a, "A") ; System(b, "B") ; '
DYNAMIC = C4.replace("Container", "Dynamic")
ARCHIMATE = "!include <archimate/Archimate> ; "
ARCHIMATE_ENDS = ARCHIMATE + 'Business_Actor(a, "A") ; Application_Component(b, "B") ; '


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        (C4 + 'Rel_Back_Neighbor(a, b, "x")', "b>a"),
        (C4 + 'Rel(a, b, "x", $index=Index())', "a>b"),
        (C4 + 'Rel_(a, b, "x", "<..")', "b>a"),
        (C4 + 'Rel_(a, b, "x", "HTTP", "-->")', "a>b"),
        (C4 + "Lay_R(a, b) ; SHOW_LEGEND() ; AddRelTag(ghost)", ""),
        (DYNAMIC + 'RelIndex(Index(), a, b, "x")', "a>b"),
        (DYNAMIC + 'RelIndex_Back(LastIndex() + 1, a, b, "x")', "b>a"),
        (DYNAMIC + 'increment() ; setIndex(5) ; Rel_(Index(), a, b, "x", "-->")', "a>b"),
        (ARCHIMATE_ENDS + 'Rel_Serving(a, b, "x")', "a>b"),
        (ARCHIMATE_ENDS + "Rel_Composition_Down(a, b)", "a>b"),
        (ARCHIMATE_ENDS + "Rel_Access_r(a, b)", "b>a"),
        (ARCHIMATE_ENDS + "Rel_Access_rw_Up(a, b)", "a>b b>a"),
        (ARCHIMATE_ENDS + "Rel_Association(a, b)", "a=b"),
    ],
)
def test_which_way_a_relation_points(text, edges):
    assert outline(whole(read_plantuml(text))) == f"a b | {edges}".strip()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ARCHIMATE + 'Grouping(g, "G") { ; Technology_Node(n, "N") ; }', "g g/n |"),
        ('archimate #Technology "VPN" as v <<technology-device>>', "v |"),
        ('module m { ; [a] ; } ; module "Long" as n ; n --> a', "m m/a n | n>a"),
        (
            '!include <azure/AzureCommon> ; !include <azure/Web/all> ; AzureSearch(s, "S", "")',
            "s |",
        ),
        ("!include <awslib/Groups/VPC> ; VPCGroup(v) { ; [a] ; }", "v v/a |"),
        ('!include <tupadr3/devicons/mysql> ; DEV_MYSQL(db, "DB")', "db |"),
        ('!include <material/folder> ; MA_FOLDER(Red, 1, dir, rectangle, "Files")', "dir |"),
        (
            "!define U https://example.org/aws-icons-for-plantuml/dist ; "
            '!include U/Storage/SimpleStorageService.puml ; SimpleStorageService(s, "S", "")',
            "s |",
        ),
    ],
)
def test_elements(text, expected):
    assert outline(whole(read_plantuml(text))) == expected


def test_an_element_of_archimate_keeps_its_kind():
    sketch = whole(read_plantuml(ARCHIMATE + 'Business_Role(r, "Clerk")'))
    assert sketch.nodes == {"r": {"id": "r", "kind": "business_role", "label": "Clerk"}}


@pytest.mark.parametrize(
    ("include", "call"),
    [
        ("<domainstory/domainStory>", 'Document(d, "D")'),
        ("https://example.org/house.puml", 'Service(d, "D")'),
        ("<awslib/Compute/Lambda>", 'Teleporter(d, "D")'),
        ("<C4/C4_Container>", 'Group(d, "D")'),
        ("<C4/C4_Container>", 'Rel(Index(), a, "x")'),
        ("<archimate/Archimate>", 'Business_Dragon(d, "D")'),
    ],
)
def test_an_unknown_macro_is_an_ignored_line_and_no_node(include, call):
    sketch = read_plantuml(f"!include {include} ; component a ; {call}")
    assert (outline(sketch), ignored_lines(sketch)) == ("a |", [3])


def test_an_arrows_end_that_an_unknown_macro_is_given_is_not_called_undeclared():
    sketch = read_plantuml('!include <house/all> ; Service(a, "A") ; a ..> ghost')
    assert sketch.nodes == {"a": {"id": "a"}, "ghost": {"id": "ghost", "declared": False}}


def test_a_diagram_of_unknown_macros_alone_is_not_taken_for_a_library():
    sketch = read_plantuml("@startuml ; !include <house/all> ; !define X(a) a ; Box(a) ; @enduml")
    assert (sketch.other_family, ignored_lines(sketch)) == (None, [4])


def test_unknown_macros_and_plain_arrows_are_not_taken_for_a_sequence():
    sketch = read_plantuml("!include <house/all> ; Box(a) ; a --> b")
    assert (sketch.other_family, ignored_lines(sketch)) == (None, [2])
    assert "b" in sketch.conventions.implied_ids  # since it may be one after all


def test_a_file_that_only_defines_macros_makes_no_noise():
    sketch = read_plantuml("!procedure Box($a) ; node $a ; !endprocedure ; $defineSkin(box)")
    assert sketch.other_family == "a file of styles or macros"


def test_icons_as_participants_make_a_sequence():
    sketch = read_plantuml('!include <awslib/Compute/Lambda> ; LambdaParticipant(f, "F", "")')
    assert sketch.other_family == "a sequence diagram"
