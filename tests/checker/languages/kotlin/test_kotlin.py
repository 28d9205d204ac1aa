"""What a name in a Kotlin file means."""

import pytest
from scanning import scanner_of

from archline.checker.languages.kotlin import SUPPORT
from archline.checker.languages.kotlin.standard import is_standard
from support import as_bytes, links, scanned

DESK = "pot/desk/Desk.kt"
OTHER = "pot/desk/Other.kt"
KILNS = "pot/kiln/Kilns.kt"
GLAZES = "pot/kiln/Glazes.kt"


def found(code, others):
    """The links of `code`, which starts on line 2. Each other file is in its folder's package."""
    files = {}
    for path, text in (others | {DESK: code}).items():
        files[path] = f"package {path.rpartition('/')[0].replace('/', '.')};\n{text}\n"
    assert scanned(files).unreadable == []
    return links(DESK, files)


def linked(code, others):
    return [(line, target) for line, kind, target in found(code, others) if kind != "external"]


@pytest.mark.parametrize(
    ("name", "declaration"),
    [
        ("Kiln", "class Kiln"),
        ("Kiln", "@Target(AnnotationTarget.CLASS)\n@Marked\nannotation class Kiln"),
        ("Kiln", "fun interface Kiln { fun fire() }"),
        ("Kiln", "@JvmInline value class Kiln\ninternal constructor(val heat: Int)"),
        ("Kiln", "typealias Kiln = () -> Unit"),
        ("Kiln.Door", "class Kiln { class Door }"),
        ("Kiln.Companion.HOT", "class Kiln { companion object { const val HOT = 1 } }"),
        ("Kiln.*", "enum class Kiln { HOT }"),
        ("Kiln as Oven", "object Kiln"),
        ("fire", "inline fun <reified T : Any> List<T>.fire() {}"),
        ("fire", "context(log: Log)\nfun fire() {}"),
        ("fire", "fun (() -> Unit).fire() {}"),
        ("heat", "val Map<String, Int>?.heat get() = 1"),
        ("`in`", "val `in` = 1"),
        ("open", "fun open() { val set = 1; open(set) }\nclass A { val b = 1 }"),
    ],
)
def test_an_import_leads_to_the_file_that_declares_the_name(name, declaration):
    others = {KILNS: declaration, GLAZES: "class Glaze"}
    assert found(f"import pot.kiln.{name}", others) == [(2, "file", KILNS)]


@pytest.mark.parametrize(
    "code",
    [
        "val a: Kiln? = null",
        "val a = listOf<Kiln>()",
        "val a = Kiln::class",
        "val a = ::fire",
        "val a = fire { }",
        'val a = "$heat"',
        'val a = "${fire { "" }}"',
        'val a = $$"$$heat"',
        "@Kiln class A",
        "@Marked(Kiln::class, level = heat) fun a() {}",
        "class A(@get:Kiln val b: Int)",
        "val a: @Marked (Kiln) -> Unit = {}",
        "fun Kiln.a() {}",
        "val Kiln.a get() = 1",
        "context(kiln: Kiln) fun a() {}",
        "fun a(b: Any) = when (b) { is Int if b > heat -> 1; else -> 2 }",
        "fun a() { val heat = heat }",
        "fun a() { for (heat in 1..heat) {} }",
        "fun a() { run { val heat = 1 }; print(heat) }",
        "fun a(fire: Int) = fire { }",
        "class A { val fire = fire { } }",
        "class A(heat: Int = heat + 1) : Kiln()",
        "class A { class B { class Kiln }; val c = Kiln() }",
    ],
)
def test_a_name_of_the_own_package_needs_no_import(code):
    other = "open class Kiln\nfun fire(how: () -> Unit) {}\nval heat = 1"
    assert linked(code, {OTHER: other}) == [(2, OTHER)]


