import pytest

MODULE = {"go.mod": "module x.test/m\n", "b/b.go": "package b\n"}


def importing(name):
    return f'package a\nimport "{name}"\n'


def scan(folder, files):
    folder.write(files)
    report = folder.report("scan")
    kinds = ("imports", "external", "unresolved")
    return [kind for kind in kinds for _ in report[kind]], report["unreadable"]


@pytest.mark.parametrize(
    ("name", "more", "kinds"),
    [
        ("x.test/m/b", {}, ["imports"]),
        ("./b", {}, ["imports"]),
        ("x.test/m/b", {"b/b.go": "\ufeffpackage b\r\ntype T struct{}"}, ["imports"]),
        ("C", {}, []),
        ("x.test/more/b", {}, ["external"]),
        ("x.test/m/gone", {}, ["unresolved"]),
        ("x.test/m/b", {"b/go.mod": "module x.test/other\n"}, ["unresolved"]),
        ("x.test/m/v2", {"go.mod": "module x.test/m\nrequire x.test/m/v2 v2.0.0"}, ["external"]),
        ("y.test/b", {"go.mod": "module m\nreplace y.test/b => ../b"}, ["external"]),
        ("y.test/b", {"go.mod": "module m\nreplace y.test/b => z.test/b v1.0.0"}, ["external"]),
        ("x.test/m/b", {"go.mod": '\ufeffmodule (\r\n"x.test/m"// c\r\n)\r\n'}, ["imports"]),
    ],
)
def test_where_an_import_leads(folder, name, more, kinds):
    assert scan(folder, MODULE | {"a.go": importing(name)} | more) == (kinds, [])


@pytest.mark.parametrize(
    ("file", "content", "line"),
    [
        ("go.mod", "module m\nrequire (\n", 2),
        ("go.mod", "module m\n\nreplace a\n", 3),
        ("go.mod", b"module m\n\xff", 2),
        ("go.mod", "go 1.21\n", 1),
        ("b/b.go", "package b\n\nfunc ) {}\n", 3),
    ],
)
def test_what_cannot_be_read_is_reported(folder, file, content, line):
    _, unreadable = scan(folder, MODULE | {"a.go": importing("fmt"), file: content})
    assert [(found["file"], found["line"]) for found in unreadable] == [(file, line)]


def test_code_outside_any_module_is_reported(folder):
    _, [found] = scan(folder, {"a.go": importing("x.test/m/b"), "b.go": importing("fmt")})
    assert found["file"] == "a.go" and "go.mod" in found["cause"]
