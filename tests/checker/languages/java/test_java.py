import pytest

from archline.checker.languages.java import SUPPORT
from support import links, scanned

RATES = {
    "a/Stamp.java": "package post.rates; public class Stamp { public class Edge {} }",
    "b/Parcel.java": "package post.rates; public @interface Parcel {}",
}


def from_till(text, files=RATES):
    return links("till/Till.java", {**files, "till/Till.java": f"package post.till;\n{text}"})


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("import post.rates.Stamp.Edge;", "a/Stamp.java"),
        ("import post.rates.Stamp.*;", "a/Stamp.java"),
        ("import static post . rates /* why */ .Stamp.PENCE;", "a/Stamp.java"),
        ("import post.rates.*; class T { Object o = Stamp.of(); }", "a/Stamp.java"),
        ("import post.rates.*; class T { Object o = f(Stamp::new); }", "a/Stamp.java"),
        ("import post.rates.*; @Parcel class T {}", "b/Parcel.java"),
        ("class T extends post.rates.Stamp {}", "a/Stamp.java"),
        ("class T { post.rates.@A Stamp s; }", "a/Stamp.java"),
        ("class T { post.rates. @A(1) @B Stamp.Edge e; }", "a/Stamp.java"),
        ("class T { void f(int post) {} int n = post.rates.Stamp.PENCE; }", "a/Stamp.java"),
    ],
)
def test_each_form_leads_to_the_one_file_that_is_meant(text, target):
    assert from_till(text) == [(2, "file", target)]


@pytest.mark.parametrize(
    "text",
    [
        'class T { String s = "Stamp"; /* Stamp */ }',
        'class T { String s = """\nimport post.rates.Stamp;\n"""; }',
        "class T<Stamp> { Stamp s; }",
        "class T { class Stamp {} Stamp s; }",
        "class T { String Stamp; int n = Stamp.length() + f().Parcel.n; }",
    ],
)
def test_a_wildcard_is_not_used_by_a_namesake(text):
    assert from_till(f"import post.rates.*; {text}") == []


def test_a_single_import_and_the_own_package_come_before_a_wildcard():
    text = "import post.rates.*; import other.Stamp; class T { Stamp s; Parcel p; }"
    files = RATES | {"till/Parcel.java": "package post.till; class Parcel {}"}
    assert from_till(text, files) == [(2, "external", "other.Stamp")]


def test_the_own_package_counts_where_it_is_in_another_folder():
    files = {"drawer/Drawer.java": "package post.till; class Drawer {}"}
    assert from_till("class T { Drawer d; }", files) == [(2, "file", "drawer/Drawer.java")]


def test_a_name_declared_twice_goes_to_the_nearer_file():
    files = RATES | {"till/rates/Stamp.java": RATES["a/Stamp.java"]}
    assert from_till("import post.rates.Stamp;", files) == [(2, "file", "till/rates/Stamp.java")]


