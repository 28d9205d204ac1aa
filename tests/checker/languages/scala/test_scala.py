"""What a name in a Scala file means."""

import pytest
from scanning import scanner_of

from archline.checker.languages.scala.standard import is_standard
from archline.checker.languages.support.syntax_trees import SYNTAX_ERROR
from support import as_bytes, links, scanned

DESK = "pot/desk/Desk.scala"
OTHER = "pot/desk/Other.scala"
KILN = "pot/kiln/Kiln.scala"
GLAZE = "pot/kiln/Glaze.scala"
OBJECT = "pot/kiln/package.scala"
POTTERY = {KILN: "class Kiln\nobject Kiln { val heat = 1 }", GLAZE: "case class Glaze(a: Int)"}


def project(code, others):
    """A file is put in its folder's package, on line 1, unless it names one."""
    files = {}
    for path, text in (others | {DESK: code}).items():
        if not text.startswith("package"):
            text = f"package {path.rpartition('/')[0].replace('/', '.')}\n{text}"
        files[path] = f"{text}\n"
    return files


def found(code, others=POTTERY):
    assert scanned(project(code, others)).unreadable == []
    return links(DESK, project(code, others))


def linked(code, others=POTTERY):
    return [(line, target) for line, kind, target in found(code, others) if kind != "external"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import pot.kiln.Kiln, pot.kiln.Glaze", [KILN, GLAZE]),
        ("import pot.kiln.{\n  Kiln,\n  Glaze => Shine\n}", [KILN, GLAZE]),
        ("import pot.kiln.Kiln as Oven", [KILN]),
        ("import pot.kiln.Kiln.*", [KILN]),
        ("import pot.kiln.Kiln.given", [KILN]),
        ("import _root_.pot.`kiln`.Kiln.heat", [KILN]),
        ("export pot.kiln.Kiln.heat", [KILN]),
        ("import pot.kiln._\nclass A(b: Glaze)", [GLAZE]),
        ("import pot.kiln.*", []),
        ("import pot.kiln.{Glaze => _, _}\nclass A(b: Glaze, c: Kiln)", [KILN]),
        ("import pot.kiln\nclass A(b: kiln.Glaze)", [GLAZE]),
        ("import pot.{kiln => k}\nval a = k.Kiln.heat", [KILN]),
        ("import pot._\nclass A(b: kiln.Glaze)", [GLAZE]),
        ("class A(b: pot.kiln.Glaze)", [GLAZE]),
        ("val a = _root_.pot.kiln.Kiln.heat", [KILN]),
        ("def a(pot: Pot) = pot.kiln.Kiln", []),
        ("object A { import pot.kiln._ }\nclass B(c: Kiln)", []),
        ("class B(c: Kiln); import pot.kiln._", []),
    ],
)
def test_the_forms_of_an_import(code, expected):
    assert found(code) == [(2, "file", file) for file in expected]


def test_an_import_is_relative_to_those_before_it():
    assert linked("import pot.kiln\nimport kiln.Kiln") == [(3, KILN)]
    assert linked("import pot._\nimport kiln._\nclass A(b: Glaze)") == [(3, GLAZE)]


def test_only_a_clause_of_its_own_opens_the_outer_package():
    code = "import kiln.Kiln\nclass A(b: Pot)"
    others = POTTERY | {"pot/Pot.scala": "class Pot"}
    assert linked(f"package pot\npackage desk\n{code}", others) == [(3, KILN), (4, "pot/Pot.scala")]
    assert found(code, others) == [(2, "external", "kiln.Kiln")]


def test_a_package_with_a_body_holds_only_there():
    code = "package pot.kiln { class A(b: Kiln) }\npackage pot.desk { class B(c: Glaze) }"
    assert linked(code) == [(1, KILN)]


@pytest.mark.parametrize(
    "code",
    [
        "class A extends B with Till",
        "class A[B <: Till]",
        "class A extends B { val c = limit }; trait B; object B { val limit = 2 }",
        "class A extends Till with B; trait B { class Till }",
        "@Till class A",
        "class A derives Till",
        "trait A { self: Till => }",
        "val a = b match { case Till(c) => c }",
        "val a = b match { case `limit` => 1 }",
        "val a = b match { case c if c > limit => 1 }",
        'val a = s"$limit"',
        "def a(Till: Int): Till = ???",
        "def a(b: Int ~> Int) = 1",
        "def a(b: String) = b.shouted",
        "val a = b.c.whispered",
        "given Till = ???",
    ],
)
def test_a_name_of_the_own_package_needs_no_import(code):
    other = """case class Till(a: Int)\nval limit = 1\ntrait ~>[A, B]
extension (a: String) def shouted = a\nimplicit class Low(a: String) { def whispered = a }"""
    assert linked(code, {OTHER: other}) == [(2, OTHER)]