@pytest.mark.parametrize(
    "code",
    [
        "import other.Kiln\nval a = Kiln()",
        "import other.Oven as Kiln\nval a = Kiln()",
        "fun <Kiln> a(b: Kiln) {}",
        "class A { val b = Kiln(); class Kiln }",
        "class A { fun b() = heat; companion object { val heat = 2 } }",
        "class A { fun b() = fire { }; fun fire(how: () -> Unit) {} }",
        "enum class A { Kiln; fun b() = Kiln }",
        "fun a(heat: Int) = heat",
        'fun a(heat: Int) = "$heat"',
        "fun a(fire: (() -> Unit) -> Unit) = fire { }",
        "fun a() { for ((heat, b) in c) print(heat) }",
        "fun a() = b { heat -> heat }",
        "fun a() { try { } catch (heat: Exception) { print(heat) } }",
        "fun a() { do { val heat = 1 } while (heat > 1) }",
        "fun a() = b(heat = 1)",
        "@Marked(heat = 1) fun a() {}",
        "fun a() = b.heat + b?.heat + b().Kiln",
        "fun a() { b { return@fire } }",
        "fun a() = fire(1, 2)",
        "val a = fire",
        'val a = "\\$heat"',
        'val a = $$"$heat"',
        "private val heat = 2\nval a = heat",
        "val a = secret",
    ],
)
def test_a_name_that_means_something_else_is_no_link(code):
    other = "class Kiln\nfun fire(how: () -> Unit) {}\nval heat = 1\nprivate val secret = 1"
    assert linked(code, {OTHER: other}) == []


@pytest.mark.parametrize("code", ["class A : Base() { val b = heat }", "fun Base.a() = heat"])
def test_an_inherited_member_hides_a_top_level_name(code):
    base = "open class Base : Root()\nopen class Root { val heat = 2 }"
    others = {OTHER: "val heat = 1", KILNS: base}
    assert linked(f"import pot.kiln.Base\n{code}", others) == [(2, KILNS)]


def test_a_wildcard_leads_to_the_files_whose_names_are_used():
    others = {KILNS: "class Kiln", GLAZES: "fun String.glazed() = 1", "pot/kiln/C.kt": "class C"}
    code = 'import pot.kiln.*\nval a = Kiln()\nval b = "a".glazed()'
    assert linked(code, others) == [(2, KILNS), (2, GLAZES)]
    assert found("import pot.kiln.*", others) == []


def test_the_own_package_comes_before_a_wildcard():
    others = {KILNS: "class Kiln", OTHER: "class Kiln"}
    assert linked("import pot.kiln.*\nval a = Kiln()", others) == [(3, OTHER)]


def test_a_qualified_name_is_cited_at_its_first_use_unless_an_import_has_its_file():
    others = {KILNS: "class Kiln\nfun fire() {}"}
    code = "val a = pot.kiln\n  .fire()\nval b: pot.kiln.Kiln? = null"
    assert linked(code, others) == [(2, KILNS)]
    assert linked(f"\nimport pot.kiln.Kiln\n{code}", others) == [(3, KILNS)]
    assert linked("fun a(pot: Pot) = pot.kiln.fire()", others) == []


def test_a_qualified_name_of_a_library_is_external():
    code = "val a = java.time.Year.now()\nval b = kotlin.math.max(1, 2)\nval c = state.Loading"
    assert found(code, {}) == [
        (2, "external", "java.time.Year"),
        (3, "external", "kotlin.math.max"),
    ]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("fun a(b: Kiln) = b.shown()", [KILNS]),
        ("fun a(b: Kiln?) = b?.shown()", [KILNS]),
        ("fun a() = Glaze().shown()", [GLAZES]),
        ("fun a(b: Any) = b.c.shown(1)", [GLAZES]),
        ("fun a(b: List<Glaze>) = b.map { it.shown() }", [GLAZES]),
        ("fun a(b: Any) = b.c.shown()", [GLAZES, KILNS]),
    ],
)
def test_an_import_leads_to_the_overloads_that_the_code_leaves_open(code, expected):
    others = {KILNS: "fun Kiln.shown() = 1", GLAZES: "fun Glaze.shown(a: Int = 1) = 1"}
    assert linked(f"import pot.kiln.shown\n{code}", others) == [(2, file) for file in expected]