def test_a_missing_type_is_unresolved_only_in_a_package_of_the_repository():
    assert from_till("import post.rates.Gone;\nimport java.util.*;") == [
        (2, "unresolved", "post.rates.Gone"),
        (3, "external", "java.util.*"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings_and_line_ends_change_nothing(encoding):
    text = "package a;\nimport b.Größe;\nclass A {}\n"
    odd = text.replace("\n", "\r\n").encode(encoding)
    assert SUPPORT.read(odd, ".java") == SUPPORT.read(text.encode(), ".java")


def test_a_syntax_error_is_reported_and_the_imports_are_kept():
    parsed = SUPPORT.read(b"import a.B;\nclass A { int = ; }\n", ".java")
    assert (parsed.imports[0].name, parsed.fault.line) == ("a.B", 2)


def test_deep_nesting_is_read():
    parsed = SUPPORT.read(b"class A { int n = %ba.B.c%b; }" % (b"(" * 5000, b")" * 5000), ".java")
    assert [written.name for written in parsed.imports] == ["a.B.c"]


def in_a_method(code):
    return f"import post.rates.*; class T {{ void f(Object o) {{ {code} }} }}"


@pytest.mark.parametrize(
    "code",
    [
        "{ String Stamp; } int n = Stamp.PENCE;",
        "int n = Stamp.PENCE; String Stamp;",
        "String Stamp; Stamp s;",
        "String Stamp; f(Stamp::new);",
        "for (Object Stamp : Stamp.all()) {}",
        "if (o instanceof String Stamp) {} f(Stamp.PENCE);",
        "switch (o) { case String Stamp -> {} default -> f(Stamp.PENCE); }",
        "Stamp s; class Stamp {}",
        "f(Stamp.<String>of());",
        "f(o instanceof Stamp(int n));",
        "f(o instanceof Box<?>(Stamp(int n)));",
        "f(\\u0053tamp.PENCE);",
        "// \\u000a Stamp s;\n",
        "} <Stamp> void g(Stamp s) {} void h(Stamp s) {",
        "} class A { class Stamp {} } void h(Stamp s) {",
        "} class A { String Stamp; } void h() { f(Stamp.PENCE);",
    ],
)
def test_a_namesake_hides_a_type_only_in_its_own_scope(code):
    assert from_till(in_a_method(code)) == [(2, "file", "a/Stamp.java")]


@pytest.mark.parametrize(
    "code",
    [
        "f(Stamp -> Stamp.length());",
        "f((Stamp, b) -> Stamp.length());",
        "for (String Stamp : o) f(Stamp::length);",
        "try (Reader Stamp = null) { Stamp.read(); } catch (Error Parcel) { Parcel.toString(); }",
        "f(o instanceof String Stamp && Stamp.isEmpty());",
        "if (!(o instanceof String Stamp)) return; Stamp.length();",
        "f(o instanceof T.Box(String Stamp) && Stamp.isEmpty());",
        "f(o.new Stamp());",
        "Post post; f(post.rates.Stamp.PENCE);",
        "Stamp.length(); } String Stamp; void g() {",
        "} <A extends Stamp, Stamp> void g() {",
    ],
)
def test_a_variable_or_type_parameter_in_scope_is_no_use(code):
    assert from_till(in_a_method(code)) == []


@pytest.mark.parametrize(
    ("member", "code", "is_hidden"),
    [
        ("protected String Stamp;", "int n = Stamp.length();", True),
        ("static class Stamp {}", "Stamp s;", True),
        ("private String Stamp;", "int n = Stamp.PENCE;", False),
        ("protected String Stamp;", "Stamp s;", False),
    ],
)
@pytest.mark.parametrize(
    "user", ["class T extends Mid { %s }", "class T { Object o = new Mid() { %s }; }"]
)
def test_an_inherited_member_hides_a_type(member, code, is_hidden, user):
    bases = f"package post.till; class Mid extends Top {{}} class Top {{ {member} }}"
    found = from_till(f"import post.rates.*; {user % code}", RATES | {"till/Mid.java": bases})
    assert found == ([] if is_hidden else [(2, "file", "a/Stamp.java")])


def test_a_wildcard_does_not_bring_in_a_type_that_is_not_public():
    files = {"a/List.java": "package post.rates; class List {}"}
    text = "import post.rates.*; import java.util.*; class T { List<T> all; }"
    assert from_till(text, files) == [(2, "external", "java.util.*")]


@pytest.mark.parametrize(
    "members",
    [
        "T(int n) { if (n < 0) throw new Error(); super(post.rates.Stamp.PENCE); }",
        "T(int n) { n++; this(n, post.rates.Stamp.PENCE); }",
        "boolean f(Object o) { return o instanceof post . rates.Stamp(int n, _) && n > 1; }",
        "boolean f(Object o) { return o instanceof T.Box<?>(final post.rates.Stamp s); }",
        "void f(Object o) { switch (o) { case A _, post.rates.Stamp _ when o != null -> {} } }",
        "void f(Object o) { switch (o) { case final post.rates.Stamp s: case (int) 1L: } }",
        "void f(String @post.rates.Stamp ... all) {}",
    ],
)
def test_syntax_that_the_grammar_lacks_is_read(members):
    text = f"package post.till;\nclass T {{ /* é */ {members} }}"
    scan = scanned(RATES | {"T.java": text})
    [found] = scan.imports
    assert (found.line, found.target, scan.unreadable) == (2, "a/Stamp.java", [])
    assert text[found.span.start : found.span.end].replace(" ", "").startswith("post.rates.Stamp")


def test_damage_beside_new_syntax_is_still_reported():
    text = b"class A {\n A() { int n; super(); }\n int = ;\n}"
    assert SUPPORT.read(text, ".java").fault.line == 3


def test_a_lone_cr_ends_a_comment_and_a_line():
    text = "// hi\rpackage desk;\rimport post.rates.Stamp;\rclass A {}\r\x1a"
    scan = scanned(RATES | {"A.java": text})
    assert [(found.line, found.target) for found in scan.imports] == [(3, "a/Stamp.java")]
    assert scan.unreadable == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("@org.acme.Bean class T {}", "org.acme.Bean"),
        ("class T extends org.acme.Bean.Inner<T> {}", "org.acme.Bean"),
        ("class T { Object o = org.acme.Bean.of(org.acme.Bean.ONE); }", "org.acme.Bean"),
        ("class T { Object o = f(java.util.UUID::randomUUID); }", "java.util.UUID"),
    ],
)
def test_a_qualified_name_of_a_library_is_external(text, name):
    assert from_till(text) == [(2, "external", name)]


