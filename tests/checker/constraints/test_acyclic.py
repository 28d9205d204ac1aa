"""`acyclic`. The property tests cover which cycles there are."""

from rules_by_path import found, messages, modules, rule, under

from support import check_files, codes, graph


def test_a_cycle_is_shown_with_its_rule():
    assert messages(rule("p", acyclic="files"), modules("p/a>p/b", "p/b>p/a")) == [
        "import cycle: p/a.py -> p/b.py -> p/a.py (rule R)"
    ]


def test_folders_can_form_a_cycle_that_no_files_do():
    files = modules("p/a/x>p/b/x", "p/b/y>p/a/y")
    assert found(rule("p", acyclic="files"), files) == []
    assert messages(rule("p", acyclic="siblings"), files) == [
        "import cycle: p/a -> p/b -> p/a (rule R)"
    ]


def test_a_package_is_no_sibling_of_its_children():
    files = modules("p/__init__>p/a", "p/a>p/__init__")
    assert found(rule("p", acyclic="siblings"), files) == []


def test_a_file_that_imports_itself_is_a_cycle_only_in_javascript():
    files = {"p/__init__.py": "from . import X\n", "p/a.ts": 'import "./a";\n'}
    assert found(rule("p", acyclic="files"), files) == ["p/a.ts:1 SRC_CYCLE"]


def test_a_type_only_step_can_be_left_out():
    files = {"a.ts": 'import "./b";\n', "b.ts": 'import type {A} from "./a";\n'}
    assert len(found(rule("**", acyclic="files"), files)) == 1
    assert found(rule("**", acyclic="files", typeOnly="ignore"), files) == []


def test_containers_can_form_a_cycle_in_a_drawing():
    nodes = [{"id": name, "parent": name[0]} for name in ("a1", "a2", "b1", "b2")]
    diagram = graph(*nodes, {"id": "a"}, {"id": "b"}, "a1>b1", "b2>a2")
    stated = {"id": "R", "source": "*", "acyclic": "siblings"}
    assert codes(check_files(under(stated, {"a.graph.json": diagram}))) == ["UML022_CYCLE"]
    assert codes(check_files(under(stated, {"a.graph.json": graph("a>b", "b>a")}))) == [
        "UML022_CYCLE"
    ]