def test_overloads_on_nested_types_of_one_name_are_told_apart():
    others = {KILNS: "fun Kiln.Builder.made() = 1", GLAZES: "fun Glaze.Builder.made() = 1"}
    code = "import pot.kiln.made\nclass Kiln { class Builder { fun a() = made() } }"
    assert linked(code, others) == [(2, KILNS)]


def test_a_type_is_told_from_a_function_of_its_name():
    others = {KILNS: "interface Kiln", GLAZES: "fun Kiln(heat: Int): Kiln = TODO()"}
    assert linked("import pot.kiln.Kiln\nval a: Kiln? = null", others) == [(2, KILNS)]
    assert linked("import pot.kiln.Kiln\nval a = Kiln(1)", others) == [(2, GLAZES)]


@pytest.mark.parametrize(
    ("extension", "code", "is_link"),
    [
        ("fun Int.doubled() = 1", "fun a() = b.c.doubled()", True),
        ("infix fun Int.doubled(b: Int) = 1", "fun a() = 1 doubled 2", True),
        ("val Path.size get() = 1", "fun a(b: Path) = b.size", True),
        ("val Path.size get() = 1", "fun a() = b.c.size", False),
        ("val Project.sourceSets get() = 1", "fun a() = b.c.sourceSets", False),
        ("val Int.doubled get() = 1", "fun a() = b.c.doubled", True),
        ("infix fun Byte.and(b: Int) = 1", "fun a() = b.code and 1", False),
        ("fun String(vararg points: Int) = 1", "val a = String(bytes)", False),
        ("fun Int.doubled() = 1", "class A { fun doubled() = 1 }\nfun a() = b.doubled()", False),
        (
            "fun Int.doubled() = 1\nval a = object : B { override fun doubled() = 1 }",
            "val b = c.doubled()",
            False,
        ),
        ("class Kiln\nfun Kiln.doubled() = 1", "fun a() = b.doubled()", False),
    ],
)
def test_an_extension_with_no_import_is_a_link_unless_it_may_be_a_member(extension, code, is_link):
    assert bool(linked(code, {OTHER: extension})) == is_link


def test_an_extension_is_found_on_a_type_that_a_used_file_names():
    others = {KILNS: "class Kiln\nfun made() = Kiln()", OTHER: "fun Kiln.doubled() = 1"}
    code = "import pot.kiln.made\nval a = made().doubled()"
    assert linked(code, others) == [(2, KILNS), (3, OTHER)]


def test_a_file_may_import_from_its_own_private_type():
    assert found("import pot.desk.State.ON\nprivate enum class State { ON }", {}) == []


def test_a_declaration_that_the_grammar_cannot_read_costs_no_link():
    unknown = "fun fire(a: Int) {\n  val b = a ?? Glaze() <| 1\n}"
    others = {KILNS: f"{unknown}\nclass Kiln", OTHER: "class Glaze\nval b = 1"}
    code = f"import pot.kiln.fire\nimport pot.kiln.Kiln\n{unknown}"
    assert linked(code, others) == [(2, KILNS), (3, KILNS), (5, OTHER)]


def test_a_name_that_two_files_of_one_source_set_declare_is_unresolved():
    others = {KILNS: "class Kiln", GLAZES: "class Kiln"}
    assert found("import pot.kiln.Kiln", others) == [(2, "unresolved", "pot.kiln.Kiln")]


def test_the_inspector_tells_what_is_taken_and_what_is_deferred():
    code = (
        'import pot.kiln.Kiln.Door\nimport pot.kiln.fire\nval a = Class.forName("pot.kiln.Glaze")'
    )
    files = {
        DESK: code,
        KILNS: "package pot.kiln\nclass Kiln\nfun fire() {}",
        GLAZES: "package pot.kiln\nclass Glaze",
    }
    scanner = scanner_of({path: as_bytes(text) for path, text in files.items()})
    imports = scanner.imports_of(DESK)
    assert [list(scanner.names_taken(each)) for each in imports] == [["Kiln"], ["fire"], ["Glaze"]]
    assert [scanner.is_deferred(each) for each in imports] == [False, False, True]


