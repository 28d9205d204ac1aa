import pytest

from archline.checker.languages.csharp import SUPPORT
from support import links, scanned

RATES = {
    "a/Stamp.cs": "namespace Post.Rates; public class Stamp { public class Edge {} }",
    "b/Parcel.cs": "namespace Post { namespace Rates { public class ParcelAttribute {} } }",
    "c/Sums.cs": "namespace Post.Rates; static class Sums { static void Add<T>(this T n) {} }",
    "d/StampOfT.cs": "namespace Post.Rates; public class Stamp<T> {}",
}


def from_till(text, files=RATES):
    return links("till/Till.cs", {**files, "till/Till.cs": text})


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("using Post.Rates; class T { Stamp Stamp { get; } }", "a/Stamp.cs"),
        ("using Post.Rates; class T { bool F(object o) => o is Stamp; }", "a/Stamp.cs"),
        ("using Post.Rates; class T { object F(object o) => o as Stamp; }", "a/Stamp.cs"),
        ("using Post.Rates; class T : Stamp<int> {}", "d/StampOfT.cs"),
        ("using Post.Rates; [Parcel] class T {}", "b/Parcel.cs"),
        ("[Post.Rates.Parcel] class T {}", "b/Parcel.cs"),
        ("using Post.Rates; class T { void F() { G().Add(); } }", "c/Sums.cs"),
        ("using Post.Rates; class T { void F(T t) { t?.Add(); } }", "c/Sums.cs"),
        ("using static Post.Rates.Stamp.Edge;", "a/Stamp.cs"),
        ("using S = global::Post.Rates.Stamp;", "a/Stamp.cs"),
        ("using R = Post.Rates; class T { R.Stamp s; }", "a/Stamp.cs"),
        ("using R = Post.Rates; class T { R::Stamp s; }", "a/Stamp.cs"),
        ("using N = int[]; using Post.Rates; class T { Stamp s; }", "a/Stamp.cs"),
        ("namespace Post.Till { using Rates; class T { Stamp s; } }", "a/Stamp.cs"),
        ("namespace Post.Till; class T { Rates.Stamp s; }", "a/Stamp.cs"),
        ("namespace Post.Rates.Till; class T { Stamp s; }", "a/Stamp.cs"),
        ("class T { object o = global::Post.Rates.Stamp.Of(); }", "a/Stamp.cs"),
    ],
)
def test_each_form_leads_to_the_one_file_that_is_meant(text, target):
    assert from_till(text) == [(1, "file", target)]


@pytest.mark.parametrize(
    "text",
    [
        'class T { string s = @"Stamp" + $"Stamp {1}"; /* Stamp */ }',
        "class T<Stamp> { Stamp s; }",
        "class T { string Stamp { get; } int F() => Stamp.Length; }",
        "class T { object o = new U { Stamp = 1 }; }",
        "namespace Mine { class Stamp {} class T { Stamp s; } }",
    ],
)
def test_a_namespace_is_not_used_by_a_namesake(text):
    assert from_till(f"using Post.Rates; {text}") == []


def test_a_using_ends_with_its_namespace():
    assert from_till("namespace A { using Post.Rates; } namespace B { class T : Stamp {} }") == []


@pytest.mark.parametrize(
    "files",
    [
        {"till/Usings.cs": "global using Post.Rates;", "till/Till.csproj": "<Project/>"},
        {"till/Till.csproj": '<Project><G><Using Include="Post.Rates"/></G></Project>'},
    ],
)
def test_a_global_using_holds_in_its_own_project_alone(files):
    user = "\nclass T { Stamp s; }"
    assert from_till(user, RATES | files) == [(2, "file", "a/Stamp.cs")]
    assert links("other/T.cs", RATES | files | {"other/T.cs": user}) == []


def test_a_broken_project_file_is_reported():
    scan = scanned({"A.csproj": "<Project>\n<", "A.cs": "class A : B {}"})
    assert [(found.path, found.line) for found in scan.unreadable] == [("A.csproj", 2)]


def test_a_partial_type_is_all_its_parts_and_a_twin_is_the_nearer():
    part, twin = "namespace N; partial class P {}", "namespace N; class Twin {}"
    files = {"a/1.cs": part, "b/2.cs": part, "a/Twin.cs": twin, "till/x/Twin.cs": twin}
    found = from_till("using N; class T { P p; Twin t; }", files)
    assert [target for _, _, target in found] == ["a/1.cs", "b/2.cs", "till/x/Twin.cs"]


def test_adding_to_a_platform_namespace_does_not_make_it_the_repositorys():
    files = RATES | {"Shim.cs": "namespace System; class Shim {}"}
    assert from_till("using System.IO;\nusing Post.Rates.Gone;", files) == [
        (1, "external", "System.IO"),
        (2, "unresolved", "Post.Rates.Gone"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings_and_line_ends_change_nothing(encoding):
    text = "using Größe;\nnamespace A;\nclass B : C {}\n"
    odd = text.replace("\n", "\r\n").encode(encoding)
    assert SUPPORT.read(odd, ".cs") == SUPPORT.read(text.encode(), ".cs")


def test_a_syntax_error_is_reported_and_the_usings_are_kept():
    parsed = SUPPORT.read(b"using A.B;\nclass A { int = ; }\n", ".cs")
    assert (parsed.imports[0].name, parsed.fault.line) == ("A.B", 2)