def test_a_class_that_is_loaded_by_a_literal_name_is_imported():
    code = """Class.forName("post.rates.Stamp$Edge"); Class.forName("org.acme.Driver", true, o);
        Class.forName("post.rates.Parcel" + o); f("post.rates.Parcel");"""
    assert from_till(in_a_method(code)) == [
        (2, "file", "a/Stamp.java"),
        (2, "external", "org.acme.Driver"),
    ]


def test_members_of_a_value_are_no_library():
    text = "class T extends B { int n = limits.MAX + out.field.size() + Map.Entry.N; }"
    assert from_till(text) == []


@pytest.mark.parametrize(
    "text", ["import post.rates.Gone.Inner;", "class T { post.rates.Gone gone; }"]
)
def test_a_missing_type_says_where_its_file_would_be(text):
    files = {"src/post/rates/Stamp.java": RATES["a/Stamp.java"], "T.java": text}
    [found] = scanned(files).imports
    assert (found.kind, found.expected_at) == ("unresolved", "src/post/rates/Gone")


def test_a_missing_package_under_the_own_first_word_is_unresolved():
    assert from_till("import post.gone.Thing;") == [(2, "unresolved", "post.gone.Thing")]
    files = {"T.java": "package com.post; import com.acme.Thing;"}
    assert links("T.java", files) == [(1, "external", "com.acme.Thing")]


MODULES = {
    "a/module-info.java": "module post.rates { exports post.rates; }",
    "c/module-info.java": "module post.all { requires transitive post.rates; }",
}


@pytest.mark.parametrize("module", ["post.rates", "post.all"])
def test_a_module_import_brings_in_what_the_module_exports(module):
    text = f"import module {module};\nimport module java.base;\nclass T {{ Stamp s; }}"
    assert from_till(text, RATES | MODULES) == [
        (2, "file", "a/Stamp.java"),
        (3, "external", "java.base"),
    ]


def test_module_info_uses_the_types_of_its_services():
    text = """import post.rates.*;
        module post.till { requires org.acme; exports post.till to a.b, c.d;
        uses Stamp; provides org.acme.Service with post.rates.Parcel; }"""
    assert links("till/module-info.java", RATES | {"till/module-info.java": text}) == [
        (1, "file", "a/Stamp.java"),
        (3, "external", "org.acme.Service"),
        (3, "file", "b/Parcel.java"),
    ]


def test_the_types_of_a_compact_source_file_are_its_own():
    files = {"a/Main.java": "class Stamp {} void main() {}", "b/T.java": "class T { Stamp s; }"}
    assert links("b/T.java", files) == []