def test_what_is_standard_and_what_a_package_is():
    assert all(map(is_standard, ["kotlin.io.path.Path", "java.io.File", "javax.swing.*"]))
    assert not any(map(is_standard, ["kotlin.test.Test", "kotlinx.io.Sink", "android.os.Build"]))
    assert SUPPORT.package_in("okio.Path.Companion.toPath") == "okio"


def test_a_common_name_may_be_a_member_of_a_librarys_base():
    others = {OTHER: "val context = 1"}
    assert linked("class A { val b = context }", others) == [(2, OTHER)]
    assert linked("class A : Fragment() { val b = context }", others) == []


def test_a_template_sees_the_variables_around_it():
    bodies = [
        'for (heat in b) print("$heat")',
        'val heat = 1\nprint("$heat")',
        'val heat = 1; return "$heat"',
        'b { heat -> "$heat" }',
    ]
    for body in bodies:
        assert linked(f"fun a() {{ {body} }}\nval c = 1", {OTHER: "val heat = 1"}) == [], body


@pytest.mark.parametrize(
    "code",
    [
        "fun f() { heat@ while (true) { break@heat } }",
        "fun f() {\n  heat@ for (a in 1..2) {\n    continue@heat\n  }\n}",
        "val f = { (heat, b): Pair<Int, Int> -> heat + b }",
    ],
)
def test_a_label_or_a_part_of_a_typed_pair_is_no_use(code):
    assert linked(code, {OTHER: "val heat = 1"}) == []


def test_what_follows_a_label_is_a_use():
    assert linked("fun f() { here@ fire() }", {OTHER: "fun fire() {}"}) == [(2, OTHER)]


@pytest.mark.parametrize(
    ("receiver", "expected"),
    [("1", [KILNS]), ('"a"', [GLAZES]), ('"$a"', [GLAZES]), ('1.fire() + "a"', [KILNS, GLAZES])],
)
def test_a_literal_decides_among_the_overloads_of_an_import(receiver, expected):
    others = {KILNS: "fun Int.fire() = 1", GLAZES: "fun String.fire() = 1"}
    code = f"import pot.kiln.fire\nfun f(a: Int) = {receiver}.fire()"
    assert sorted(linked(code, others)) == sorted((2, file) for file in expected)


UNPARSED = "val pair = { (a, b): Pair<Int, Int> -> a }"  # the grammar cannot parse this


@pytest.mark.parametrize(
    "member", ["fun <T> fire(a: T) {}", "fun Int.fire() {}", "fun <T> List<T>.fire() {}"]
)
def test_what_an_unparsed_class_declares_is_no_use(member):
    others = {OTHER: "fun Int.fire() {}\nfun fire(a: Int) {}"}
    assert linked(f"class Desk {{\n  {UNPARSED}\n  {member}\n}}", others) == []


def test_an_unparsed_extension_uses_its_receiver():
    code = f"fun Kiln.fire() {{\n  {UNPARSED}\n}}"
    assert linked(code, {OTHER: "class Kiln"}) == [(2, OTHER)]


@pytest.mark.parametrize("rest", [": kotlin.Int = run", " by kotlin.lazy"])
def test_an_unparsed_property_is_not_named_after_what_follows_it(rest):
    others = {KILNS: f"val heat{rest} {{ {UNPARSED} }}"}
    assert linked("import pot.kiln.heat", others) == [(2, KILNS)]


@pytest.mark.parametrize("statement", ["where?.let { it }", "where = 2", "where.inc()"])
def test_where_may_be_a_name(statement):
    code = f"""class Desk<T>(var where: Int)
        where T : Any {{
        fun f() {{
            println()
            {statement}
            1 fire 2
        }}
    }}"""
    assert linked(code, {OTHER: "infix fun Int.fire(a: Int) {}"}) == [(7, OTHER)]


@pytest.mark.parametrize("last_line", ["@", "@()"])
def test_a_file_that_ends_in_half_an_annotation_is_read(last_line):
    """The grammar would search for the end of that line for ever."""
    files = {"A.kt": "package a\nclass Kiln", "B.kt": f"package a\nval b = Kiln\n{last_line}"}
    assert links("B.kt", files) == [(2, "file", "A.kt")]
