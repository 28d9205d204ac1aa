import pytest
from moving import moved

from archline.checker.refactor.moving.move import CannotMove

KILN = {
    "go.mod": "module pot.example/m",
    "kiln/k.go": "// Package kiln fires.\npackage kiln\nfunc Fire() {}",
}


def refusal(files, source, destination):
    with pytest.raises(CannotMove) as raised:
        moved(files, source, destination)
    return str(raised.value)


def program(imports, code="kiln.Fire()"):
    return f"package main\nimport {imports}\nfunc main() {{ {code} }}\n"


def test_import_paths_follow_a_folder_with_its_subpackages():
    imports = '(\r\n\t"pot.example/m/{0}" // kiln\r\n\t_ `pot.example/m/{0}/door`\r\n)'
    files = {**KILN, "kiln/door/d.go": "package door", "main.go": program(imports.format("kiln"))}
    assert moved(files, "kiln", "x/kiln") == {"main.go": program(imports.format("x/kiln"))}


def test_a_package_takes_the_name_of_its_folder():
    code = 'f({0}.Fire, a.kiln.B, "kiln.Fire"); var _ func(...{0}.T) // kiln.Fire\n'
    code += "a := 1.\n{0}.Fire()"
    files = {
        **KILN,
        "kiln/k_test.go": 'package kiln_test\nimport k "pot.example/m/kiln"',
        "kiln/gen.go": "//go:build ignore\npackage main",
        "main.go": program('"pot.example/m/kiln"', code.format("kiln")),
    }
    assert moved(files, "kiln", "oven") == {
        "oven/k.go": "// Package kiln fires.\npackage oven\nfunc Fire() {}",
        "oven/k_test.go": 'package oven_test\nimport k "pot.example/m/oven"',
        "main.go": program('"pot.example/m/oven"', code.format("oven")),
    }


@pytest.mark.parametrize(
    ("code", "sibling"),
    [
        ("kiln := kiln.New(); kiln.Open()", ""),
        ("oven := 1; kiln.Fire(oven)", ""),
        ("kiln.Fire()", "func oven() {}"),
        ("kiln.Fire()", "var (\n\ta = f(1,\n2)\n\tb, oven int\n)"),
    ],
)
def test_an_importer_keeps_the_old_name_where_the_new_could_clash(code, sibling):
    files = {
        **KILN,
        "main.go": program('"pot.example/m/kiln"', code),
        "other.go": f"package main\n{sibling}",
    }
    assert moved(files, "kiln", "oven")["main.go"] == program('kiln "pot.example/m/oven"', code)


@pytest.mark.parametrize("folder", ["go-kiln", "type", "main", "kiln2/v2"])
def test_a_package_keeps_its_name_in_a_folder_that_cannot_give_it_one(folder):
    files = {**KILN, "main.go": program('"pot.example/m/kiln"')}
    assert moved(files, "kiln", folder) == {"main.go": program(f'"pot.example/m/{folder}"')}


def test_the_only_file_of_a_package_takes_the_package_along():
    files = {**KILN, "main.go": program('"pot.example/m/kiln"')}
    after = moved(files, "kiln/k.go", "oven/o.go")
    assert after["main.go"] == program('"pot.example/m/oven"', "oven.Fire()")


def test_internal_packages_stay_in_sight():
    files = {**KILN, "main.go": program('"pot.example/m/kiln"')}
    assert "main.go" in moved(files, "kiln", "internal/kiln")
    assert "main.go:2: " in refusal(files, "kiln", "shop/internal/kiln")
    files = {
        "go.mod": "module m",
        "a/internal/i.go": "package internal",
        "a/b/b.go": 'package b\nimport _ "m/a/internal"',
    }
    assert "would be internal to another part" in refusal(files, "a/b", "b")
    assert moved(files, "a", "c") == {"c/b/b.go": 'package b\nimport _ "m/c/internal"'}


def test_a_module_moves_under_its_own_name():
    manifest = "module m\nrequire pot.example/kiln v0.0.0\nreplace pot.example/kiln => {} // ok\n"
    work = "go 1.22\nuse .\nuse (\n\t{} // ok\n)\n"
    files = {
        "go.mod": manifest.format("./kiln"),
        "go.work": work.format("./kiln"),
        "vendor/modules.txt": "# pot.example/kiln => ./kiln\n",
        "main.go": program('"pot.example/kiln"'),
        "kiln/go.mod": "module pot.example/kiln\nreplace (\n\tm v1.0.0 => ../\n)",
        "kiln/k.go": "package kiln",
    }
    assert moved(files, "kiln", "libs/oven") == {
        "go.mod": manifest.format("./libs/oven"),
        "go.work": work.format("./libs/oven"),
        "vendor/modules.txt": "# pot.example/kiln => ./libs/oven\n",
        "libs/oven/go.mod": "module pot.example/kiln\nreplace (\n\tm v1.0.0 => ../../\n)",
    }


