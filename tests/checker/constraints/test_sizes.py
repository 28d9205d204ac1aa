"""`maxLines` and `maxFiles`."""

import pytest
from rules_by_path import MATRIX, modules, path, under
from sizes import GRAPH, limit, lines, node, said, shop

from support import check_files, codes, graph, judged

BIG = {"web/big.py": lines(4)}
TOO_LONG = "web/big.py: the file has 4 lines, and maxLines is 3 (rule S)"


@pytest.mark.parametrize(
    "text",
    [
        b"a = 1\n\nb = 2\n",
        b"a = 1\n\nb = 2",
        b"a = 1\r\n\r\nb = 2\r\n",
        b"a = 1\r\rb = 2\r",
        b"\xef\xbb\xbfa = 1\n\nb = 2\n",
        "a = 1\r\n\r\nb = '\u010a'\r\n".encode("utf-16"),
        "a = '\u2028'\n\x0c\nb = 2\n".encode(),
        b"a = '\xe9'\n\nb = 2\n",
    ],
)
def test_lines_count_alike_however_the_file_is_saved(text):
    assert said(under(limit(path("p"), maxLines=3), {"p/a.py": text})) == []
    assert said(under(limit(path("p"), maxLines=2), {"p/a.py": text})) == [
        "p/a.py: the file has 3 lines, and maxLines is 2 (rule S)"
    ]


def test_a_file_with_only_a_bom_has_no_line():
    assert said(under(limit(path("p"), maxLines=0), {"p/a.py": b"\xef\xbb\xbf"})) == []


@pytest.mark.parametrize(
    ("source", "is_matched"),
    [
        ("*", True),
        ("web", True),
        ("front", True),
        ("front.*", True),
        ({"tag": "ui"}, True),
        (path("web"), True),
        (path("{folder}/*.py"), True),
        ({"regex": "big"}, True),
        (["stock", {"module": "web/big"}], True),
        ("stock", False),
        ({"id": "*", "not": ["front"]}, False),
        ({"id": "*", "not": [path("web/big.py")]}, False),
        (path("**", **{"not": ["web"]}), False),
    ],
)
def test_each_kind_of_selector_chooses_the_files_and_the_finding_names_their_node(
    source, is_matched
):
    nodes = [{"id": "front", "tags": ["ui"]}, node("web", parent="front")]
    files = shop(limit(source, maxLines=3), nodes=nodes) | BIG
    assert said(files) == [TOO_LONG] * is_matched
    assert [each.node for each in judged(files).findings if each.amount] == ["web"] * is_matched


def test_tests_and_generated_files_follow_the_zones():
    files = {"web/test_big.py": lines(4), "web/api_pb2.py": lines(4), "web/notes.md": lines(4)}
    assert said(shop(limit("*", maxLines=3, maxFiles=1)) | files) == []
    assert said(shop(limit("*", maxLines=3, zones=["test"])) | files | BIG) == [
        "web/test_big.py: the file has 4 lines, and maxLines is 3 (rule S)"
    ]


def test_a_folder_counts_the_source_files_directly_in_it():
    files = modules("a", "b", "c", "p/a", "p/b", "p/q/a", "p/q/b", "p/q/c") | {"p/x.json": ""}
    assert said(under(limit(path("**"), maxFiles=2), files)) == [
        ".: the folder has 3 source files, and maxFiles is 2 (rule S)",
        "p/q: the folder has 3 source files, and maxFiles is 2 (rule S)",
    ]


@pytest.mark.parametrize("source", ["*", path("web")])
def test_a_full_folder_names_its_node(source):
    [finding] = judged(shop(limit(source, maxFiles=1)) | BIG).findings
    assert (finding.place.file, finding.node, finding.amount) == ("web", "web", 2)


def test_size_needs_no_imports_so_any_language_and_any_syntax_will_do():
    files = {"p/a.cob": lines(4), "p/b.py": "def (\n", "p/c.py": "from . import gone\n"}
    assert said(under(limit(path("p"), maxLines=3), files)) == [
        "p/a.cob: the file has 4 lines, and maxLines is 3 (rule S)"
    ]


def test_another_rule_still_hears_of_a_syntax_error():
    rules = [limit(path("p"), maxLines=3), limit(path("p"), "F", maxFanOut=3)]
    assert codes(check_files(under(rules, {"p/b.py": "import (\n"}))) == ["SRC_UNREADABLE"]


def test_a_file_that_is_no_text_does_not_pass():
    report = check_files(under(limit(path("p"), maxLines=3), {"p/a.py": b"\0\0\0\0"}))
    assert codes(report) == ["SRC_UNREADABLE"]


@pytest.mark.parametrize("looser", ["*", path("**")])
@pytest.mark.parametrize("tighter", ["web", path("web")])
def test_an_excess_is_reported_once_by_the_tightest_rule(looser, tighter):
    rules = [limit(looser, "L", maxLines=3, maxFiles=2), limit(tighter, maxLines=2, maxFiles=1)]
    assert said(shop(*rules) | BIG | {"web/c.py": ""}) == [
        "web: the folder has 3 source files, and maxFiles is 1 (rule S)",
        "web/big.py: the file has 4 lines, and maxLines is 2 (rule S)",
    ]


def test_two_diagrams_of_one_file_report_it_once():
    other = graph(node("web"), node("orders"), "web>orders", archline={"reconcile": "rules"})
    assert said(shop(limit("web", maxLines=3)) | BIG | {"other.graph.json": other}) == [TOO_LONG]


@pytest.mark.parametrize(("count", "severity"), [(3, "warning"), (4, "error")])
def test_a_rule_on_trial_warns_and_hides_no_error(count, severity):
    rules = [limit("*", "W", maxLines=2, severity="warning"), limit(path("web"), maxLines=3)]
    [finding] = judged(shop(*rules) | {"web/big.py": lines(count)}).findings
    assert (finding.severity, finding.diagram) == (severity, GRAPH)


def test_rules_that_count_other_files_of_a_folder_each_report_it():
    rules = [limit("web", maxFiles=1), limit("web", "T", maxFiles=1, zones=["test"])]
    assert len(said(shop(*rules) | BIG | modules("web/test_a", "web/test_b"))) == 2


def test_a_limit_on_nodes_that_are_not_held_to_the_code_says_so():
    assert said(shop(limit("*", maxLines=3), reconcile=False) | BIG) == [
        f'{MATRIX}: maxLines of rule S cannot be judged for "*", as {GRAPH} is not held to the code'
    ]
    assert said(shop(limit(path("web"), maxLines=3), reconcile=False) | BIG) == [TOO_LONG]


@pytest.mark.parametrize(
    "rule",
    [
        limit("*", maxLines=-1),
        limit("*", maxFiles="3"),
        limit("*", maxFanIn=True),
        {"id": "S", "maxFanOut": 1},
    ],
)
def test_a_limit_is_a_whole_number_and_needs_a_source(rule):
    assert codes(check_files(shop(rule))) == ["MATRIX_INVALID"]
