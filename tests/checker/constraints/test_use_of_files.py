"""`reachableFrom`, `orphans`, `require` by path, and `interface`."""

import pytest
from rules_by_path import found, messages, modules, path, rule


def test_importing_a_module_reaches_its_packages_and_what_they_import():
    files = modules("main>p/a/x", "p/__init__>p/setup_logs", "p/a/__init__", "p/b/__init__")
    assert found(rule("p", reachableFrom="main.py"), files) == ["p/b/__init__.py:1 SRC_UNREACHABLE"]


def test_a_chain_from_an_entry_point_may_pass_any_zone_but_a_test_is_no_entry_point():
    files = modules("p/main>p/api_pb2", "p/api_pb2>p/used", "tests/test_a>p/tested")
    assert found(rule("p", reachableFrom="p/main.py"), files) == ["p/tested.py:1 SRC_UNREACHABLE"]


def test_an_entry_point_that_is_missing_is_one_finding():
    assert messages(rule("p", reachableFrom="p/mian.py"), modules("p/a", "p/b")) == [
        '"p/mian.py" in reachableFrom of rule R matches no file'
    ]


def test_an_orphan_neither_imports_nor_is_imported():
    files = modules("p/__init__", "p/lone", "tests/test_a>p/tested") | {
        "p/script.py": "import os\n"
    }
    assert found(rule("p", orphans="deny"), files) == ["p/lone.py:1 SRC_ORPHAN"]


def test_the_files_of_a_go_package_are_no_orphans():
    files = {"go.mod": "module m\n", "a/x.go": 'package a\nimport "fmt"\n', "a/y.go": "package a\n"}
    assert found(rule("a", orphans="deny"), files) == []


def test_each_source_file_must_import_what_is_required():
    files = modules("h/a>audit", "h/b>other")
    stated = rule("h", allow="audit.py", require=True)
    assert messages(stated, files) == ["h/b.py must import audit.py (rule R)"]


CART = {"cart/__init__.py": "", "cart/items.py": "", "cart/inner.py": "from cart.items import _x\n"}


@pytest.mark.parametrize(
    ("line", "hidden"),
    [
        ("import cart", None),
        ("from cart import total", None),
        ("from cart import totals", "totals"),
        ("from cart import total, other", "other"),
        ("from cart import *", "*"),
        ("from cart.items import Item", None),
        ("from cart.items import total", "items.total"),
        ("import cart.inner", "inner"),
        ("from cart import inner", "inner"),
    ],
)
def test_an_interface_exposes_names(line, hidden):
    stated = rule("**", interface={"of": path("cart"), "expose": ["total", r"items\.[A-Z]\w*"]})
    expected = [f"cart does not expose {hidden} (rule R)"] if hidden else []
    assert messages(stated, CART | {"user.py": line}) == expected


def test_an_index_file_stands_for_its_folder():
    files = {"cart/index.ts": "", "user.ts": 'import {total, secret} from "./cart";\n'}
    stated = rule("**", interface={"of": path("cart"), "expose": ["total"]})
    assert messages(stated, files) == ["cart does not expose secret (rule R)"]
