"""`only`, and `exact`."""

from rules_by_path import found, messages, modules, path, places, rule, under

from support import check_files, graph

REFUSED = "SRC_DISALLOWED_IMPORT"


def test_the_source_may_use_itself_the_list_and_any_package():
    files = modules("a/x>a/y", "a/x>b/y", "a/x>c/y")
    files["a/y.py"] = "import json\nimport attrs\n"
    assert messages(rule("a", only="b"), files) == [
        "a may not depend on c/y.py, but only on b (rule R)"
    ]


def test_packages_are_limited_once_the_list_names_one():
    files = {"a/x.py": "import json\nimport attrs\nimport yaml\n"}
    attrs = {"package": "attrs"}
    assert found(rule("a", only=attrs), files) == [f"a/x.py:1 {REFUSED}", f"a/x.py:3 {REFUSED}"]
    assert found(rule("a", only=[attrs, {"standard": True}]), files) == [f"a/x.py:3 {REFUSED}"]


def test_a_file_that_is_no_code_or_is_missing_is_limited_too():
    files = {
        "a/x.ts": 'import "../c/look.css";\nimport "../c/gone";\n',
        "c/look.css": "",
        "b/y.ts": "",
    }
    refused = [each for each in found(rule("a", only="b"), files) if REFUSED in each]
    assert refused == [f"a/x.ts:1 {REFUSED}", f"a/x.ts:2 {REFUSED}"]


def test_a_container_is_one_part_and_a_file_of_no_node_is_limited():
    nodes = [{"id": name, "refs": [name], "parent": "back"} for name in "ab"]
    nodes += [{"id": "back"}, {"id": "c", "refs": ["c"]}]
    files = modules("a/x>b/y", "a/x>c/y", "a/x>loose")
    files["a.graph.json"] = graph(*nodes, "a>b", "a>c", archline={"reconcile": True})
    report = check_files(under({"id": "R", "source": "back", "only": ["c"]}, files))
    assert places(report) == [f"a/x.py:3 {REFUSED}", "loose.py:1 SRC_UNOWNED_FILE"]


def test_an_exact_list_may_have_nothing_unused():
    stated = rule("a", only=["b", "c", path("d", optional=True)], exact=True)
    [finding] = check_files(under(stated, modules("a/x>b/y", "c/y", "d/y")))["findings"]
    assert (finding["code"], finding["severity"]) == ("RULE_UNMATCHED", "error")
    assert finding["message"].startswith('"c" in only of rule R is not used')