@pytest.mark.parametrize(
    "code",
    [
        "import other.Till\nclass A(b: Till)",
        "import other.{Box => Till}\nclass A(b: Till)",
        "class A[Till](b: Till)",
        "class A { val b: Till = c; type Till = Int }",
        "class A { def b = limit; def limit = 2 }",
        "class A(limit: Int) { def b = limit }",
        "class A { import A._; def b = limit }\nobject A { val limit = 2 }",
        "class A extends B { def c = limit }\ntrait B { def limit = 2 }",
        "trait A { self: B => def c = limit }\ntrait B { def limit = 2 }",
        "class B(val limit: Int)\ndef a(b: B) = { import b._; limit }",
        "enum A:\n  case Till\n  def b = Till",
        "val a = b match { case Some(limit) => limit }",
        "val a = for { limit <- b } yield limit",
        "val a = b.map(limit => limit)",
        "def a = b.map: limit =>\n  limit",
        "def a = { val (limit, b) = c; limit }",
        "val a = b(limit = 1)",
        "val a = b.limit",
        "val a: B#Till = c",
        'val a = "$limit"',
    ],
)
def test_a_name_that_means_something_else_is_no_link(code):
    assert linked(code, {OTHER: "class Till\nval limit = 1"}) == []


def test_a_wildcard_comes_before_another_file_of_the_package():
    assert linked("import pot.kiln._\nclass A(b: Kiln)", POTTERY | {OTHER: "class Kiln"}) == [
        (2, KILN)
    ]
    others = POTTERY | {OTHER: "val heat = 2"}
    assert linked("import pot.kiln.Kiln._\nval a = heat", others) == [(2, KILN)]


@pytest.mark.parametrize(
    "code",
    [
        "import pot.kiln.Heat",
        "import pot.kiln.fire",
        "import pot.kiln.cool",
        "import pot.kiln._\nval a: Heat = 1",
        "import pot.kiln._\nval a = cool",
        "import pot.kiln._\nval a = 1.degrees",
        "import pot.kiln._",
        "val a = pot.kiln.fire(1)",
    ],
)
def test_a_package_object_adds_to_its_package(code):
    others = POTTERY | {
        "pot/Base.scala": "trait Base { def cool = 1 }",
        OBJECT: """package pot\npackage object kiln extends Base {
            type Heat = Int; def fire(a: Int) = a
            implicit class Ops(a: Int) { def degrees = a } }""",
    }
    assert linked(code, others) == [(2, OBJECT)]


def test_a_package_object_may_have_any_name_only_from_a_librarys_class():
    others = {OBJECT: "package pot\npackage object kiln extends Base"}
    assert found("import pot.kiln.gone", others) == [(2, "file", OBJECT)]
    others["pot/Base.scala"] = "trait Base"
    assert found("import pot.kiln.gone", others) == [(2, "unresolved", "pot.kiln.gone")]


def test_an_alias_is_told_from_an_object_of_its_name():
    others = {KILN: "object Kiln", OBJECT: "package pot\npackage object kiln { type Kiln = Int }"}
    assert linked("import pot.kiln.Kiln\nclass A(b: Kiln)", others) == [(2, OBJECT)]
    assert linked("import pot.kiln._\nval a = Kiln.b", others) == [(2, KILN)]


def test_givens_are_imported_by_their_types():
    others = {KILN: "given Ordering[Kiln] = ???", GLAZE: "given shown: Show[Glaze] = ???"}
    assert linked("import pot.kiln.given", others) == [(2, GLAZE), (2, KILN)]
    assert linked("import pot.kiln.{given Show[?]}", others) == [(2, GLAZE)]


