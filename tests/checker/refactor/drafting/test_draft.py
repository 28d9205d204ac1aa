"""What a draft shows of repositories of many shapes."""

import pytest

from archline.checker.refactor.drafting.document import NothingToDraw, draft
from support import _project


def drafted(files, folders=(), depth=None):
    return draft(_project(files), folders, depth)


def refs(files, folders=(), depth=None):
    nodes = drafted(files, folders, depth).document["nodes"]
    return {node["id"]: node.get("refs") for node in nodes}


def edges(files):
    return {f"{edge['from']}>{edge['to']}" for edge in drafted(files).document["edges"]}


def left_out(files):
    return dict(drafted(files).extras)


def many(folder, count, suffix=".py"):
    return {f"{folder}/m{number}{suffix}": "" for number in range(count)}


def crate(folder, name, more=""):
    manifest = f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n{more}'
    return {f"{folder}/Cargo.toml": manifest, f"{folder}/src/lib.rs": ""}


SHOP = {
    "shop/__init__.py": "",
    "shop/web/__init__.py": "import shop.db\n",
    "shop/db/__init__.py": "",
}


@pytest.mark.parametrize(
    ("manifest", "text", "source"),
    [
        ("Cargo.toml", '[package]\nname = "x"', "src/lib.rs"),
        ("package.json", '{"name": "x"}', "src/index.ts"),
        ("go.mod", "module x", "x.go"),
        ("pom.xml", "<project/>", "src/main/java/com/acme/X.java"),
        ("build.gradle.kts", "", "src/main/java/com/acme/X.java"),
        ("X.csproj", "<Project/>", "Models/X.cs"),
        ("pyproject.toml", "", "src/x/__init__.py"),
    ],
)
def test_each_package_of_a_workspace_is_a_node(manifest, text, source):
    files = {}
    for folder in ("front/web", "front/admin", "back/db"):
        files |= {f"{folder}/{manifest}": text, f"{folder}/{source}": ""}
    assert refs(files) == {
        "front": ["front"],
        "front.web": ["front/web"],
        "front.admin": ["front/admin"],
        "db": ["back/db"],
    }


def test_the_folders_of_a_java_package_name_are_skipped():
    base = "src/main/java/com/acme/shop"
    files = {
        "src/main/java/module-info.java": "module shop {}",
        f"{base}/App.java": "package com.acme.shop; class App { com.acme.shop.web.Page page; }",
        f"{base}/web/Page.java": "package com.acme.shop.web; public class Page {}",
        f"{base}/db/Row.java": "package com.acme.shop.db; public class Row {}",
    }
    assert refs(files) == {
        "shop": [base, "src/main/java/module-info.java"],
        "web": [f"{base}/web"],
        "db": [f"{base}/db"],
    }
    assert edges(files) == {"shop>web"}


def test_a_package_with_most_of_the_code_is_opened_past_its_src():
    files = {"big/package.json": '{"name": "big"}', "small/package.json": '{"name": "small"}'}
    files |= many("big/src/ui", 6, ".ts") | many("big/src/core", 6, ".ts")
    files |= {"big/src/index.ts": 'import "./ui/m0";', "small/a.ts": ""}
    assert refs(files) == {
        "big": None,
        "big.ui": ["big/src/ui"],
        "big.core": ["big/src/core"],
        "big.rest": ["big"],
        "small": ["small"],
    }
    assert edges(files) == {"big.rest>big.ui"}


@pytest.mark.parametrize(("others", "is_drawn"), [("ab", True), ("abcde", False)])
def test_a_small_folder_of_one_package_among_many_is_no_node(others, is_drawn):
    files = many("big/ui", 15, ".ts") | many("big/core", 15, ".ts") | many("big/fonts", 1, ".ts")
    for name in ("big", *others):
        files |= {f"{name}/package.json": f'{{"name": "{name}"}}', f"{name}/a.ts": ""}
    found = refs(files)
    assert {"big.ui", "big.core", *others} <= found.keys()
    assert ("big.fonts" in found) == is_drawn


def test_a_rust_module_is_its_file_and_its_folder():
    files = crate("app", "app") | {"app/src/lib.rs": "mod cart; mod pay;", "app/src/pay/mod.rs": ""}
    files |= {"app/src/cart.rs": "mod item;", "app/src/cart/item.rs": ""}
    assert refs(files)["cart"] == ["app/src/cart", "app/src/cart.rs"]


def test_a_flat_package_is_drawn_by_its_modules():
    files = many("shop", 4) | {"shop/__init__.py": "", "shop/m0.py": "from . import m1\n"}
    assert refs(files)["shop.m0"] == ["shop/m0.py"]
    assert refs(files)["shop"] == ["shop"]
    assert "shop.m0>shop.m1" in edges(files)


def test_of_many_modules_the_largest_are_drawn_and_families_are_one():
    files = many("shop", 24) | {"shop/m23.py": "x = 1\n" * 9, "shop/cache_disk.py": "x = 1\n"}
    found = refs(files | {"shop/cache_keys.py": "", "shop/__init__.py": ""})
    assert found["shop.cache"] == ["shop/cache_*"]
    assert "shop.m23" in found and len(found) == 14


