"""Names that the code itself overturns, and real tests and libraries that it does not."""

import pytest

from support import check_files, codes, findings, graph

JAVA = "src/main/java/pot"


def offenders(files, desk="desk", kiln="kiln"):
    """The files whose imports of kiln are refused. No edge is drawn."""
    nodes = [{"id": "desk", "refs": [desk]}, {"id": "kiln", "refs": [kiln]}]
    report = check_files(files | {"a.graph.json": graph(*nodes, archline={"reconcile": True})})
    return [finding["file"] for finding in findings(report, "SRC_UNDRAWN_IMPORT")]


def python(**more):
    return {"desk/__init__.py": "", "kiln/__init__.py": "", **more}


def test_a_node_called_vendor():
    files = {"vendor/__init__.py": "import kiln", "kiln/__init__.py": ""}
    assert offenders(files, desk="vendor") == ["vendor/__init__.py"]


@pytest.mark.parametrize("name", ["vendor", "test"])
def test_a_java_package_of_any_name(name):
    path = f"{JAVA}/desk/{name}/Use.java"
    files = {
        f"{JAVA}/kiln/Shelf.java": "package pot.kiln;\npublic class Shelf {}",
        path: f"package pot.desk.{name};\nimport pot.kiln.Shelf;\nclass Use {{ Shelf s; }}",
    }
    assert offenders(files, f"{JAVA}/desk", f"{JAVA}/kiln") == [path]


def test_a_rust_module_called_build():
    files = {
        "Cargo.toml": '[package]\nname="pot"\nversion="0.1.0"\nedition="2021"',
        "src/lib.rs": "pub mod desk;\npub mod kiln;",
        "src/kiln.rs": "pub fn cone() {}",
        "src/desk/mod.rs": "pub mod build;",
        "src/desk/build.rs": "pub fn run() { crate::kiln::cone() }",
    }
    assert offenders(files, "src/desk", "src/kiln.rs") == ["src/desk/build.rs"]


@pytest.mark.parametrize(("declaration", "is_judged"), [("pub", True), ("#[cfg(test)]", False)])
def test_a_rust_module_called_tests(declaration, is_judged):
    files = {
        "Cargo.toml": '[package]\nname="pot"\nversion="0.1.0"\nedition="2021"',
        "src/lib.rs": "pub mod desk;\npub mod kiln;",
        "src/kiln.rs": "pub fn cone() {}",
        "src/desk/mod.rs": f"{declaration} mod tests;",
        "src/desk/tests.rs": "pub fn run() { crate::kiln::cone() }",
    }
    assert bool(offenders(files, "src/desk", "src/kiln.rs")) == is_judged


@pytest.mark.parametrize("module", ["ab_test", "tests.helper", "conftest", "vendor.ab_test"])
def test_a_test_name_is_judged_once_judged_code_imports_it(module):
    path = f"desk/{module.replace('.', '/')}.py"
    files = python() | {path: "import kiln"}
    assert offenders(files) == []
    assert offenders(files | {"desk/__init__.py": f"import desk.{module}"}) == [path]


def test_through_a_chain_of_such_names():
    files = python() | {
        "desk/__init__.py": "import desk.a_test",
        "desk/a_test.py": "import desk.b_test",
        "desk/b_test.py": "import kiln",
        "desk/c_test.py": "import desk.d_test",
        "desk/d_test.py": "import kiln",
    }
    assert offenders(files) == ["desk/b_test.py"]


def test_the_package_on_the_way_to_an_imported_module_runs_too():
    files = python() | {"desk/__init__.py": "import desk.tests.a", "desk/tests/a.py": ""}
    assert offenders(files | {"desk/tests/__init__.py": "import kiln"}) == [
        "desk/tests/__init__.py"
    ]


def test_a_config_name_that_judged_code_imports():
    files = {
        "desk/main.ts": 'import "./app.config";',
        "desk/app.config.ts": 'import "../kiln/cone";',
        "desk/vite.config.ts": 'import "../kiln/cone";',
        "kiln/cone.ts": "",
    }
    assert offenders(files) == ["desk/app.config.ts"]


def test_the_users_own_word_is_never_overturned():
    files = python() | {"desk/__init__.py": "import desk.fake", "desk/fake.py": "import kiln"}
    assert offenders(files | {"archline.toml": 'zones.test = ["desk/fake.py"]'}) == []
    assert offenders(files | {".gitattributes": "fake.py linguist-vendored"}) == []


def test_code_that_imports_the_project_is_not_vendored():
    files = python() | {"desk/third_party/a.py": "import kiln"}
    assert offenders(files) == ["desk/third_party/a.py"]
    assert offenders(files | {"desk/third_party/LICENSE": ""}) == []
    assert offenders(files | {"desk/third_party/a.py": "import kiln.gone"}) == offenders(files)


def test_real_tests_and_libraries_stay_unjudged():
    files = python() | {
        "desk/__init__.py": "import desk.vendor.lib",
        "desk/tests/test_page.py": "import kiln",
        "desk/node_modules/x/a.py": "import kiln",
        "desk/vendor/lib/__init__.py": "from . import missing, util\nimport requests",
        "desk/vendor/lib/util.py": "",
    }
    nodes = [{"id": "desk", "refs": ["desk"]}, {"id": "kiln", "refs": ["kiln"]}]
    diagram = graph(*nodes, "desk>user", "kiln>user", archline={"reconcile": True})
    report = check_files(files | {"a.graph.json": diagram})
    assert codes(report) == []
    assert report["accounting"]["zones"] == {"test": 1, "config": 0, "generated": 0, "vendor": 3}


def test_a_vendors_name_with_no_owner_is_unowned_if_it_is_our_own_code():
    nodes = [{"id": "desk", "refs": ["desk"]}, {"id": "kiln", "refs": ["kiln"]}]
    files = python() | {"vendor/a.py": "import kiln", "vendor/lib/b.py": ""}
    report = check_files(files | {"a.graph.json": graph(*nodes, archline={"reconcile": True})})
    [unowned] = findings(report, "SRC_UNOWNED_FILE")
    assert unowned["evidence"]["files"] == ["vendor/a.py"]


def test_scan_lists_an_overturned_file_as_production(folder):
    folder.write({"a.py": "import b_test", "b_test.py": "", "c_test.py": ""})
    zones = folder.report("scan")["zones"]
    assert zones == {"a.py": "production", "b_test.py": "production", "c_test.py": "test"}
