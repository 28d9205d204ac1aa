import pytest

from archline.checker.files.cache import Cache
from archline.checker.files.tree import Listing, Tree
from archline.checker.languages.go import SUPPORT
from archline.checker.languages.scanner import Scanner
from archline.checker.languages.zones.zoning import Zones
from support import links, memory_tree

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


class ListingWithSubmodules(Listing):
    def __init__(self, files, submodules):
        self._files = files
        self._submodules = submodules

    def list_paths(self):
        return sorted([*self._files, *self._submodules])

    def submodules(self):
        return self._submodules


def targets(name, files, submodules=()):
    """The kind, target and expected place of each link that `desk/a.go` gets from one import."""
    files = files | {"desk/a.go": importing(name)}
    tree = Tree(ListingWithSubmodules(files, submodules), memory_tree(files))
    scan = Scanner(tree, Zones(tree, {}), (), Cache()).scan(["desk/a.go"])
    assert scan.unreadable == []
    return [f"{one.kind} {one.target} {one.expected_at}".strip() for one in scan.imports]


def names(text):
    parsed = SUPPORT.read(text.encode(), ".go")
    return [(written.line, written.name) for written in parsed.imports], parsed.fault


@pytest.mark.parametrize(
    "body",
    [
        "var A = new(42)",
        "type S[T any] = []T\nfunc (s L) Map[U any](f func() U) {}",
        'var s = `\nimport "no"\n` + "import (\\"" // import "no"\nvar r, q = \'"\', \'\\\'\'',
        '/* import "no" ( */ func reimport(important, éimport int) {}',
    ],
)
def test_what_follows_the_imports_may_have_any_syntax(body):
    assert names(f'package a\nimport "b"\n{body}') == ([(2, "b")], None)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('package a; import("b";_"c"); import . `d`; import ()', [(1, "b"), (1, "c"), (1, "d")]),
        ('package a\nimport (\n/* "no"\n*/ é "b" // "no"\n\n"c"\n)', [(4, "b"), (6, "c")]),
        ('package a\nimport "\\x62/\\u0063/\\144"', [(2, "b/c/d")]),
        ('// hi\rpackage a\rimport "b"\r', [(3, "b")]),
        ('package a\n// hi\rimport "no"\nimport "b"', [(3, "b")]),
        ("", []),
    ],
)
def test_forms_of_import(text, wanted):
    assert names(text) == (wanted, None)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ('import ("c", "d")', "malformed"),
        ("import c", "malformed"),
        ('import "\\q"', "malformed"),
        ('import "\\ud800"', "malformed"),
        ('imprt "c"', "neither an import"),
        ('import "c', "string is never closed"),
        ('/* import "c"', "comment is never closed"),
        ("var a = `", "string is never closed"),
        ('var a int; import "c"', "after other code"),
        ("<<<<<<< ours", "conflict marker"),
        ("func f() {", "never closed"),
    ],
)
def test_damage_is_reported_and_hides_no_earlier_import(damage, words):
    found, fault = names(f'package a\nimport "b"\n{damage}\n')
    assert found[0] == (2, "b")
    assert fault.line == 3 and words in fault.cause


@pytest.mark.parametrize(
    ("header", "is_linked"),
    [
        ("//go:build ignore && (linux || darwin)\n\npackage b", False),
        ("/* c */\n//go:build !(!ignore)\n\npackage b", False),
        ("// +build linux,ignore\n\npackage b", False),
        ("//go:build generate\n\npackage main", False),
        ("//go:build ignore || linux\n\npackage b", True),
        ("//go:build !ignore\n// +build ignore\n\npackage b", True),
        ("/*\n//go:build ignore\n*/\npackage b", True),
        ("package b\n//go:build ignore\n", True),
    ],
)
def test_which_files_belong_to_a_package(header, is_linked):
    found = targets("x.test/m/b", MODULE | {"b/c.go": header})
    assert found[0] == "file b/b.go"
    assert ("file b/c.go" in found) == is_linked


KILN = {"kiln/go.mod": "module x.test/kiln\n", "kiln/k.go": "package kiln\n"}


@pytest.mark.parametrize(
    ("directives", "wanted"),
    [
        ("", "unresolved x.test/kiln kiln"),
        ("require x.test/kiln v1.0.0", "external x.test/kiln"),
        ("require x.test/kiln v1.0.0\nreplace x.test/kiln => ../kiln", "file kiln/k.go"),
        ("require x.test/kiln v1.0.0\rreplace x.test/kiln => ..\\kiln", "file kiln/k.go"),
        ("replace x.test/kiln => ../gone", "unresolved x.test/kiln gone"),
        (
            "tool (\nx.test/kiln/cmd\n)\nignore ./x\nreplace x.test/kiln => ../kiln",
            "file kiln/k.go",
        ),
    ],
)
def test_another_module_of_the_repository(directives, wanted):
    files = KILN | {"desk/go.mod": f"module x.test/desk\n{directives}\n"}
    assert targets("x.test/kiln", files) == [wanted]