def test_a_package_of_go_is_never_split():
    files = {f"m{number}.go": "package shop\n" for number in range(9)}
    assert refs(files | {"go.mod": "module shop"}) == {"root": ["."]}


def test_a_wide_folder_keeps_its_largest_members():
    files = {}
    for number in range(1, 51):
        files |= many(f"apps/a{number}", number)
    found = refs(files)
    assert len(found) == 30 and "a50" in found and "a1" not in found
    assert found["apps"] == ["apps"]


def test_what_comes_with_the_product_is_left_out():
    folders = ["docs", "examples", "tools", "shop_benchmarks", ".github", "shop/tools"]
    files = SHOP | {f"{folder}/a.py": "import shop.db\n" for folder in folders}
    assert left_out(files | {"website/index.md": "", "manage.py": ""}) == {
        ".github": "config",
        "docs": "config",
        "examples": "test",
        "manage.py": "config",
        "shop_benchmarks": "test",
        "tools": "config",
        "website": "config",
    }
    assert "shop.tools" in refs(files)


def test_what_the_product_imports_is_part_of_it():
    files = SHOP | {"shop/db/a.py": "import tools.a", "tools/a.py": "import demo.a"}
    assert left_out(files | {"demo/a.py": ""}) == {}


def test_a_task_runner_does_not_make_its_scripts_part_of_the_product():
    files = many("src", 3, ".js") | {"gulpfile.js": 'import "./tools/a.js";', "tools/a.js": ""}
    assert left_out(files) == {"gulpfile.js": "config", "tools": "config"}


def test_a_repository_of_examples_is_drawn():
    assert "a" in refs({"examples/a/x.py": "", "examples/b/x.py": ""})


def test_a_word_in_a_name_does_not_take_out_most_of_the_code():
    assert left_out(many("google_docs", 3) | many("helpers", 1)) == {}


def test_fuzzers_and_templates_are_known_by_their_manifests():
    files = crate("a", "a") | crate("a/chaos", "chaos", "[package.metadata]\ncargo-fuzz = true")
    files |= {"package.json": '{"workspaces": ["js/*"]}', "js/new/package.json": '{"name": "n"}'}
    files |= {"js/new/a.js": "", "js/new/vue/package.json": '{"name": "v"}', "js/new/vue/a.js": ""}
    assert left_out(files) == {"a/chaos": "test", "js/new/vue": "test"}


def test_a_sites_assets_are_known_by_their_favicon():
    files = many("src", 3, ".js") | {"public/worker.js": ""}
    assert left_out(files) == {}
    assert left_out(files | {"public/favicon.ico": ""}) == {"public": "config"}


def test_benchmarks_among_the_sources_and_dotnet_templates_are_left_out():
    files = many("src", 3, ".ts") | {"src/__benchmarks__/a.ts": ""}
    files |= {"new/case/A.cs": "", "new/case/.template.config/template.json": "{}"}
    assert left_out(files) == {"new/case": "test", "src/__benchmarks__": "test"}


def test_another_projects_code_is_left_out_though_it_is_imported():
    files = {"src/a.c": '#include "../deps/z/z.h"\n', "deps/z/z.h": ""}
    assert left_out(files) == {}
    assert left_out(files | {"deps/z/LICENSE": ""}) == {"deps": "vendor"}


def test_a_folder_of_tests_gets_no_ref_that_would_have_them_all_judged():
    files = SHOP | {"shop/db/a.py": "import shop.tests.a", "shop/tests/a.py": ""}
    assert "shop.tests" not in refs(files)


def test_a_forbidden_import_is_not_drawn():
    rules = {"rules": [{"id": "R1", "source": "shop.web", "deny": ["shop.db"]}]}
    assert edges(SHOP) == {"shop.web>shop.db"}
    assert edges(SHOP | {"architecture.matrix.json": rules}) == set()


def test_a_depth_opens_every_folder_and_no_more():
    files = many("src/a/b/c", 1) | many("src/d", 9) | many("other", 1)
    assert refs(files, ["src"], 2) == {"src": ["."], "a": ["a"], "a.b": ["a/b"], "d": ["d"]}


def test_ids_are_unique():
    files = {"a.b/x.py": "", "a/b/x.py": "", "root/x.py": "", "main.py": "import root.x"}
    assert set(refs(files, [""], 2)) == {"a", "a.b", "a.b_", "root", "root_"}


def test_broken_manifests_do_not_stop_a_draft():
    files = {"package.json": "{", "a/package.json": "[]", "b/Cargo.toml": "["}
    assert set(refs(files | {"a/x.ts": "", "b/x.rs": ""})) == {"a", "b"}


def test_no_code():
    with pytest.raises(NothingToDraw, match="the repository has no source file"):
        drafted({"README.md": "", "tests/test_a.py": ""})