def test_a_package_enters_another_module_only_with_what_it_needs():
    files = {
        "go.work": "use ./a\nuse ./b",
        "a/go.mod": "module a.example\nrequire clay.example v1.0.0",
        "a/main.go": program('"a.example/kiln"'),
        "a/kiln/k.go": "package kiln",
        "a/wet/w.go": 'package wet\nimport _ "clay.example/x"',
        "b/go.mod": "module b.example",
    }
    assert moved(files, "a/kiln", "b/kiln") == {"a/main.go": program('"b.example/kiln"')}
    assert "require that in b/go.mod" in refusal(files, "a/wet", "b/wet")
    assert "would be in no module" in refusal(files, "a/kiln", "kiln")
    assert "vendor/" in refusal(files, "a/kiln", "a/vendor/kiln")
    del files["go.work"]
    assert 'does not take the module "b.example"' in refusal(files, "a/kiln", "b/kiln")


EMBEDDING = {
    "go.mod": "module m",
    "web/w.go": "package web\n//go:embed a.txt\nvar a string\n//go:embed pages\nvar b embed.FS",
    "web/a.txt": "",
    "web/pages/p.html": "",
}


def test_an_embedded_file_is_followed_within_its_package():
    assert "//go:embed x/b.txt\n" in moved(EMBEDDING, "web/a.txt", "web/x/b.txt")["web/w.go"]
    assert moved(EMBEDDING, "web/pages/p.html", "web/pages/q.html") == {}
    assert moved(EMBEDDING, "web", "x/web") == {}


@pytest.mark.parametrize(
    ("source", "destination"),
    [
        ("web/a.txt", "a.txt"),
        ("web/pages", "web/views"),
        ("web/pages/p.html", "web/pages/_p.html"),
        ("web/w.go", "site/w.go"),
    ],
)
def test_a_file_that_would_no_longer_be_embedded_is_refused(source, destination):
    assert "would no longer embed" in refusal(EMBEDDING, source, destination)


def test_linknames_and_the_paths_of_cgo_follow():
    text = 'package a\n// #include "{0}c/a.h"\nimport "C"\n//go:linkname f pot.example/m/{1}.Fire'
    files = {**KILN, "a/a.go": text.format("../", "kiln"), "c/a.h": ""}
    assert moved(files, "kiln", "x/kiln") == {"a/a.go": text.format("../", "x/kiln")}
    assert moved(files, "a", "x/a") == {"x/a/a.go": text.format("../../", "kiln")}


@pytest.mark.parametrize("name", ["k_test.go", "k_windows.go", "_k.go", "k_linux_arm64.go"])
def test_a_name_that_changes_when_a_file_is_built_is_refused(name):
    assert "part of other builds" in refusal(KILN, "kiln/k.go", f"kiln/{name}")


def test_a_file_is_renamed_within_its_package():
    files = {**KILN, "kiln/door.go": "package kiln\nvar _ = Fire"}
    assert moved(files, "kiln/k.go", "kiln/fire_up.go") == {}


def test_assembly_stays_with_its_package():
    assert "is built with the Go files" in refusal({**KILN, "kiln/a.s": ""}, "kiln/a.s", "a.s")


SHOP = {**KILN, "shop/s.go": "package shop\nfunc sell() { println() }"}


def test_a_file_that_stands_alone_joins_another_package():
    files = {**SHOP, "kiln/a.go": "package kiln\ntype Price int\nfunc (p Price) Net() {}"}
    files["main.go"] = program('"pot.example/m/kiln"')
    assert moved(files, "kiln/a.go", "shop/a.go") == {
        "shop/a.go": "package shop\ntype Price int\nfunc (p Price) Net() {}"
    }


@pytest.mark.parametrize(
    ("code", "others", "cause"),
    [
        ("func a() { Fire() }", {}, 'kiln/a.go:2: it uses "Fire" of kiln/k.go'),
        ("type a int", {"kiln/b.go": "package kiln\nfunc (a) F() {}"}, 'b.go:2: it uses "a"'),
        ("const (\nA = iota\nB\n)", {"m.go": program('"pot.example/m/kiln"', "kiln.B")}, '"B"'),
        ("func init() {}", {}, "`init` would run at another time"),
        ("var sell = 1", {}, 'shop/s.go has "sell" too'),
        ("func println() {}", {}, 'shop/s.go has "println" too'),
        ('import _ "image/png"', {}, "an import's side effects"),
        ('import s "pot.example/m/shop"', {}, "would close a cycle"),
    ],
)
def test_any_other_file_stays_in_its_package(code, others, cause):
    files = {**SHOP, **others, "kiln/a.go": f"package kiln\n{code}"}
    assert cause in refusal(files, "kiln/a.go", "shop/a.go")


@pytest.mark.parametrize("name", ["my kiln", "töpfer", "a@b", "aux", "kiln.", "kiln~1", "-kiln"])
def test_a_folder_that_gives_no_import_path_is_refused(name):
    assert "an import path of Go cannot have" in refusal(KILN, "kiln", f"x/{name}")


def test_a_whole_module_may_have_any_folder():
    files = {f"m/{path}": text for path, text in KILN.items()} | {"go.work": "use ./m\n"}
    assert moved(files, "m", "my m") == {"go.work": 'use "./my m"\n'}