@pytest.mark.parametrize("place", ["testdata", "vendor/x.test"])
def test_a_double_or_a_vendored_copy_is_not_the_repositorys_own(place):
    files = {f"{place}/{path}": text for path, text in KILN.items()}
    assert targets("x.test/kiln", MODULE | files) == ["external x.test/kiln"]


def test_a_missing_package_says_where_it_would_be():
    assert targets("x.test/m/b/gone", MODULE) == ["unresolved x.test/m/b/gone b/gone"]
    assert targets("../b/gone", MODULE) == ["unresolved ../b/gone b/gone"]
    assert targets("../../gone", MODULE) == ["unresolved ../../gone"]


def test_a_module_may_be_named_like_a_part_of_the_standard_library():
    files = MODULE | {"go.mod": "module database\n"}
    assert targets("database/sql", files) == ["external database/sql"]
    assert targets("database/b", files) == ["file b/b.go"]


@pytest.mark.parametrize(
    ("name", "directives", "uses", "wanted"),
    [
        ("x.test/m/lib/kiln/fire", "", "", "file lib/kiln"),
        ("../lib/kiln", "", "", "file lib/kiln"),
        ("y.test/k/fire", "replace y.test/k => ./lib/kiln/go", "", "file lib/kiln"),
        ("y.test/kiln", "require y.test/kiln v1.0.0", "", "external y.test/kiln"),
        ("y.test/kiln/v2/a", "require y.test/kiln/v2 v2.0.0", "./lib/kiln", "file lib/kiln"),
        ("y.test/o/kiln", "require y.test/o v1.0.0", "./lib/kiln", "external y.test/o/kiln"),
        ("y.test/k", "", "./lib/kiln", "file lib/kiln"),
        ("fmt", "", "./lib/kiln", "external fmt"),
        ("y.test/wheel/a", "", "./lib/kiln\n./wheel", "file wheel"),
        ("y.test/k", "", "./lib/kiln\n./wheel", "unresolved y.test/k"),
    ],
)
def test_an_import_into_a_submodule(name, directives, uses, wanted):
    files = {"go.mod": f"module x.test/m\n{directives}\n", "go.work": f"use (\n.\n{uses}\n)\n"}
    assert targets(name, files, ["lib/kiln", "wheel"]) == [wanted]


@pytest.mark.parametrize(
    ("header", "is_built"),
    [
        ("// +build ignore\n\n", False),
        ("// Kiln.\r\n\r\n// +build ignore\r\n// More.\r\n \r\n// Package b.\r\n", False),
        ("//go:build ignore\n", False),
        ("// +build ignore\n", True),
        ("// Kiln.\n\n// +build ignore\n", True),
        ("/* Kiln. */\n// +build ignore\n\n", True),
    ],
)
def test_an_older_constraint_counts_only_before_a_blank_line(header, is_built):
    files = MODULE | {"a.go": importing("x.test/m/b"), "b/c.go": f"{header}package b\n"}
    assert ((2, "file", "b/c.go") in links("a.go", files)) == is_built


DESK_HERE = "replace x.test/desk => ../desk\n"
KILN_HERE = "replace x.test/kiln => ../kiln\n"


@pytest.mark.parametrize(
    ("main", "more", "found"),
    [
        (DESK_HERE + KILN_HERE, {}, ("file", "kiln/k.go")),
        (DESK_HERE, {"go.work": "use ./app\nuse ./kiln"}, ("file", "kiln/k.go")),
        (DESK_HERE + "replace x.test/kiln => ../gone", {}, ("unresolved", "x.test/kiln")),
        (DESK_HERE, {}, ("external", "x.test/kiln")),
        (KILN_HERE, {}, ("external", "x.test/kiln")),
    ],
)
def test_a_module_has_the_replacements_of_a_main_module_that_builds_it(main, more, found):
    files = {
        "app/go.mod": f"module x.test/app\n{main}",
        "desk/go.mod": "module x.test/desk\nrequire x.test/kiln v1.0.0",
        "desk/d.go": importing("x.test/kiln"),
        "kiln/go.mod": "module x.test/kiln",
        "kiln/k.go": "package kiln",
    }
    assert links("desk/d.go", files | more) == [(2, *found)]