def test_an_export_gives_its_package_a_name():
    others = POTTERY | {"pot/api/Api.scala": "export pot.kiln.Kiln.heat"}
    assert linked("import pot.api.heat", others) == [(2, "pot/api/Api.scala")]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import cats.syntax.all._", ["cats.syntax.all.*"]),
        ("import util.Try", ["scala.util.Try"]),
        (
            "import scala.collection._\nimport mutable.Map",
            ["scala.collection.*", "scala.collection.mutable.Map"],
        ),
        ("import io.circe.Json\nimport Json._", ["io.circe.Json", "io.circe.Json.*"]),
        ("val a = java.time.Year.now", ["java.time.Year"]),
        ("class A extends Actor { import context.dispatcher; val b: profile.api.Table = c }", []),
        ("def a(c: Context) = { import c.universe._ }", []),
        ("def a(using Quotes) = { import quotes.reflect.* }", []),
        ("class A(b: B) { import b._; import profile.api._ }", []),
        ("import pot.desk.BuildInfo", ["pot.desk.BuildInfo"]),
    ],
)
def test_what_is_external(code, expected):
    assert [(kind, name) for _, kind, name in found(code)] == [
        ("external", each) for each in expected
    ]


def test_the_modules_that_share_the_package_scala_are_not_standard():
    assert all(map(is_standard, ["scala.util.Try", "scala.reflect.ClassTag", "java.io.File"]))
    assert not any(map(is_standard, ["scala.xml.Node", "scala.scalajs.js", "scalaz.Monad"]))


def test_xml_may_hold_what_looks_like_an_unclosed_string():
    assert linked('val a = <b>5" of {pot.kiln.Kiln.heat}</b>') == [(2, KILN)]


def test_a_script_names_other_files_by_path():
    files = {
        "bin/a.sc": "//> using file ../lib/B.scala\nimport $file.^.lib.c\nimport $file.gone",
        "lib/B.scala": "",
        "lib/c.sc": "",
    }
    assert sorted(links("bin/a.sc", files)) == [
        (1, "file", "lib/B.scala"),
        (2, "file", "lib/c.sc"),
        (3, "unresolved", "$file.gone"),
    ]


def scanner_for(code):
    return scanner_of({path: as_bytes(text) for path, text in project(code, POTTERY).items()})


def test_the_inspector_tells_what_is_taken_and_what_is_deferred():
    scanner = scanner_for("import pot.kiln.{Kiln => K}\ndef a = { import pot.kiln._; Glaze(1) }")
    imports = scanner.imports_of(DESK)
    assert [list(scanner.names_taken(each)) for each in imports] == [["Kiln"], ["*"]]
    assert [scanner.is_deferred(each) for each in imports] == [False, True]


def test_an_ignore_comment_may_stand_after_the_braces():
    scanner = scanner_for("import pot.kiln.{\n  Kiln\n} // archline: ignore R1 on purpose")
    [ignore] = scanner.ignore_comments(DESK)
    assert list(ignore.import_lines) == [2]


def test_an_export_may_give_its_package_all_that_an_object_has():
    others = POTTERY | {"pot/api/Api.scala": "export pot.kiln.Kiln.*"}
    assert linked("import pot.api.heat", others) == [(2, "pot/api/Api.scala")]
    assert linked("import pot.api.gone", others) == [(2, "pot.api.gone")]


def test_an_import_may_start_with_a_package_that_has_a_capital():
    others = {KILN: "package Pottery\nclass Kiln", GLAZE: "package Pottery\nclass Glaze"}
    assert linked("import Pottery.Kiln", others) == [(2, KILN)]


@pytest.mark.parametrize(
    ("loop", "expected"),
    [
        ("for { heat <- heat.load } yield heat", [(2, OTHER)]),
        ("for { a <- heat.load; (heat, b) = a } yield b", [(2, OTHER)]),
        ("for { heat <- List(1); heat <- List(heat) if heat > 0 } yield heat", []),
    ],
)
def test_a_generators_variable_holds_only_after_it(loop, expected):
    assert linked(f"class Desk {{ def f = {loop} }}", {OTHER: "object heat"}) == expected


def test_a_file_that_cannot_be_read_has_no_companions():
    scanner = scanner_of({"A.scala": b"\0\0\0\0", "B.scala": b"package b\nclass B"})
    assert list(scanner.companions("A.scala")) == []


def test_a_syntax_error_that_costs_an_import_is_reported():
    [fault] = scanned({"A.scala": "package a\nimport = b.C\nclass A"}).unreadable
    assert (fault.line, fault.cause) == (2, SYNTAX_ERROR)
