import pytest

from archline.checker.languages.java import SUPPORT
from support import links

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
